// Collision avoidance by forward simulation and hill climbing (model-predictive control). A
// *manoeuvre* is a short departure from the pilot's desired motion. Each candidate is scored by a
// *rollout*: it is simulated in the ship's own flight model, among the forecast contacts. The best
// so far is then improved by hill climbing.
//
// The budget is counted in simulation steps and never in time, so the same input always gives the
// same answer. While the desired motion is safe, it is the only rollout. A rollout is abandoned
// as soon as it costs more than the best so far (branch and bound).
#pragma once

#include "toroids/ai/foresight/forecast.hpp"
#include "toroids/ai/steering/flight.hpp"

namespace toroids::ai {

struct VehicleState {
    Mover mover;
    Angle heading;
    FlightModel model;
    float wall_speed = 0;  ///< Hitting a wall or an edge faster than this damages the ship.
    /// The seconds for which no collision can harm the ship, as after a respawn. The pilot dodges
    /// nothing in that time, but is clear of every contact when it ends.
    float invulnerable_for = 0;
};

/// What the pilot would do if there were nothing to avoid.
struct DesiredMotion {
    std::optional<Vec2> velocity;  ///< If unset, the ship coasts.
    std::optional<Angle> face;
};

struct Manoeuvre {
    std::optional<Angle> heading;  ///< If unset, the ship turns as the desired motion asks.
    float thrust = 0;
    float seconds = 0;  ///< The duration, after which the desired motion resumes.
};

struct Lookahead {
    float horizon = 1.2f;  ///< How far ahead to simulate, in seconds.
    int steps = 24;        ///< Simulation steps in each rollout. At least one is run.
    int budget = 2400;     ///< Total steps for one tick. At least one rollout is always run.
    float margin = 24;     ///< The clearance to keep from hazards, where possible.
    /// In a crowd, only this many hazards are considered: those that come nearest.
    std::size_t most_hazards = 128;
};

struct Evasion {
    Manoeuvre manoeuvre;
    Controls controls;  ///< The controls for the coming tick.
    /// Seconds until impact. It is set only if even the best rollout collides.
    std::optional<float> impact_in;
    int rollouts = 0;  ///< How many rollouts were run.
};

/// Chooses a manoeuvre. It holds only scratch buffers, and no state that matters between ticks.
class EvasionPlanner {
public:
    /// `previous` is the manoeuvre chosen on the last tick. It warm-starts the search.
    Evasion choose(const ForecastEnvironment& environment, std::span<const Contact> contacts,
                   const VehicleState& vehicle, const DesiredMotion& desired, Manoeuvre previous,
                   const Lookahead& settings, DebugSink debug = {});

    /// One image of a contact, in flat coordinates with the ship at the origin.
    struct Hazard {
        Vec2 offset;
        const Contact* contact = nullptr;
        float gap = 0;   ///< Its closest approach to the ship's present position.
        float cost = 0;  ///< Its highest cost so far in the current rollout.
    };

    /// A hazard that the ship could come near during one step of a rollout.
    struct StepHazard {
        Vec2 middle;              ///< Its position halfway through the step.
        float range_squared = 0;  ///< A ship that is farther from `middle` at that time is clear.
        std::uint32_t hazard = 0;
    };

private:
    // Fills hazards_ and walls_ with those that some rollout could reach.
    void collect_reachable(const ForecastEnvironment& environment,
                           std::span<const Contact> contacts, const VehicleState& vehicle,
                           const Lookahead& lookahead);
    // The broad phase: fills step_hazards_ and step_ends_, which all of a tick's rollouts share.
    void index_by_step(const VehicleState& vehicle, const Lookahead& lookahead);

    std::vector<Hazard> hazards_;
    std::vector<StepHazard> step_hazards_;
    std::vector<std::size_t> step_ends_;  // Where each step's part of step_hazards_ ends.
    std::vector<Contact> rebounds_;  // The contacts as they will be after bouncing off an edge.
    std::vector<Wall> walls_;
};

}  // namespace toroids::ai
