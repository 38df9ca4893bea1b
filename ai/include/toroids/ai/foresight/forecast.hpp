// What will be where, given the shots that are in flight: the ledger that keeps a pilot from
// firing twice at one rock, and from dodging a rock that will not live to reach it.
//
// Everything keeps its velocity. Shots are played out in the order that they land. Each takes its
// toll of the first thing in its way, and what that breaks into is there for the shots behind it.
// Times are seconds from now. It costs shots times contacts, and reuses its memory.
#pragma once

#include <functional>
#include <limits>
#include <vector>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {

/// Anything to shoot at, or to keep away from.
struct Contact {
    Mover mover;     ///< of one that is yet to appear, where its course would put it now
    float core = 0;  ///< the radius that is sure to stop a shot; at zero, shots pass through
    float from = 0;
    float until = std::numeric_limits<float>::infinity();
    float harm = 1;          ///< of touching it
    float agility = 0;       ///< the acceleration with which it might leave its course
    int hits = 1;            ///< that it can still take
    float worth = 0;         ///< the seconds of turning that a hit is worth; at zero, it is spared
    std::uint32_t kind = 0;  ///< the caller's own, for Field::split

    bool is_target() const { return worth > 0 && hits > 0; }
};

/// One of the pilot's own shots.
struct Bullet {
    Mover mover;
    float life = 0;
    int damage = 1;
};

using Fragments = BoundedVector<Contact, 4>;

/// The rules of the place.
struct ForecastEnvironment {
    Torus torus;
    float tick = 0;  ///< the seconds in one step of the game
    std::span<const Wall> walls;
    std::optional<Point> corner;  ///< if shots do not wrap: a corner of the arena that they end in
    /// What a contact breaks into, at the end of the step in which a bullet destroys it. Both are
    /// as they will be then. Leave it empty, or give nothing, where that cannot be foretold.
    std::function<Fragments(const Contact&, const Bullet&)> split;

    /// How long a bullet can fly before a wall or an edge stops it.
    float flight_of(const Bullet& bullet) const;
};

struct PredictedHit {
    std::size_t contact = 0;
    float seconds = 0;
    float miss = 0;  ///< how far off centre, where 1 is a graze
};

class Forecast {
public:
    void update(const ForecastEnvironment& field, std::span<const Contact> contacts,
                std::span<const Bullet> bullets, DebugSink debug = {});

    /// Those given, and then their fragments. One that is doomed has no hits left, and an `until`.
    std::span<const Contact> contacts() const { return contacts_; }

    /// What one more bullet would meet first.
    std::optional<PredictedHit> strike_of(const ForecastEnvironment& field, Bullet bullet) const;

private:
    struct BulletInFlight {
        Bullet bullet;
        std::optional<PredictedHit> strike;
    };

    std::optional<PredictedHit> first_strike(const Torus& torus, const Bullet& bullet,
                                             std::size_t from = 0) const;
    void land(const ForecastEnvironment& field, const BulletInFlight& landed, DebugSink debug);

    std::vector<Contact> contacts_;
    std::vector<BulletInFlight> in_flight_;
};

}  // namespace toroids::ai
