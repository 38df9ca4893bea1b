#include "target_scorer.hpp"

#include <bitset>
#include <numbers>

#include "toroids/ai/space/prediction.hpp"

namespace toroids::ai {
namespace {

// A shot is fired if it would hit within this fraction of a target's core radius from its centre.
constexpr float max_miss_to_fire = 0.85f;
// A target that will hit the ship within threat_seconds gains up to max_threat_worth seconds of
// worth for each unit of its harm.
constexpr float threat_seconds = 2.5f;
constexpr float threat_margin = 6;
constexpr float max_threat_worth = 1;
// A barrier is a row of contacts that the ship cannot sidestep. It takes many shots to open a gap,
// so the part that will hit the ship is a threat from much farther off.
constexpr float barrier_seconds = 10;
constexpr float max_barrier_worth = 3;
// The sidesteps that are tested on each side, a ship's width apart, and the shares of them that
// must be blocked for a barrier to begin to count, and to count in full.
constexpr std::size_t sidesteps = 6;
constexpr float min_barrier_share = 0.45f;
constexpr float full_barrier_share = 0.7f;
// A barrier moves as one: its velocities differ by at most this share of its speed.
constexpr float max_barrier_spread = 0.6f;
// For each unit of crowding above max_free_crowding, a generation of fragments costs this many
// seconds of worth.
constexpr float max_free_crowding = 0.3f;
constexpr float fragment_cost = 1.5f;

}  // namespace

float crowding(const Space& space, const Forecast& forecast, float ship_radius) {
    float covered = 0;
    for (const Contact& contact : forecast.contacts()) {
        const float reach = contact.mover.radius + ship_radius;
        if (contact.is_target()) covered += std::numbers::pi_v<float> * reach * reach;
    }
    return covered / (space.size().x * space.size().y);
}

bool is_sure_hit(const Forecast& forecast, const std::optional<PredictedHit>& hit) {
    return hit && hit->miss < max_miss_to_fire && forecast.contacts()[hit->contact].is_target();
}

TargetScorer::TargetScorer(const Space& space, const Forecast& forecast, const Mover& ship,
                           float invulnerable_for)
    : space_(space),
      forecast_(forecast),
      ship_(ship),
      invulnerable_for_(std::clamp(invulnerable_for, 0.0f, barrier_seconds)),
      crowding_(crowding(space, forecast, ship.radius)) {}

float TargetScorer::worth(const Contact& target) const {
    const float cost_per_split = fragment_cost * std::max(0.0f, crowding_ - max_free_crowding);
    return target.worth + threat_worth(target) - cost_per_split * static_cast<float>(target.splits);
}

bool TargetScorer::accepts(const std::optional<PredictedHit>& hit,
                           std::optional<std::size_t> intended) const {
    return hit && is_sure_hit(forecast_, hit) &&
           (hit->contact == intended || worth(forecast_.contacts()[hit->contact]) > 0);
}

float TargetScorer::threat_worth(const Contact& target) const {
    const Mover padded_ship{ship_.at, ship_.velocity, ship_.radius + threat_margin};
    const auto crash = first_contact(space_, advanced(space_, padded_ship, invulnerable_for_),
                                     advanced(space_, target.mover, invulnerable_for_),
                                     barrier_seconds - invulnerable_for_);
    if (!crash) return 0;
    const float seconds = invulnerable_for_ + crash->seconds;
    const float urgency = std::max(0.0f, 1 - seconds / threat_seconds);
    const float threat = max_threat_worth * urgency * urgency;
    // In a sparse field, there is time to deal with a row that one shot opens when it is near.
    const bool can_wait = target.splits == 0 && target.hits == 1 && crowding_ < max_sparse_crowding;
    if (target.agility > 0 || can_wait) return target.harm * threat;

    // The row is tested as the target draws level with the ship, or else a second after it touches.
    const Vec2 course = target.mover.velocity - ship_.velocity;
    const float blocked = blocked_share(target, seconds + share_along(course, -crash->offset));
    const float barrier = std::clamp(
        (blocked - min_barrier_share) / (full_barrier_share - min_barrier_share), 0.0f, 1.0f);
    return target.harm * (threat + max_barrier_worth * barrier * (1 - seconds / barrier_seconds));
}

float TargetScorer::blocked_share(const Contact& target, float seconds) const {
    const Vec2 course = target.mover.velocity - ship_.velocity;
    const float spread = max_barrier_spread * length(target.mover.velocity);
    const Point at = advanced(space_, ship_, seconds).at;
    const Vec2 sidestep = right_of(unit(course)) * (2 * ship_.radius);
    std::bitset<sidesteps> left;
    std::bitset<sidesteps> right;
    for (const Contact& other : forecast_.contacts()) {
        if (other.harm == 0 || seconds < other.from || seconds > other.until ||
            length_squared(other.mover.velocity - target.mover.velocity) > spread * spread)
            continue;
        const Vec2 offset = space_.displacement(at, advanced(space_, other.mover, seconds).at);
        const float reach = other.mover.radius + ship_.radius + threat_margin;
        for (std::size_t i = 0; i < sidesteps; ++i) {
            const Vec2 place = sidestep * static_cast<float>(i + 1);
            if (length_squared(offset - place) < reach * reach) right.set(i);
            if (length_squared(offset + place) < reach * reach) left.set(i);
        }
    }
    return static_cast<float>(left.count() + right.count()) / (2 * sidesteps);
}

}  // namespace toroids::ai
