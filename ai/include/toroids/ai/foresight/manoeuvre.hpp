// Keeping out of harm's way by trying futures. A *manoeuvre* is a short departure from what the
// pilot would like to do. Each is flown in the ship's own flight model, among the forecast
// contacts, and the best so far is improved by hill climbing.
//
// The work is counted in steps of that model and never in time, so the same situation always gets
// the same answer. While the wish itself is safe, it is the only future flown.
#pragma once

#include "toroids/ai/foresight/forecast.hpp"
#include "toroids/ai/steering/flight.hpp"

namespace toroids::ai {

struct VehicleState {
    Mover mover;
    Angle heading;
    FlightModel model;
    float wall_speed = 0;  ///< meeting a wall faster than this does harm
};

/// What the pilot would do if nothing were in its way.
struct DesiredMotion {
    std::optional<Vec2> velocity;  ///< with none, it coasts
    std::optional<Angle> face;
};

struct Manoeuvre {
    std::optional<Angle> heading;  ///< with none, the nose goes on doing as it wished
    float thrust = 0;
    float seconds = 0;  ///< after which it goes back to its wish
};

struct LookaheadParams {
    float horizon = 1.2f;  ///< in seconds
    int steps = 24;        ///< in each future
    int budget = 2400;     ///< steps in all, for one tick; at least one future is flown
    float margin = 24;     ///< the gap that it likes to leave
    /// In a crowd it heeds only this many: those that come nearest.
    std::size_t most_hazards = 128;
};

struct Evasion {
    Manoeuvre manoeuvre;
    Controls controls;               ///< for the coming tick
    std::optional<float> impact_in;  ///< if even the best future runs into something
    int futures = 0;                 ///< that it flew
};

/// Holds only working memory.
class EvasionPlanner {
public:
    /// `before` is what it chose on the last tick, and is where the climb starts.
    Evasion choose(const ForecastEnvironment& field, std::span<const Contact> contacts,
                   const VehicleState& craft, const DesiredMotion& wish, Manoeuvre before,
                   const LookaheadParams& lookahead, DebugSink debug = {});

    /// One image of a contact, on a flat map with the ship at its origin.
    struct Hazard {
        Vec2 offset;
        const Contact* contact = nullptr;
        float gap = 0;    ///< the nearest that it comes to where the ship is now
        float peril = 0;  ///< its worst, so far, in the future that is being flown
    };

private:
    // The hazards and the walls that some future could come to.
    void keep_reachable(const ForecastEnvironment& field, std::span<const Contact> contacts,
                        const VehicleState& craft, const LookaheadParams& lookahead);

    std::vector<Hazard> hazards_;
    std::vector<Wall> walls_;
};

}  // namespace toroids::ai
