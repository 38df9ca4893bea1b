#include "sim/spawning/arena_capacity.hpp"

#include <numbers>

#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

// The limits for an arena of up to 1920 by 1080 with no walls. `./run bench capacity` measures the
// worst known levels at these limits.
constexpr float reference_area = 1920 * 1080;
constexpr float max_arena_rocks = 600;
constexpr float max_arena_ships = 200;
constexpr float max_arena_pickups = 300;
constexpr float max_arena_ordnance = 500;
// Every sight check and shot is tested against each wall. This many walls halve the count limits.
constexpr float walls_to_halve_limits = 50;
// Fractions of the arena's area.
constexpr float max_rock_coverage = 0.6f;
constexpr float max_ship_coverage = 0.2f;
constexpr float fragment_allowance = 1.25f;

float arena_area(const World& world) { return world.space.size().x * world.space.size().y; }

float capacity_scale(const World& world) {
    const auto walls = static_cast<float>(world.level_map->walls().size());
    return std::max(1.0f, arena_area(world) / reference_area) / (1 + walls / walls_to_halve_limits);
}

// A ship costs more if it senses more often or farther than usual, or if it uses look-ahead.
float perception_cost(const SenseParams& senses) {
    constexpr float reference_period = 6;
    constexpr float reference_sight = 1200;
    constexpr float look_ahead_cost = 24;
    const float range_factor =
        senses.sees_through_cover ? 1 : std::max(1.0f, senses.sight.range / reference_sight);
    return range_factor * std::max(1.0f, reference_period /
                                             static_cast<float>(std::max(1, senses.period.count))) +
           (senses.panorama ? look_ahead_cost : 0);
}

// A fast body costs more, because it can reach many others in a tick.
float speed_cost(float speed) {
    constexpr float reference_speed = 600;
    return std::max(1.0f, speed / reference_speed);
}

float disc_area(float radius) { return std::numbers::pi_v<float> * radius * radius; }

}  // namespace

ArenaOccupancy::ArenaOccupancy(const StepContext& context)
    : content_(context.content),
      scale_(capacity_scale(context.world)),
      arena_area_(arena_area(context.world)) {
    const World& world = context.world;
    for (const Rock& rock : world.rocks) add(RockSpawn{rock.size});
    for (const Ship& ship : world.ships) {
        if (!ship.seat) add_ship(ship.type, ship.team, ship.brain, false);
    }
    pickups_ = static_cast<float>(world.pickups.size());
    for (const PendingSpawn& spawn : world.pending_spawns) {
        const auto* def = std::get_if<SpawnDef>(&spawn.what);
        if (def != nullptr && spawn.mark) add(*def);
    }
}

void ArenaOccupancy::add(const SpawnDef& def) {
    if (const auto* rock = std::get_if<RockSpawn>(&def)) {
        const RockRules& rules = content_.assets.rules.rocks;
        const float speed = rules.collide ? std::max(rules.top_speed, rules.speed.high) : 0;
        rocks_.cost += speed_cost(speed) / (max_arena_rocks * scale_);
        if (rules.collide)
            rocks_.area +=
                disc_area(rules.radius_of(rock->size)) / (max_rock_coverage * arena_area_);
    } else if (const auto* ship = std::get_if<ShipSpawn>(&def)) {
        add_ship(ship->type, ship->team, ship->brain, true);
    } else if (std::holds_alternative<PickupKind>(def)) {
        ++pickups_;
    }
}

void ArenaOccupancy::add_ship(ShipTypeId id, TeamId team, std::optional<BrainId> brain,
                              bool with_turrets) {
    const ShipType& type = content_.assets.ships[id];
    const float cost = perception_cost(content_.assets.brains[brain.value_or(type.brain)].senses) *
                       speed_cost(type.handling.top_speed);
    for (ArenaCapacityUsed* load : {&ships_, &teams_.at(index_of(team))}) {
        load->cost += cost / (max_arena_ships * scale_);
        load->area += type.hull.shape.area / (max_ship_coverage * arena_area_);
    }
    if (!with_turrets) return;
    for (const TurretMountDef& turret : type.turrets)
        add_ship(turret.type, team, std::nullopt, false);
}

bool ArenaOccupancy::has_room_for(const SpawnDef& def) const {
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
                   [&](PickupKind) { return pickups_ < max_arena_pickups * scale_; }},
        def);
}

bool ArenaOccupancy::has_room_for_fragment() const {
    return rocks_.fullness() < fragment_allowance;
}

bool has_room_for_drop(const StepContext& context) {
    return static_cast<float>(context.world.pickups.size()) <
           max_arena_pickups * capacity_scale(context.world);
}

bool has_room_for_ordnance(const StepContext& context, bool is_player_owned) {
    const World& world = context.world;
    return static_cast<float>(world.shots.size() + world.bombs.size() + world.mines.size()) <
           max_arena_ordnance * capacity_scale(world) * (is_player_owned ? 1.5f : 1);
}

bool is_piled_up(const StepContext& context, const SpawnDef& def, Point at, int depth) {
    const World& world = context.world;
    const bool is_rock = std::holds_alternative<RockSpawn>(def);
    if (!is_rock && !std::holds_alternative<ShipSpawn>(def)) return false;
    const float radius = spawn_radius({.what = def}, context.content);
    const auto count_if_on_top = [&](const Mover& other) {
        const float reach = 1.3f * std::min(radius, other.radius);
        if (length_squared(world.space.displacement(at, other.at)) < reach * reach) --depth;
    };
    if (!is_rock || context.rules().rocks.collide) {
        for (const Rock& rock : world.rocks) count_if_on_top(rock.mover());
    }
    for (const Ship& ship : world.ships) {
        if (!ship.mount) count_if_on_top(mover_of(ship, context.content));
    }
    return depth <= 0;
}

}  // namespace toroids
