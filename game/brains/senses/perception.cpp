#include "brains/senses/perception.hpp"

#include "brains/senses/target_scoring.hpp"
#include "sim/combat/call_outs.hpp"
#include "sim/combat/gadgets.hpp"
#include "sim/combat/pickups.hpp"
#include "sim/modes/level_progress.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/top_k.hpp"
#include "toroids/ai/decide/foraging.hpp"

namespace toroids {
namespace {

constexpr float cell_size = 512;
constexpr std::size_t most_enemies_looked_for = 4;
// Only this many of the nearest rocks can block a line of sight.
constexpr std::size_t most_rocks_as_cover = 64;
// The distance or cost of a target behind a wall is multiplied by this.
constexpr float detour = 3;
// The distance of the squad's focus target is multiplied by this, so that it is preferred.
constexpr float singled_out = 0.4f;
// A ship on its way to a goal stops only for rocks within this range, and enemies within twice it.
constexpr float passing_range = 330;

using Indices = SmallVector<std::uint32_t, 64>;

Indices in_order(const ai::NeighbourGrid& grid, Point centre, float radius) {
    Indices found;
    grid.for_each_within(centre, radius, [&](std::uint32_t i) { found.push_back(i); });
    std::ranges::sort(found);
    return found;
}

}  // namespace

PerceptionSystem::PerceptionSystem(const World& world, const GameContent& content)
    : census_(world.torus),
      rocks_(world.torus, cell_size),
      shots_(world.torus, cell_size),
      mines_(world.torus, cell_size),
      pickups_(world.torus, 2 * cell_size) {
    update(world, content);
}

void PerceptionSystem::update(const World& world, const GameContent& content) {
    world_ = &world;
    content_ = &content;
    census_.take(world, content);
    rocks_.rebuild(world.rocks, [](const Rock& rock) { return rock.body.at; });
    shots_.rebuild(world.shots, [](const Shot& shot) { return shot.mover.at; });
    mines_.rebuild(world.mines, [](const Mine& mine) { return mine.at; });
    pickups_.rebuild(world.pickups, [](const Pickup& pickup) { return pickup.mover.at; });
}

float PerceptionSystem::reach_of(const SenseParams& senses) const {
    const float earshot = world().progress.restless
                              ? hearing_of(senses)
                              : senses.hearing * std::min(1.0f, census_.loudest_engine()) + 1;
    return std::max({hazard_range, senses.sight.range, senses.survey, senses.neighbours, earshot});
}

PerceptionSystem::NearbyShips PerceptionSystem::company_of(const Ship& ship,
                                                           const SenseParams& senses) const {
    const auto self = static_cast<ShipIndex::ShipNumber>(&ship - world().ships.data());
    NearbyShips company;
    census_.for_each_near(ship.body.at, reach_of(senses), [&](ShipIndex::ShipNumber i) {
        const ShipIndex::ShipSummary& other = census_[i];
        const NearbyShips::NearbyShip seen{
            i, length_squared(world().torus.displacement(ship.body.at, other.mover.at))};
        // Branchless: write to both lists and keep the entry in one, because the team is
        // unpredictable.
        *company.mates.room_for(1) = *company.foes.room_for(1) = seen;
        company.mates.wrote(static_cast<std::size_t>(other.team == ship.team) &
                            static_cast<std::size_t>(i != self));
        company.foes.wrote(other.team != ship.team ? 1 : 0);
    });
    return company;
}

PerceptionSystem::PerceptionResult PerceptionSystem::perceive(const Ship& ship,
                                                              const SenseParams& senses,
                                                              const Percept& before,
                                                              std::optional<ShipId> quarry) const {
    const NearbyShips company = company_of(ship, senses);
    PerceptionResult seen;
    Percept& percept = seen.percept;
    percept.taken = world().now;
    percept.enemy = find_enemy(ship, senses, company, before, quarry);
    percept.enemy_facing = before.enemy_facing;
    percept.enemy_health = before.enemy_health;
    percept.pickup = find_pickup(ship, senses, before);
    percept.crumb = sniff(ship, senses);
    percept.rocks = static_cast<int>(world().rocks.size());
    if (senses.hunts_rocks) percept.rock = find_rock(ship, senses, before, percept.enemy);
    note_lead(ship, percept);
    percept.pickup_is_prize =
        percept.pickup && ship.seat &&
        is_prize(content().level, ship, *find_by_id(world().pickups, percept.pickup->id));
    if (percept.enemy) {
        const Ship& enemy = *find_by_id(world().ships, percept.enemy->id);
        percept.enemy_seat = enemy.seat;
        percept.enemy_facing = enemy.body.angle;
        percept.enemy_health = health_of(enemy, type_of(enemy, content()));
        percept.enemy_reloading = enemy.gun.reloading.has_value();
    }
    if (senses.survey > 0) survey(ship, senses.survey, company, percept.survey);
    note_hazards(ship, company, percept);
    if (senses.neighbours > 0) note_flockmates(ship, senses, company, percept);
    seen.heard = listen(senses, company);
    return seen;
}

// Also gives a Wingman the target that its player has called out, even if it cannot see it.
void PerceptionSystem::note_lead(const Ship& ship, Percept& percept) const {
    if (const Ship* ward = ward_of(world(), content().level)) {
        const Ship* other = ship.seat ? ward : nullptr;
        if (&ship == ward) other = world().nearest_player(ship.body.at);
        if (other) percept.lead = {mover_of(*other, content()), other->body.angle};
    }
    const Ship* lead = lead_of(world(), content(), ship);
    if (!lead) return;
    percept.lead = {mover_of(*lead, content()), lead->body.angle};
    percept.call = world().players[index_of(*lead->seat)].call;
    const auto thing =
        percept.call ? locate(world(), content(), percept.call->target) : std::nullopt;
    if (!thing) return;
    std::visit(
        Overloaded{[&](ShipId id) { percept.enemy = {id, *thing}; },
                   [&](RockId id) { percept.rock = {id, *thing}; },
                   [&](PickupId id) { percept.pickup = {id, *thing}; }, [](auto /*no thing*/) {}},
        percept.call->target);
}

ai::SightResult PerceptionSystem::look(const Ship& ship, const SenseParams& senses,
                                       Point at) const {
    const auto look_past = [&](const ai::Cover& cover) {
        return ai::look(world().torus, ship.body.at, ship.body.angle, senses.sight, at, cover);
    };
    if (senses.sees_through_cover) return look_past({});
    Indices near;
    rocks_.for_each_within(ship.body.at, senses.sight.range,
                           [&](std::uint32_t i) { near.push_back(i); });
    keep_lowest(near, most_rocks_as_cover, [&](std::uint32_t i) {
        return length_squared(world().torus.displacement(ship.body.at, world().rocks[i].body.at));
    });
    SmallVector<Mover, most_rocks_as_cover> rocks;
    for (const std::uint32_t i : near) {
        // Use the rock's nominal radius. Its bounding circle, round the farthest corner, is too
        // large.
        const Rock& rock = world().rocks[i];
        rocks.push_back({rock.body.at, {}, content().assets.rules.rocks.radius_of(rock.size)});
    }
    return look_past({rocks, world().chart->walls(), world().chart->nebulae,
                      content().assets.rules.terrain.fog_depth});
}

std::optional<ai::Breadcrumb> PerceptionSystem::sniff(const Ship& ship,
                                                      const SenseParams& senses) const {
    if (senses.scent == 0 || !content().level.is_hostile(ship.team)) return std::nullopt;
    std::optional<ai::Breadcrumb> best;
    for (const PlayerState& player : world().players) {
        const auto crumb = player.trail.freshest(world().chart->terrain(), ship.body.at,
                                                 senses.scent, mover_of(ship, content()).radius);
        if (crumb && (!best || crumb->dropped > best->dropped)) best = crumb;
    }
    return best;
}

float PerceptionSystem::hearing_of(const SenseParams& senses) const {
    return world().progress.restless ? length(world().torus.size()) : senses.hearing;
}

const Ship* PerceptionSystem::listen(const SenseParams& senses, const NearbyShips& company) const {
    const float range = hearing_of(senses);
    TopK<1> nearest;
    for (const auto [i, squared] : company.foes) {
        const float loudness = world().progress.restless ? 1 : census_[i].engine_noise;
        const float distance = std::sqrt(squared);
        nearest.offer(distance, i, distance < range * std::min(1.0f, loudness));
    }
    return nearest.best() ? &world().ships[*nearest.best()] : nullptr;
}

std::optional<Sighting<ShipId>> PerceptionSystem::find_enemy(const Ship& ship,
                                                             const SenseParams& senses,
                                                             const NearbyShips& company,
                                                             const Percept& before,
                                                             std::optional<ShipId> quarry) const {
    // Once the level's goal is open, a pilot fights only the enemies that it cannot fly past.
    const bool passing = ship.seat && is_goal_open(world(), content().level);
    const ShipId current = before.enemy ? before.enemy->id : ShipId{};
    const ShipId singled = quarry.value_or(ShipId{});
    TopK<most_enemies_looked_for> enemies;
    for (const auto [i, squared] : company.foes) {
        const ShipIndex::ShipSummary& other = census_[i];
        const bool is_walled = is_walled_off(ship, other.mover.at);
        const float distance = std::sqrt(squared);
        if (other.is_armoured || (passing && (is_walled || distance > 2 * passing_range))) continue;
        const float felt = ship.seat || other.is_unusual
                               ? felt_distance(world(), content(), ship, world().ships[i])
                               : distance;
        enemies.offer(felt * (other.id == current ? loyalty : 1) * (is_walled ? detour : 1) *
                          (other.id == singled ? singled_out : 1),
                      i, squared <= senses.sight.range * senses.sight.range);
    }
    for (const ShipIndex::ShipNumber i : enemies.indices()) {
        if (look(ship, senses, census_[i].mover.at).visibility == ai::Visibility::Seen)
            return {{census_[i].id, census_[i].mover}};
    }
    return std::nullopt;
}

std::optional<Sighting<RockId>> PerceptionSystem::find_rock(
    const Ship& ship, const SenseParams& senses, const Percept& before,
    const std::optional<Sighting<ShipId>>& enemy) const {
    const ShipType& type = type_of(ship, content());
    float least = std::numeric_limits<float>::max();
    const auto cost_of = [&](const Mover& target) {
        const float cost = cost_to_shoot(world().torus, ship, type, target);
        return is_walled_off(ship, target.at) ? detour * (cost + 1) : cost;
    };
    if (enemy) least = cost_of(enemy->mover) * enemy_preference * (before.rock ? 1 : loyalty);
    const bool passing = world().chart->goal || (enemy && content().level.objective.has_quota());
    std::optional<Sighting<RockId>> best;
    const float range = passing ? std::min(passing_range, senses.sight.range) : senses.sight.range;
    for (const std::uint32_t i : in_order(rocks_, ship.body.at, range)) {
        const Rock* rock = &world().rocks[i];
        if (passing && is_walled_off(ship, rock->body.at)) continue;
        const bool current = before.rock && before.rock->id == rock->id;
        const float cost = cost_of(rock->mover()) * (current ? loyalty : 1);
        if (cost < least &&
            look(ship, senses, rock->body.at).visibility >= ai::Visibility::Blocked) {
            least = cost;
            best = {rock->id, rock->mover()};
        }
    }
    return best;
}

std::optional<Sighting<PickupId>> PerceptionSystem::find_pickup(const Ship& ship,
                                                                const SenseParams& senses,
                                                                const Percept& before) const {
    const ShipType& type = type_of(ship, content());
    constexpr float above_all = 50;
    const Indices near = in_order(pickups_, ship.body.at, senses.pickup_range);
    SmallVector<ai::Prize, 64> prizes;
    std::optional<std::size_t> current;
    for (const std::uint32_t i : near) {
        const Pickup& pickup = world().pickups[i];
        if (before.pickup && before.pickup->id == pickup.id) current = prizes.size();
        const bool noticed = would_take(world(), content(), census_, ship, pickup);
        ai::Prize prize{pickup.mover.at,
                        noticed ? worth_of(pickup.item, ship, type, world().now) : 0};
        if (pickup.expires) prize.seconds_left = to_seconds(*pickup.expires - world().now);
        if (noticed && is_prize(content().level, ship, pickup)) prize.worth = above_all;
        prizes.push_back(prize);
    }
    const auto best =
        ai::best_prize(world().torus, ship.body.at, type.handling.top_speed / 2, prizes, current);
    if (!best) return std::nullopt;
    const Pickup& pickup = world().pickups[near[*best]];
    return {{pickup.id, pickup.mover}};
}

}  // namespace toroids
