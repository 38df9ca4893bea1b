#include "sim/combat/escort_drones.hpp"

#include "toroids/ai/groups/shapes.hpp"

namespace toroids {
namespace {

struct DroneSlot {
    Vec2 offset;
    Angle facing;
};

// A wedge and a screen turn with the player's gun, and face along it. A ring circles slowly, and
// faces outwards.
DroneSlot slot_in_formation(DroneFormation formation, float spacing, std::size_t index,
                            std::size_t count, Angle aim, Ticks now) {
    constexpr Angle ring_spin = degrees(40);
    const auto offset_in = [&](ai::Pattern pattern, std::size_t reserved) {
        return ai::lay_out({.pattern = pattern, .spacing = spacing, .least_radius = 1.4f * spacing},
                           count + reserved)[index + reserved]
            .offset;
    };
    // The player's ship has the first slot of a wedge.
    if (formation == DroneFormation::Wedge)
        return {rotated(offset_in(ai::Pattern::Wedge, 1), aim), aim};
    if (formation == DroneFormation::Screen)
        return {rotated(offset_in(ai::Pattern::Arc, 0), aim), aim};
    const Vec2 offset =
        rotated(offset_in(ai::Pattern::Ring, 0), wrapped(ring_spin * to_seconds(now)));
    return {offset, angle_of(offset)};
}

}  // namespace

void drones_perk(const PerkContext& perk) {
    World& world = perk.step.world;
    Ship& ship = perk.ship;
    const std::optional<ShipTypeId> type = perk.step.content.assets.drone_ship;
    if (perk.stats.drones == 0 || !type) return;
    if (perk.own_event<event::TargetCalledOut>() != nullptr) {
        DroneFormation& formation = world.players[index_of(*ship.seat)].formation;
        formation =
            static_cast<DroneFormation>((index_of(formation) + 1) % drone_formation_names.size());
        perk.announce(event::PerkUsed::Kind::Formation, ship.body.at);
    }
    const auto flying = std::ranges::count(world.ships, ship.seat, &Ship::drone_of);
    // A new ship launches its drones in quick succession. Later ones take time to rebuild.
    constexpr Ticks launch_interval{12};
    if (flying >= perk.stats.drones) ship.perks.has_launched_drones = true;
    const Ticks wait = ship.perks.has_launched_drones ? perk.rules.drone_rebuild : launch_interval;
    if (flying < perk.stats.drones && world.now < ship.perks.drone_ready) return;
    ship.perks.drone_ready = world.now + wait;
    if (flying < perk.stats.drones)
        perk.spawns.push_back(
            {{*type, ship.team},
             {.drone_of = ship.seat,
              .body = {perk.behind_ship(), ship.body.velocity, ship.body.angle}}});
}

std::optional<std::pair<Mover, Angle>> drone_slot(const World& world, const GameContent& content,
                                                  const Ship& drone) {
    const Ship* player = world.player_ship(*drone.drone_of);
    if (!player) return std::nullopt;
    std::size_t index = 0;
    std::size_t count = 0;
    for (const Ship& other : world.ships) {
        if (other.id == drone.id) index = count;
        if (other.drone_of == drone.drone_of) ++count;
    }
    const auto [offset, facing] =
        slot_in_formation(world.players[index_of(*drone.drone_of)].formation,
                          content.assets.rules.upgrades.perks.drone_spacing, index, count,
                          player->aim.value_or(player->body.angle), world.now);
    const Vec2 reached = world.level_map->terrain().reach({player->body.at, offset},
                                                          mover_of(drone, content).radius);
    return {{{world.space.moved(player->body.at, reached), player->body.velocity}, facing}};
}

}  // namespace toroids
