// The steering pipeline, after Ian Millington. Blending adds urges up and hopes that the hull can
// obey. The pipeline asks the hull what it would really do, and changes the goal until that is
// safe:
//
//     targeter -> decomposer -> actuator predicts a course -> constraints object, or let it pass
//                                    ^------------ with a better goal ------------'
//
// It suits a ship that is slow to turn. The cost is a prediction and every constraint, for each of
// at most `pipeline_rounds` goals.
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

/// Where an agent would be at even steps of time, as displacements from where it is.
struct PredictedPath {
    static constexpr std::size_t steps = 10;

    Mover self;
    float step_seconds = 0;
    std::array<Vec2, steps + 1> offsets{};

    Segment step(const Torus& torus, std::size_t i) const {
        return {torus.moved(self.at, offsets.at(i)), offsets.at(i + 1) - offsets.at(i)};
    }
};

struct ConstraintViolation {
    float seconds = 0;  ///< until the trouble
    SteeringGoal instead;
};

template <class T>
concept Constraint =
    requires(const T& constraint, const PredictedPath& course, const SteeringGoal& goal) {
        { constraint(course, goal) } -> std::same_as<std::optional<ConstraintViolation>>;
    };

template <class T>
concept Actuator = requires(const T& actuator, const SteeringGoal& goal) {
    { actuator.predict(goal) } -> std::same_as<PredictedPath>;
    { actuator.controls(goal) } -> std::same_as<Controls>;
};

/// The actuator for a car-like hull.
struct CarActuator {
    const Torus& torus;
    Mover self;
    Angle heading;
    Motor motor;
    float horizon = 2;  ///< seconds to predict
    float tick = 0;     ///< seconds that the controls are held for

    PredictedPath predict(const SteeringGoal& goal) const;
    Controls controls(const SteeringGoal& goal) const;
};

/// Goes round moving circles, on the side that the course already favours.
struct AvoidObstacleConstraint {
    const Torus& torus;
    std::span<const Mover> obstacles;
    float margin = 0;

    std::optional<ConstraintViolation> operator()(const PredictedPath& course,
                                                  const SteeringGoal& goal) const;
};

/// Keeps the course, and slows down for moving circles that are on it.
struct SlowDownConstraint {
    const Torus& torus;
    std::span<const Mover> obstacles;

    std::optional<ConstraintViolation> operator()(const PredictedPath& course,
                                                  const SteeringGoal& goal) const;
};

/// Turns along a wall, and slows down.
struct AvoidWallConstraint {
    const Torus& torus;
    std::span<const Wall> walls;
    float margin = 0;

    std::optional<ConstraintViolation> operator()(const PredictedPath& course,
                                                  const SteeringGoal& goal) const;
};

inline constexpr int pipeline_rounds = 5;

void draw(const Torus& torus, const PredictedPath& course, Tone tone, DebugSink debug);

/// `target()` gives the final goal, and `decompose(goal)` the part of it to go for now. If every
/// goal meets an objection, the one whose trouble is farthest off is taken.
template <class Targeter, class Decomposer, Actuator Hull, Constraint... Constraints>
Controls steer(const Torus& torus, Targeter target, Decomposer decompose, const Hull& actuator,
               DebugSink debug, const Constraints&... constraints) {
    SteeringGoal goal = decompose(target());
    SteeringGoal best = goal;
    float most_time = -1;
    for (int round = 0; round < pipeline_rounds; ++round) {
        const PredictedPath course = actuator.predict(goal);
        std::optional<ConstraintViolation> first;
        for (const auto& raised :
             {std::optional<ConstraintViolation>(), constraints(course, goal)...}) {
            if (raised && (!first || raised->seconds < first->seconds)) first = raised;
        }
        draw(torus, course, first ? Tone::Alarm : Tone::Strong, debug);
        if (!first) return actuator.controls(goal);
        if (first->seconds >= most_time) {
            most_time = first->seconds;
            best = goal;
        }
        goal = first->instead;
    }
    return actuator.controls(best);
}

}  // namespace toroids::ai
