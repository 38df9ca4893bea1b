#include "sim/combat/stealth.hpp"

namespace toroids {

void cloak_perk(const PerkContext& perk) {
    if (perk.stats.cloak == 0) return;
    const World& world = perk.step.world;
    PerkState& state = perk.ship.perks;
    if (perk.was_struck() || world.now <= perk.ship.gun.ready_at || world.progress.is_stalemate)
        state.last_exposed = world.now;
    const bool was_cloaked = state.is_cloaked;
    state.is_cloaked = to_seconds(world.now - state.last_exposed) * perk.stats.cloak >= 1;
    if (was_cloaked && !state.is_cloaked) state.ambush_until = world.now + perk.rules.ambush_time;
    if (!was_cloaked && state.is_cloaked)
        perk.announce(event::PerkUsed::Kind::Cloak, perk.ship.body.at);
}

void false_sighting_perk(const PerkContext& perk) {
    if (perk.stats.false_sightings == 0) return;
    const World& world = perk.step.world;
    Ship& ship = perk.ship;
    if (ship.perks.false_sighting && world.now >= ship.perks.false_sighting->second)
        ship.perks.false_sighting.reset();
    if (world.now < ship.perks.false_sighting_ready ||
        (perk.own_event<event::ShieldRaised>() == nullptr &&
         perk.own_event<event::TargetCalledOut>() == nullptr))
        return;
    const Vec2 ahead =
        direction(ship.aim.value_or(ship.body.angle)) * perk.rules.false_sighting_range;
    const Point at = world.space.moved(
        ship.body.at,
        world.level_map->terrain().reach({ship.body.at, ahead}, perk.type.hull.shape.radius));
    ship.perks.false_sighting = {at, world.now + perk.rules.false_sighting_time};
    ship.perks.false_sighting_ready = world.now + to_ticks(60 / perk.stats.false_sightings);
    perk.announce(event::PerkUsed::Kind::FalseSighting, at);
}

float visible_range(const Ship& ship, const GameContent& content, float sight_range) {
    const float range = sight_range * type_of(ship, content).perks.visibility;
    return ship.perks.is_cloaked ? std::min(range, content.assets.rules.upgrades.perks.cloak_range)
                                 : range;
}

}  // namespace toroids
