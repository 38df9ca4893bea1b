// The steering pipeline, after Ian Millington. Blending sums behaviours without regard to what the
// hull can do. The pipeline instead predicts the path that the hull would really take, and changes
// the goal until that path is safe:
//
//     targeter -> decomposer -> actuator predicts a path -> constraints accept it, or reject it
//                                    ^----------- and suggest a better goal -----------'
//
// It suits a ship that is slow to turn. The cost is one prediction and one check of every
// constraint, for each of at most `pipeline_rounds` goals.
#pragma once

#include <array>
#include <concepts>
#include <optional>
#include <span>

#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/space/walls.hpp"
#include "toroids/ai/steering/motor.hpp"

namespace toroids::ai {

struct SteeringGoal {
    Point at;
    float speed = 0;
};

/// An agent's predicted positions at equal time steps, as displacements from where it is now.
struct PredictedPath {
    static constexpr std::size_t steps = 10;

    Mover self;
    float step_seconds = 0;
    std::array<Vec2, steps + 1> offsets{};

    Segment step(const Space& space, std::size_t i) const {
        return {space.moved(self.at, offsets.at(i)), offsets.at(i + 1) - offsets.at(i)};
    }
};

struct ConstraintViolation {
    float seconds = 0;  ///< The time until the path violates the constraint.
    SteeringGoal suggested_goal;
};

template <class T>
concept Constraint =
    requires(const T& constraint, const PredictedPath& path, const SteeringGoal& goal) {
        { constraint(path, goal) } -> std::same_as<std::optional<ConstraintViolation>>;
    };

template <class T>
concept Actuator = requires(const T& actuator, const SteeringGoal& goal) {
    { actuator.predict(goal) } -> std::same_as<PredictedPath>;
    { actuator.controls(goal) } -> std::same_as<Controls>;
};

/// The actuator for a car-like hull.
struct CarActuator {
    const Space& space;
    Mover self;
    Angle heading;
    Motor motor;
    float horizon = 2;  ///< Seconds to predict.
    float tick = 0;     ///< Seconds that the controls are held for.

    PredictedPath predict(const SteeringGoal& goal) const;
    Controls controls(const SteeringGoal& goal) const;
};

/// Steers round moving circles, on the side that the path already favours, unless an edge
/// leaves no room there.
struct AvoidObstacleConstraint {
    const Space& space;
    std::span<const Mover> obstacles;
    float margin = 0;

    std::optional<ConstraintViolation> operator()(const PredictedPath& path,
                                                  const SteeringGoal& goal) const;
};

/// Keeps the goal's position, and lowers its speed when a moving circle is in the path.
struct SlowDownConstraint {
    const Space& space;
    std::span<const Mover> obstacles;

    std::optional<ConstraintViolation> operator()(const PredictedPath& path,
                                                  const SteeringGoal& goal) const;
};

/// Steers along a wall or an edge that is in the path, and slows down.
struct AvoidWallConstraint {
    const Space& space;
    std::span<const Wall> walls;
    float margin = 0;

    std::optional<ConstraintViolation> operator()(const PredictedPath& path,
                                                  const SteeringGoal& goal) const;
};

inline constexpr int pipeline_rounds = 5;

void draw(const Space& space, const PredictedPath& path, Tone tone, DebugSink debug);

/// Runs the pipeline. `target()` returns the final goal, and `decompose(goal)` returns the sub-goal
/// to steer for now. If every goal tried violates a constraint, the goal whose violation comes
/// latest is used.
template <class Targeter, class Decomposer, Actuator ActuatorType, Constraint... Constraints>
Controls steer(const Space& space, Targeter target, Decomposer decompose,
               const ActuatorType& actuator, DebugSink debug, const Constraints&... constraints) {
    SteeringGoal goal = decompose(target());
    SteeringGoal best = goal;
    float latest_violation = -1;
    for (int round = 0; round < pipeline_rounds; ++round) {
        const PredictedPath path = actuator.predict(goal);
        std::optional<ConstraintViolation> first;
        for (const auto& violation :
             {std::optional<ConstraintViolation>(), constraints(path, goal)...}) {
            if (violation && (!first || violation->seconds < first->seconds)) first = violation;
        }
        draw(space, path, first ? Tone::Alarm : Tone::Strong, debug);
        if (!first) return actuator.controls(goal);
        if (first->seconds >= latest_violation) {
            latest_violation = first->seconds;
            best = goal;
        }
        goal = first->suggested_goal;
    }
    return actuator.controls(best);
}

}  // namespace toroids::ai
