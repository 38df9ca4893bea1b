#include "brains/senses/perception.hpp"

#include "brains/senses/target_scoring.hpp"
#include "sim/combat/call_outs.hpp"
#include "sim/combat/escort_drones.hpp"
#include "sim/combat/gadgets.hpp"
#include "sim/combat/pickups.hpp"
#include "sim/combat/stealth.hpp"
#include "sim/modes/level_progress.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/top_k.hpp"
#include "toroids/ai/decide/foraging.hpp"

namespace toroids {
namespace {

constexpr float cell_size = 512;
constexpr std::size_t max_sight_tests = 4;
// Only this many of the nearest rocks can block a line of sight.
constexpr std::size_t max_occluding_rocks = 64;
// The distance or cost of a target behind a wall is multiplied by this.
constexpr float wall_detour_factor = 3;
// The distance of the squad's focus target is multiplied by this, so that it is preferred.
constexpr float focus_target_factor = 0.4f;
// A ship on its way to a goal stops only for rocks within this range, and enemies within twice it.
constexpr float en_route_range = 330;

using GridQueryIndices = SmallVector<std::uint32_t, 64>;

GridQueryIndices sorted_indices_within(const ai::NeighbourGrid& grid, Point centre, float radius) {
    GridQueryIndices found;
    grid.for_each_within(centre, radius, [&](std::uint32_t i) { found.push_back(i); });
    std::ranges::sort(found);
    return found;
}

EnemyAppearance appearance_of(const Ship& enemy, const ShipType& type) {
    constexpr float low_shield_charge = 0.4f;
    const Ticks grace_ends = enemy.last_hurt ? *enemy.last_hurt + type.hull.grace : Ticks{};
    return {.facing = enemy.body.angle,
            .aim = enemy.aim.value_or(enemy.body.angle),
            .thrust = ai::acceleration_of(type.handling.motor, enemy.body.angle, enemy.controls),
            .max_thrust = type.handling.motor.forward,
            .drag = enemy.body.velocity * -type.handling.drag,
            .health = health_fraction(enemy, type),
            .invulnerable_until =
                std::max(grace_ends, enemy.boosted_until.at(index_of(PickupKind::Shield))),
            .shield_spent = type.abilities.shield > 0 &&
                            (enemy.shield.exhausted || enemy.shield.charge < low_shield_charge),
            .reloading = enemy.gun.reloading_since.has_value()};
}

}  // namespace

PerceptionSystem::PerceptionSystem(const World& world, const GameContent& content)
    : ship_index_(world.space),
      rocks_(world.space, cell_size),
      shots_(world.space, cell_size),
      mines_(world.space, cell_size),
      pickups_(world.space, 2 * cell_size) {
    update(world, content);
}

void PerceptionSystem::update(const World& world, const GameContent& content) {
    world_ = &world;
    content_ = &content;
    ship_index_.rebuild(world, content);
    rocks_.rebuild(world.rocks, [](const Rock& rock) { return rock.body.at; });
    shots_.rebuild(world.shots, [](const Shot& shot) { return shot.mover.at; });
    mines_.rebuild(world.mines, [](const Mine& mine) { return mine.at; });
    pickups_.rebuild(world.pickups, [](const Pickup& pickup) { return pickup.mover.at; });
}

float PerceptionSystem::max_sense_range(const SenseParams& senses) const {
    const float hearing_range =
        world().progress.is_stalemate
            ? hearing_range_of(senses)
            : senses.hearing * std::min(1.0f, ship_index_.loudest_engine()) + 1;
    return std::max(
        {hazard_range, senses.sight.range, senses.survey, senses.neighbours, hearing_range});
}

PerceptionSystem::NearbyShips PerceptionSystem::find_nearby_ships(const Ship& ship,
                                                                  const SenseParams& senses) const {
    const auto self = static_cast<ShipSpatialIndex::IndexIntoShips>(&ship - world().ships.data());
    NearbyShips nearby;
    ship_index_.for_each_near(
        ship.body.at, max_sense_range(senses), [&](ShipSpatialIndex::IndexIntoShips i) {
            const ShipSpatialIndex::ShipSummary& other = ship_index_[i];
            const NearbyShips::NearbyShip entry{
                i, length_squared(world().space.displacement(ship.body.at, other.mover.at))};
            // Branchless: write to both lists and keep the entry in one, because the team is
            // unpredictable.
            *nearby.allies.room_for(1) = *nearby.enemies.room_for(1) = entry;
            nearby.allies.wrote(static_cast<std::size_t>(other.team == ship.team) &
                                static_cast<std::size_t>(i != self));
            nearby.enemies.wrote(other.team != ship.team ? 1 : 0);
        });
    return nearby;
}

PerceptionSystem::PerceptionResult PerceptionSystem::perceive(
    const Ship& ship, const SenseParams& senses, const Percept& previous,
    std::optional<ShipId> focus_target) const {
    const NearbyShips nearby = find_nearby_ships(ship, senses);
    PerceptionResult result;
    Percept& percept = result.percept;
    percept.sampled_at = world().now;
    percept.enemy = find_enemy(ship, senses, nearby, previous, focus_target);
    percept.enemy_appearance = {.facing = previous.enemy_appearance.facing,
                                .aim = previous.enemy_appearance.aim,
                                .health = previous.enemy_appearance.health};
    percept.own_shield_exhausted = ship.shield.exhausted;
    percept.pickup = find_pickup(ship, senses, previous);
    percept.breadcrumb = find_breadcrumb(ship, senses);
    percept.rock_count = static_cast<int>(world().rocks.size());
    if (senses.hunts_rocks) percept.rock = find_rock(ship, senses, previous, percept.enemy);
    find_follow_target(ship, percept);
    if (senses.reads_tells) find_tell(ship, senses, nearby, percept);
    percept.pickup_is_objective =
        percept.pickup && ship.seat &&
        is_objective_pickup(content().level, ship,
                            *find_by_id(world().pickups, percept.pickup->id));
    if (percept.enemy) {
        const Ship& enemy = *find_by_id(world().ships, percept.enemy->id);
        percept.enemy_seat = enemy.seat;
        percept.enemy_appearance = appearance_of(enemy, type_of(enemy, content()));
    }
    if (senses.survey > 0) run_tactical_scan(ship, senses.survey, nearby, percept.tactical_scan);
    collect_hazards(ship, nearby, percept);
    if (senses.neighbours > 0) collect_flockmates(ship, senses, nearby, percept);
    result.heard_enemy = find_audible_enemy(senses, nearby);
    return result;
}

// Also gives a Wingman the target that its player has called out, even if it cannot see it.
void PerceptionSystem::find_follow_target(const Ship& ship, Percept& percept) const {
    if (ship.drone_of) percept.follow_target = drone_slot(world(), content(), ship);
    if (const Ship* escortee = escortee_of(world(), content().level)) {
        const Ship* other = ship.seat ? escortee : nullptr;
        if (&ship == escortee) other = world().nearest_player(ship.body.at);
        if (other) percept.follow_target = {mover_of(*other, content()), other->body.angle};
    }
    const Ship* leader = wingman_leader(world(), content(), ship);
    if (!leader) return;
    percept.follow_target = {mover_of(*leader, content()), leader->body.angle};
    percept.call_out = world().players[index_of(*leader->seat)].call_out;
    const auto called_out = percept.call_out
                                ? locate_target(world(), content(), percept.call_out->target)
                                : std::nullopt;
    if (!called_out) return;
    std::visit(Overloaded{[&](ShipId id) { percept.enemy = {id, *called_out}; },
                          [&](RockId id) { percept.rock = {id, *called_out}; },
                          [&](PickupId id) { percept.pickup = {id, *called_out}; },
                          [](auto /*no thing*/) {}},
               percept.call_out->target);
}

// Makes the nearest ship of an enemy manoeuvre the target.
void PerceptionSystem::find_tell(const Ship& ship, const SenseParams& senses,
                                 const NearbyShips& nearby, Percept& percept) const {
    constexpr float attack_range = 280;
    TopK<ManoeuvreTell::max_ships> nearest;
    ManoeuvreTell tell;
    for (const auto [i, squared] : nearby.enemies) {
        const Ship& other = world().ships[i];
        if (!other.in_manoeuvre || is_walled_off(ship, other.body.at) ||
            test_visibility(ship, senses, other.body.at).visibility != ai::Visibility::Seen)
            continue;
        nearest.insert(squared, i);
        if (squared < attack_range * attack_range && other.gun.is_attacking()) ++tell.attackers;
    }
    if (!nearest.best()) return;
    percept.enemy = {ship_index_[*nearest.best()].id, ship_index_[*nearest.best()].mover};
    for (const std::uint32_t i : nearest.indices()) tell.ships.push_back(ship_index_[i].mover.at);
    percept.rock.reset();
    percept.tell = tell;
}

ai::SightResult PerceptionSystem::test_visibility(const Ship& ship, const SenseParams& senses,
                                                  Point at) const {
    const auto test_with_cover = [&](const ai::Occluders& cover) {
        return ai::look(world().space, ship.body.at, ship.body.angle, senses.sight, at, cover);
    };
    if (senses.sees_through_cover) return test_with_cover({});
    GridQueryIndices near;
    rocks_.for_each_within(ship.body.at, senses.sight.range,
                           [&](std::uint32_t i) { near.push_back(i); });
    keep_lowest(near, max_occluding_rocks, [&](std::uint32_t i) {
        return length_squared(world().space.displacement(ship.body.at, world().rocks[i].body.at));
    });
    SmallVector<Mover, max_occluding_rocks> rocks;
    for (const std::uint32_t i : near) {
        // Use the rock's nominal radius. Its bounding circle, round the farthest corner, is too
        // large.
        const Rock& rock = world().rocks[i];
        rocks.push_back({rock.body.at, {}, content().assets.rules.rocks.radius_of(rock.size)});
    }
    return test_with_cover({rocks, world().level_map->walls(), world().level_map->nebulae,
                            content().assets.rules.terrain.fog_depth});
}

std::optional<ai::Breadcrumb> PerceptionSystem::find_breadcrumb(const Ship& ship,
                                                                const SenseParams& senses) const {
    if (senses.scent == 0 || !content().level.is_hostile(ship.team)) return std::nullopt;
    std::optional<ai::Breadcrumb> best;
    for (const PlayerState& player : world().players) {
        const auto crumb = player.trail.freshest(world().level_map->terrain(), ship.body.at,
                                                 senses.scent, mover_of(ship, content()).radius);
        if (crumb && (!best || crumb->dropped > best->dropped)) best = crumb;
    }
    return best;
}

float PerceptionSystem::hearing_range_of(const SenseParams& senses) const {
    return world().progress.is_stalemate ? length(world().space.size()) : senses.hearing;
}

const Ship* PerceptionSystem::find_audible_enemy(const SenseParams& senses,
                                                 const NearbyShips& nearby) const {
    const float range = hearing_range_of(senses);
    TopK<1> nearest;
    for (const auto [i, squared] : nearby.enemies) {
        const float loudness = world().progress.is_stalemate ? 1 : ship_index_[i].engine_noise;
        const float distance = std::sqrt(squared);
        nearest.insert(distance, i, distance < range * std::min(1.0f, loudness));
    }
    return nearest.best() ? &world().ships[*nearest.best()] : nullptr;
}

std::optional<Sighting<ShipId>> PerceptionSystem::find_enemy(
    const Ship& ship, const SenseParams& senses, const NearbyShips& nearby, const Percept& previous,
    std::optional<ShipId> focus_target) const {
    // Once the level's goal is open, a pilot fights only the enemies that it cannot fly past.
    const bool is_en_route = ship.seat && is_goal_open(world(), content().level);
    const ShipId current = previous.enemy ? previous.enemy->id : ShipId{};
    const ShipId focus_id = focus_target.value_or(ShipId{});
    TopK<max_sight_tests> enemies;
    for (const auto [i, squared] : nearby.enemies) {
        const ShipSpatialIndex::ShipSummary& other = ship_index_[i];
        float range = senses.sight.range;
        if (other.is_stealthy) {
            const Ship& stealthy = world().ships[i];
            if (const auto& sighting = stealthy.perks.false_sighting)
                return {{other.id, {sighting->first, {}, other.mover.radius}}};
            range = visible_range(stealthy, content(), range);
        }
        const bool is_walled = is_walled_off(ship, other.mover.at);
        const float distance = std::sqrt(squared);
        if (other.is_armoured || (is_en_route && (is_walled || distance > 2 * en_route_range)))
            continue;
        const float weighted = ship.seat || other.is_special_target
                                   ? weighted_distance(world(), content(), ship, world().ships[i])
                                   : distance;
        enemies.insert(weighted * (other.id == current ? target_hysteresis : 1) *
                           (is_walled ? wall_detour_factor : 1) *
                           (other.id == focus_id ? focus_target_factor : 1),
                       i, squared <= range * range);
    }
    for (const ShipSpatialIndex::IndexIntoShips i : enemies.indices()) {
        if (test_visibility(ship, senses, ship_index_[i].mover.at).visibility ==
            ai::Visibility::Seen)
            return {{ship_index_[i].id, ship_index_[i].mover}};
    }
    return std::nullopt;
}

std::optional<Sighting<RockId>> PerceptionSystem::find_rock(
    const Ship& ship, const SenseParams& senses, const Percept& previous,
    const std::optional<Sighting<ShipId>>& enemy) const {
    const ShipType& type = type_of(ship, content());
    float best_cost = std::numeric_limits<float>::max();
    const auto cost_of = [&](const Mover& target) {
        const float cost = cost_to_shoot(world().space, ship, type, target);
        return is_walled_off(ship, target.at) ? wall_detour_factor * (cost + 1) : cost;
    };
    if (enemy)
        best_cost =
            cost_of(enemy->mover) * enemy_cost_factor * (previous.rock ? 1 : target_hysteresis);
    const bool is_en_route =
        world().level_map->goal || (enemy && content().level.objective.has_quota());
    std::optional<Sighting<RockId>> best;
    const float range =
        is_en_route ? std::min(en_route_range, senses.sight.range) : senses.sight.range;
    for (const std::uint32_t i : sorted_indices_within(rocks_, ship.body.at, range)) {
        const Rock* rock = &world().rocks[i];
        if (is_en_route && is_walled_off(ship, rock->body.at)) continue;
        const bool current = previous.rock && previous.rock->id == rock->id;
        const float cost = cost_of(rock->mover()) * (current ? target_hysteresis : 1);
        if (cost < best_cost &&
            test_visibility(ship, senses, rock->body.at).visibility >= ai::Visibility::Blocked) {
            best_cost = cost;
            best = {rock->id, rock->mover()};
        }
    }
    return best;
}

std::optional<Sighting<PickupId>> PerceptionSystem::find_pickup(const Ship& ship,
                                                                const SenseParams& senses,
                                                                const Percept& previous) const {
    const ShipType& type = type_of(ship, content());
    constexpr float objective_pickup_worth = 50;
    const GridQueryIndices near =
        sorted_indices_within(pickups_, ship.body.at, senses.pickup_range);
    SmallVector<ai::Prize, 64> prizes;
    std::optional<std::size_t> current;
    for (const std::uint32_t i : near) {
        const Pickup& pickup = world().pickups[i];
        if (previous.pickup && previous.pickup->id == pickup.id) current = prizes.size();
        const bool is_collectable = would_collect(world(), content(), ship_index_, ship, pickup);
        ai::Prize prize{pickup.mover.at,
                        is_collectable ? pickup_worth(pickup.item, ship, type, world().now) : 0};
        if (pickup.expires) prize.seconds_left = to_seconds(*pickup.expires - world().now);
        if (is_collectable && is_objective_pickup(content().level, ship, pickup))
            prize.worth = objective_pickup_worth;
        prizes.push_back(prize);
    }
    const auto best =
        ai::best_prize(world().space, ship.body.at, type.handling.top_speed / 2, prizes, current);
    if (!best) return std::nullopt;
    const Pickup& pickup = world().pickups[near[*best]];
    return {{pickup.id, pickup.mover}};
}

}  // namespace toroids
