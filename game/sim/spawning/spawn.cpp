#include "sim/spawning/spawn.hpp"

#include "sim/combat/pickups.hpp"
#include "sim/modes/director.hpp"
#include "sim/spawning/rocks.hpp"
#include "sim/spawning/squad_spawning.hpp"

namespace toroids {
namespace {

// Returns a call sign that no other ship of the type has. The search starts at an index derived
// from the ship's id.
std::uint16_t free_call_sign(const World& world, const Ship& ship, std::size_t name_count) {
    std::vector<bool> taken(name_count + world.ships.size() + 1);
    for (const Ship& other : world.ships) {
        if (other.type == ship.type && other.call_sign < taken.size())
            taken[other.call_sign] = true;
    }
    std::size_t call_sign = 0;
    for (std::size_t tries = 0; tries == 0 || taken[call_sign]; ++tries)
        call_sign = tries < name_count ? (index_of(ship.id) + tries) % name_count : tries;
    return static_cast<std::uint16_t>(call_sign);
}

int rank_of_new_ship(const StepContext& context, const Ship& ship) {
    const World& world = context.world;
    const LevelDef& level = context.content.level;
    int rank = level.is_hostile(ship.team) ? level.enemy_rank : 0;
    if (ship.sortie)
        rank += rank_in_wave(world, context.rules().director, world.progress.waves_started);
    if (const SquadState* squad = ship.squad ? find_by_id(world.squads, *ship.squad) : nullptr)
        rank += level.squads[squad->def_id].rank;
    return std::min(rank, max_ship_rank);
}

// An escort mission would be lost without its escorted ship, so that ship is never queued.
bool is_escortee(const LevelDef& level, const SpawnDef& def) {
    const auto* ship = std::get_if<ShipSpawn>(&def);
    return level.objective.protects_target && ship != nullptr && ship->type == level.target &&
           !level.is_hostile(ship->team);
}

void spawn_or_queue_in_squad(const StepContext& context, ArenaOccupancy& occupancy,
                             const SpawnDef& def, const RigidBody& body,
                             std::optional<SquadId> squad) {
    // A level may stack a few entities on purpose, such as rocks that burst from one point.
    constexpr int max_pile_depth = 6;
    if (!is_escortee(context.content.level, def) &&
        (!occupancy.has_room_for(def) || is_piled_up(context, def, body.at, max_pile_depth))) {
        context.world.pending_spawns.push_back(
            {.what = def,
             .due = context.world.now,
             .pose = SpawnPose{body.at, body.angle, body.velocity},
             .squad = squad,
             .was_refused = true});
        return;
    }
    occupancy.add(def);
    const auto spawn_squad = [&](SquadDefId def_id) {
        for (const PendingSpawn& member : create_squad(context, def_id, {body.at, body.angle})) {
            spawn_or_queue_in_squad(context, occupancy, std::get<SpawnDef>(member.what),
                                    {member.pose->at, body.velocity, body.angle}, member.squad);
        }
    };
    std::visit(
        Overloaded{[&](RockSpawn rock) { spawn_rock(context, rock.size, body.at, body.velocity); },
                   [&](const ShipSpawn& ship) {
                       spawn_ship(context, ship, {.squad = squad, .body = body});
                   },
                   [&](PickupKind item) {
                       spawn_pickup(context, item, body.at, body.velocity, std::nullopt);
                   },
                   spawn_squad},
        def);
}

}  // namespace

Ship& spawn_ship(const StepContext& context, const ShipSpawn& def, Ship ship) {
    World& world = context.world;
    ship.type = def.type;
    const DirectorRules& director = context.rules().director;
    ship.team = def.team;
    if (!type_of(ship, context.content).hull.fixture && !ship.is_turncoat)
        ship.rank = rank_of_new_ship(context, ship);
    if (ship.rank > 0)
        ship.upgraded_type = std::make_shared<const ShipType>(
            with_rank(type_of(ship, context.content), director, ship.rank));
    const ShipType& type = type_of(ship, context.content);
    if (type.handling.upright) ship.body.angle = upright_heading;
    ship.id = world.new_id<ShipId>();
    ship.route = def.route;
    ship.brain = def.brain;
    ship.call_sign = free_call_sign(world, ship, type.persona.call_signs.size());
    ship.previous_position = ship.body.at;
    ship.health = type.hull.health;
    ship.deflector = type.abilities.deflector;
    ship.turrets = static_cast<int>(type.turrets.size());
    // A ship does not jump away from its own entrance.
    if (type.entrance) ship.hyperspace_ready_at = world.now + type.abilities.hyperspace;
    world.ships.push_back(ship);
    if (is_combatant(ship, context.content)) context.count(ship.team, &TeamStatistics::ships);
    context.emit(event::ShipSpawned{ship.identity(), ship.body.at});
    for (const TurretMountDef& turret : type.turrets) {
        const Vec2 offset = rotated(turret.at, ship.body.angle);
        spawn_ship(context, {turret.type, ship.team},
                   {.sortie = ship.sortie,
                    .mount = TurretMount{ship.id, turret.at},
                    .body = {world.space.moved(ship.body.at, offset), ship.body.velocity,
                             angle_of(offset)},
                    .is_worthless = ship.is_worthless});
    }
    return *find_by_id(world.ships, ship.id);
}

Ship& spawn_player(const StepContext& context, PlayerSeat seat, const RigidBody& body) {
    const PlayerState& player = context.world.players[index_of(seat)];
    Ship& ship =
        spawn_ship(context, {player.hull, context.content.level.start_of(index_of(seat)).team},
                   {.seat = seat, .body = body, .upgraded_type = player.upgraded_type});
    ship.perks.last_exposed = context.world.now;
    return ship;
}

void spawn_or_queue(const StepContext& context, ArenaOccupancy& occupancy, const SpawnDef& def,
                    const RigidBody& body) {
    spawn_or_queue_in_squad(context, occupancy, def, body, std::nullopt);
}

void spawn_level_start(const StepContext& context, bool swapped) {
    World& world = context.world;
    const LevelDef& level = context.content.level;
    const auto body_at = [&](SpawnKinematics where, bool is_ship = true) {
        if (swapped && is_ship)
            where = {level.size - where.at, -where.velocity, where.heading + ai::half_turn};
        return RigidBody{world.level_point(where.at), where.velocity, wrapped(where.heading)};
    };
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        // A partner starts abreast of the first player, on whichever side has room.
        RigidBody body = body_at(level.start_of(seat).placement);
        const float radius = context.content.assets.player_radius();
        const float gap = level.is_duel() ? 0 : 4 * radius * static_cast<float>(seat);
        const Vec2 side = right_of(direction(body.angle)) * gap;
        const Vec2 right = world.level_map->terrain().reach({body.at, side}, radius);
        const Vec2 left = world.level_map->terrain().reach({body.at, -side}, radius);
        body.at = world.space.moved(body.at, length(left) > length(right) + 1 ? left : right);
        Ship& ship = spawn_player(context, static_cast<PlayerSeat>(seat), body);
        ship.health = std::max(1, ship.health - level.loadout_of(seat).damage);
    }
    ArenaOccupancy occupancy(context);
    for (const PlacedSpawn& placed : level.placed) {
        const RigidBody body =
            body_at(placed.placement, std::holds_alternative<ShipSpawn>(placed.def) ||
                                          std::holds_alternative<SquadDefId>(placed.def));
        spawn_or_queue(context, occupancy, placed.def, body);
    }
}

}  // namespace toroids
