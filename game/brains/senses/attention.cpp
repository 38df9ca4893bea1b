#include "brains/senses/attention.hpp"

#include "sim/top_k.hpp"
#include "toroids/ai/space/casts.hpp"
#include "toroids/ai/steering/avoidance.hpp"

namespace toroids {
namespace {

// A hazard competes for attention if it will pass this close within this time.
constexpr ai::AvoidanceParams attention_window{.horizon = 1.5f, .margin = 45};
// Anything farther than this from the nose is behind the ship.
constexpr Angle forward_half_angle = degrees(110);

struct ThreatSource {
    std::uint32_t id = 0;      ///< A rock's or a ship's id.
    bool is_ordnance = false;  ///< The threat is the ship's shots, bombs and mines, not its hull.

    friend bool operator==(const ThreatSource&, const ThreatSource&) = default;
};

struct TrackedThreat {
    ThreatSource source;
    Ticks noticed_at;  ///< This is in the future until the pilot has noticed the threat.
};

struct AttentionState {
    SmallVector<TrackedThreat, 4> threats;
    TrackedThreat target;
};

struct ReactionJitterState {
    Ticks jitter;
    Ticks until;
};

struct ThreatCandidate {
    ThreatSource source;
    Point at;
    float seconds = 0;
};

// A percept holds no ids for its hazards, so this finds the entity by its exact position.
ThreatSource source_at(const World& world, Point at) {
    const auto ordnance_of = [](const ShipIdentity& owner) {
        return ThreatSource{static_cast<std::uint32_t>(owner.ship), true};
    };
    for (const Shot& shot : world.shots)
        if (shot.mover.at == at) return ordnance_of(shot.owner);
    for (const Bomb& bomb : world.bombs)
        if (bomb.at == at) return ordnance_of(bomb.owner);
    for (const Mine& mine : world.mines)
        if (mine.at == at) return ordnance_of(mine.owner);
    for (const Rock& rock : world.rocks)
        if (rock.body.at == at) return {static_cast<std::uint32_t>(rock.id)};
    for (const Ship& ship : world.ships)
        if (ship.body.at == at) return {static_cast<std::uint32_t>(ship.id)};
    return {};
}

// Returns the percept's threats, with the most urgent first.
SmallVector<ThreatCandidate, 20> threats_in(const World& world, const Mover& self,
                                            const Percept& percept) {
    SmallVector<ThreatCandidate, 20> candidates;
    const auto consider = [&](const Mover& hazard) {
        if (const auto threat = ai::first_threat(world.space, self, {&hazard, 1}, attention_window))
            candidates.push_back({source_at(world, hazard.at), hazard.at, threat->seconds});
    };
    std::ranges::for_each(percept.obstacles, consider);
    std::ranges::for_each(percept.shots, consider);
    for (const auto& [blast, explodes_at] : percept.bombs)
        candidates.push_back(
            {source_at(world, blast.at), blast.at, to_seconds(explodes_at - world.now)});
    insertion_sort(candidates, [](const ThreatCandidate& each) { return each.seconds; });
    return candidates;
}

TrackedThreat start_tracking(const World& world, const BrainDef& brain, const Ship& ship,
                             ThreatSource source, Point at) {
    TrackedThreat threat{source, world.now};
    const Ship* other = find_by_id(world.ships, static_cast<ShipId>(source.id));
    if (brain.senses.reads_tells && other != nullptr && other->in_manoeuvre) return threat;
    const Vec2 offset = world.space.displacement(ship.body.at, at);
    if (!within_angle(offset, ship.body.angle, forward_half_angle))
        threat.noticed_at += brain.human->notice_behind;
    if (ai::cast_edges(world.space, {ship.body.at, offset}, world.origin))
        threat.noticed_at += brain.human->notice_across_seam;
    return threat;
}

template <class List, class Predicate>
void keep_only(List& list, Predicate is_kept) {
    List kept;
    for (const auto& item : list)
        if (is_kept(item)) kept.push_back(item);
    list = kept;
}

}  // namespace

void limit_attention(const World& world, const BrainDef& brain, const Ship& ship, const Mover& self,
                     const Percept& previous, Mind& mind, Percept& percept) {
    auto& [threats, target] = mind.action_states.edit<AttentionState>();
    const auto candidates = threats_in(world, self, percept);
    threats.erase_if([&](const TrackedThreat& threat) {
        return std::ranges::count(candidates, threat.source, &ThreatCandidate::source) == 0;
    });
    for (const ThreatCandidate& candidate : candidates) {
        if (std::ssize(threats) < brain.human->attention &&
            std::ranges::count(threats, candidate.source, &TrackedThreat::source) == 0)
            threats.push_back(start_tracking(world, brain, ship, candidate.source, candidate.at));
    }
    const auto is_noticed = [&, &tracked = threats](const Mover& hazard) {
        const auto* threat =
            std::ranges::find(tracked, source_at(world, hazard.at), &TrackedThreat::source);
        return threat != tracked.end() && threat->noticed_at <= world.now;
    };
    keep_only(percept.obstacles, is_noticed);
    keep_only(percept.shots, is_noticed);
    keep_only(percept.bombs, [&](const auto& bomb) { return is_noticed(bomb.first); });

    if (!percept.enemy) return;
    const ThreatSource wanted{static_cast<std::uint32_t>(percept.enemy->id)};
    if (target.source != wanted)
        target = start_tracking(world, brain, ship, wanted, percept.enemy->mover.at);
    if (target.noticed_at <= world.now) return;
    // The pilot stays with its old target until it notices the better one.
    percept.enemy.reset();
    percept.enemy_seat = previous.enemy_seat;
    percept.enemy_appearance = previous.enemy_appearance;
    if (const Ship* old = previous.enemy ? find_by_id(world.ships, previous.enemy->id) : nullptr)
        percept.enemy = {old->id, {old->body.at, old->body.velocity, previous.enemy->mover.radius}};
}

Ticks sample_reaction_jitter(const HumanLimits& limits, Ticks now, Mind& mind) {
    // Percepts arrive in order, so a new jitter for each would add up to the worst of them.
    constexpr Ticks jitter_period{30};
    auto& state = mind.action_states.edit<ReactionJitterState>();
    if (now >= state.until)
        state = {to_ticks(mind.random.normal(limits.reaction_jitter)), now + jitter_period};
    return state.jitter;
}

}  // namespace toroids
