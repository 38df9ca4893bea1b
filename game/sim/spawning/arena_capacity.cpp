#include "sim/spawning/arena_capacity.hpp"

#include <numbers>

#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

// The limits for an arena of up to 1920 by 1080 with no walls. `./run bench capacity` measures the
// worst known levels at these limits.
constexpr float usual_area = 1920 * 1080;
constexpr float most_rocks = 600;
constexpr float most_ships = 200;
constexpr float most_pickups = 300;
constexpr float most_ordnance = 500;
// Every sight check and shot is tested against each wall. This many walls halve the count limits.
constexpr float walls_that_halve = 50;
// Fractions of the arena's area.
constexpr float most_rock_cover = 0.6f;
constexpr float most_ship_cover = 0.2f;
constexpr float fragment_allowance = 1.25f;

float arena_area(const World& world) { return world.torus.size().x * world.torus.size().y; }

float scale_of(const World& world) {
    const auto walls = static_cast<float>(world.chart->walls().size());
    return std::max(1.0f, arena_area(world) / usual_area) / (1 + walls / walls_that_halve);
}

// A ship costs more if it senses more often or farther than usual, or if it uses look-ahead.
float work_of(const SenseParams& senses) {
    constexpr float usual_period = 6;
    constexpr float usual_sight = 1200;
    constexpr float look_ahead_work = 24;
    const float far =
        senses.sees_through_cover ? 1 : std::max(1.0f, senses.sight.range / usual_sight);
    return far *
               std::max(1.0f, usual_period / static_cast<float>(std::max(1, senses.period.count))) +
           (senses.panorama ? look_ahead_work : 0);
}

// A fast body costs more, because it can reach many others in a tick.
float work_at(float speed) {
    constexpr float usual_speed = 600;
    return std::max(1.0f, speed / usual_speed);
}

float disc(float radius) { return std::numbers::pi_v<float> * radius * radius; }

}  // namespace

ArenaOccupancy::ArenaOccupancy(const StepContext& stage)
    : content_(stage.content), scale_(scale_of(stage.world)), arena_area_(arena_area(stage.world)) {
    const World& world = stage.world;
    for (const Rock& rock : world.rocks) add(RockSpawn{rock.size});
    for (const Ship& ship : world.ships) {
        if (!ship.seat) add_ship(ship.type, ship.team, ship.brain, false);
    }
    pickups_ = static_cast<float>(world.pickups.size());
    for (const PendingSpawn& arrival : world.arrivals) {
        const auto* order = std::get_if<SpawnDef>(&arrival.what);
        if (order != nullptr && arrival.mark) add(*order);
    }
}

void ArenaOccupancy::add(const SpawnDef& order) {
    if (const auto* rock = std::get_if<RockSpawn>(&order)) {
        const RockRules& rules = content_.assets.rules.rocks;
        const float speed = rules.collide ? std::max(rules.top_speed, rules.speed.high) : 0;
        rocks_.work += work_at(speed) / (most_rocks * scale_);
        if (rules.collide)
            rocks_.area += disc(rules.radius_of(rock->size)) / (most_rock_cover * arena_area_);
    } else if (const auto* ship = std::get_if<ShipSpawn>(&order)) {
        add_ship(ship->type, ship->team, ship->brain, true);
    } else if (std::holds_alternative<PickupKind>(order)) {
        ++pickups_;
    }
}

void ArenaOccupancy::add_ship(ShipTypeId id, TeamId team, std::optional<BrainId> brain,
                              bool with_turrets) {
    const ShipType& type = content_.assets.ships[id];
    const float work = work_of(content_.assets.brains[brain.value_or(type.brain)].senses) *
                       work_at(type.handling.top_speed);
    for (CapacityShare* load : {&ships_, &teams_.at(index_of(team))}) {
        load->work += work / (most_ships * scale_);
        load->area += type.hull.shape.area / (most_ship_cover * arena_area_);
    }
    if (!with_turrets) return;
    for (const TurretMountDef& turret : type.turrets)
        add_ship(turret.type, team, std::nullopt, false);
}

bool ArenaOccupancy::has_room_for(const SpawnDef& order) const {
    const LevelDef& level = content_.level;
    // Even in a full arena, a team may grow to half of an equal share.
    const auto has_room_on = [&](TeamId team) {
        const float share = 0.5f / static_cast<float>(level.teams.size());
        return ships_.fullness() < 1 || teams_.at(index_of(team)).fullness() < share;
    };
    return std::visit(
        Overloaded{[&](RockSpawn) { return rocks_.fullness() < 1; },
                   [&](const ShipSpawn& ship) { return has_room_on(ship.team); },
                   [&](SquadDefId squad) { return has_room_on(level.squads[squad].team); },
                   [&](PickupKind) { return pickups_ < most_pickups * scale_; }},
        order);
}

bool ArenaOccupancy::has_room_for_fragment() const {
    return rocks_.fullness() < fragment_allowance;
}

bool has_room_for_drop(const StepContext& stage) {
    return static_cast<float>(stage.world.pickups.size()) < most_pickups * scale_of(stage.world);
}

bool has_room_for_ordnance(const StepContext& stage, bool is_players) {
    const World& world = stage.world;
    return static_cast<float>(world.shots.size() + world.bombs.size() + world.mines.size()) <
           most_ordnance * scale_of(world) * (is_players ? 1.5f : 1);
}

bool is_piled_up(const StepContext& stage, const SpawnDef& order, Point at, int depth) {
    const World& world = stage.world;
    const bool is_rock = std::holds_alternative<RockSpawn>(order);
    if (!is_rock && !std::holds_alternative<ShipSpawn>(order)) return false;
    const float radius = radius_of({.what = order}, stage.content);
    const auto count_if_on_top = [&](const Mover& other) {
        const float reach = 1.3f * std::min(radius, other.radius);
        if (length_squared(world.torus.displacement(at, other.at)) < reach * reach) --depth;
    };
    if (!is_rock || stage.rules().rocks.collide) {
        for (const Rock& rock : world.rocks) count_if_on_top(rock.mover());
    }
    for (const Ship& ship : world.ships) {
        if (!ship.mount) count_if_on_top(mover_of(ship, stage.content));
    }
    return depth <= 0;
}

}  // namespace toroids
