// Hit prediction: a forward simulation of the shots in flight, which says what each will destroy
// and when. It keeps a pilot from firing twice at one rock (overkill), and from dodging a rock that
// will be destroyed before it arrives.
//
// Everything keeps its velocity. Shots are resolved in the order that they hit. Each damages the
// first contact in its path, and later shots can hit that contact's fragments. Times are seconds
// from now. An update is O(shots x contacts), and reuses its memory.
#pragma once

#include <functional>
#include <limits>
#include <vector>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {

/// An object to shoot at, or to avoid. It exists between the times `from` and `until`.
struct Contact {
    /// For a contact that is yet to appear, this is its path extrapolated back to now.
    Mover mover;
    float core = 0;  ///< The radius that is sure to stop a shot. At zero, shots pass through.
    float from = 0;
    float until = std::numeric_limits<float>::infinity();
    float harm = 1;     ///< The cost of colliding with it.
    float agility = 0;  ///< The acceleration with which it might leave its course.
    int hits = 1;       ///< The damage that it can still take.
    /// The value of a hit, in seconds of turning. At zero, it is not a target.
    float worth = 0.3f;
    std::uint32_t kind = 0;  ///< A tag for the caller's use in ForecastEnvironment::split.
    /// The share of its speed into an edge with which it rebounds. The pilot dodges the rebound,
    /// but does not aim at it.
    float bounce = 0;
    /// The generations of fragments that it leaves: 0 if it leaves none, 1 if its fragments leave
    /// none, and so on. In a crowd, the pilot clears fragments before it makes more.
    int splits = 0;
    /// Multiplies Lookahead::margin. A contact that is sure to keep its course needs less than 1.
    float margin_scale = 1;

    bool is_target() const { return core > 0 && worth > 0 && hits > 0; }
};

/// A shot in flight: the pilot's own, or a rival's.
struct Bullet {
    Mover mover;
    float life = 0;
    int damage = 1;
};

using Fragments = BoundedVector<Contact, 4>;

/// The arena, and the rules of the game that a forecast needs.
struct ForecastEnvironment {
    Space space;
    float tick = 0;  ///< The length of one game step, in seconds.
    std::span<const Wall> walls;
    /// Set only if the world wraps and shots do not: a corner of the arena at whose sides they
    /// stop. The edges of a bounded axis always stop them.
    std::optional<Point> corner;
    /// Returns the fragments that a contact breaks into, at the end of the step in which a bullet
    /// destroys it. The contact and its fragments are as they will be at that time. Leave the
    /// function empty, or return no fragments, where they cannot be predicted.
    std::function<Fragments(const Contact&, const Bullet&)> split;

    /// Returns the seconds that a bullet can fly before it expires, or a wall or an edge stops it.
    float flight_time(const Bullet& bullet) const;
};

struct PredictedHit {
    std::size_t contact = 0;
    float seconds = 0;
    float miss = 0;  ///< How far off centre the hit is: 0 is dead centre, and 1 is a graze.
};

class Forecast {
public:
    void update(const ForecastEnvironment& environment, std::span<const Contact> contacts,
                std::span<const Bullet> bullets, DebugSink debug = {});

    /// Returns the contacts given to update(), followed by their predicted fragments. A contact
    /// that will be destroyed has zero `hits` and a finite `until`.
    std::span<const Contact> contacts() const { return contacts_; }

    /// Returns what one more bullet would hit first, if it were fired after `delay` seconds.
    std::optional<PredictedHit> predict_hit(const ForecastEnvironment& environment, Bullet bullet,
                                            float delay = 0) const;

private:
    struct BulletInFlight {
        Bullet bullet;
        std::optional<PredictedHit> hit;
    };

    std::optional<PredictedHit> first_hit(const Space& space, const Bullet& bullet,
                                          std::size_t from = 0, float delay = 0) const;
    void apply_hit(const ForecastEnvironment& environment, const BulletInFlight& landed,
                   DebugSink debug);

    std::vector<Contact> contacts_;
    std::vector<BulletInFlight> in_flight_;
};

}  // namespace toroids::ai
