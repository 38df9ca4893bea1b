#include "sim/spawning/spawn.hpp"

#include "sim/combat/pickups.hpp"
#include "sim/modes/director.hpp"
#include "sim/spawning/rocks.hpp"
#include "sim/world/squad_state.hpp"

namespace toroids {
namespace {

// Returns a call sign that no other ship of the type has. The search starts at an index derived
// from the ship's id.
std::uint16_t free_sign(const World& world, const Ship& ship, std::size_t names) {
    std::vector<bool> taken(names + world.ships.size() + 1);
    for (const Ship& other : world.ships) {
        if (other.type == ship.type && other.sign < taken.size()) taken[other.sign] = true;
    }
    std::size_t sign = 0;
    for (std::size_t tries = 0; tries == 0 || taken[sign]; ++tries)
        sign = tries < names ? (index_of(ship.id) + tries) % names : tries;
    return static_cast<std::uint16_t>(sign);
}

// An escort mission would be lost without its escorted ship, so that ship is never queued.
bool is_ward(const LevelDef& level, const SpawnDef& order) {
    const auto* ship = std::get_if<ShipSpawn>(&order);
    return level.objective.protects_target && ship != nullptr && ship->type == level.target &&
           !level.is_hostile(ship->team);
}

void place_or_queue(const StepContext& stage, ArenaOccupancy& occupancy, const SpawnDef& order,
                    const RigidBody& body, std::optional<SquadId> squad) {
    // A level may stack a few entities on purpose, such as rocks that burst from one point.
    constexpr int deepest_pile = 6;
    if (!is_ward(stage.content.level, order) &&
        (!occupancy.has_room_for(order) || is_piled_up(stage, order, body.at, deepest_pile))) {
        stage.world.arrivals.push_back({.what = order,
                                        .due = stage.world.now,
                                        .berth = SpawnPose{body.at, body.angle, body.velocity},
                                        .squad = squad,
                                        .was_refused = true});
        return;
    }
    occupancy.add(order);
    const auto place_squad = [&](SquadDefId plan) {
        for (const PendingSpawn& member : raise_squad(stage, plan, {body.at, body.angle})) {
            place_or_queue(stage, occupancy, std::get<SpawnDef>(member.what),
                           {member.berth->at, body.velocity, body.angle}, member.squad);
        }
    };
    std::visit(
        Overloaded{
            [&](RockSpawn rock) { spawn_rock(stage, rock.size, body.at, body.velocity); },
            [&](const ShipSpawn& ship) { spawn_ship(stage, ship, {.squad = squad, .body = body}); },
            [&](PickupKind item) {
                spawn_pickup(stage, item, body.at, body.velocity, std::nullopt);
            },
            place_squad},
        order);
}

}  // namespace

Ship& spawn_ship(const StepContext& stage, const ShipSpawn& order, Ship ship) {
    World& world = stage.world;
    ship.type = order.type;
    const DirectorRules& director = stage.rules().director;
    if (ship.sortie && !type_of(ship, stage.content).hull.fixture)
        ship.rank = rank_in_wave(world, director, world.progress.waves_started);
    if (ship.rank > 0)
        ship.refit = std::make_shared<const ShipType>(
            promoted(type_of(ship, stage.content), director, ship.rank));
    const ShipType& type = type_of(ship, stage.content);
    if (type.handling.upright) ship.body.angle = upright;
    ship.id = world.new_id<ShipId>();
    ship.team = order.team;
    ship.route = order.route;
    ship.brain = order.brain;
    ship.sign = free_sign(world, ship, type.persona.call_signs.size());
    ship.came_from = ship.body.at;
    ship.health = type.hull.health;
    ship.deflector = type.abilities.deflector;
    ship.turrets = static_cast<int>(type.turrets.size());
    world.ships.push_back(ship);
    stage.report(event::ShipSpawned{ship.owner(), ship.body.at});
    for (const TurretMountDef& turret : type.turrets) {
        const Vec2 arm = rotated(turret.at, ship.body.angle);
        spawn_ship(
            stage, {turret.type, ship.team},
            {.sortie = ship.sortie,
             .mount = TurretMount{ship.id, turret.at},
             .body = {world.torus.moved(ship.body.at, arm), ship.body.velocity, angle_of(arm)}});
    }
    return *find_by_id(world.ships, ship.id);
}

Ship& spawn_player(const StepContext& stage, PlayerSeat seat, const RigidBody& body) {
    return spawn_ship(
        stage, {stage.content.assets.player_ship, stage.content.level.player->team},
        {.seat = seat, .body = body, .refit = stage.world.players[index_of(seat)].refit});
}

void place(const StepContext& stage, ArenaOccupancy& occupancy, const SpawnDef& order,
           const RigidBody& body) {
    place_or_queue(stage, occupancy, order, body, std::nullopt);
}

void place_level(const StepContext& stage, bool swapped) {
    World& world = stage.world;
    const LevelDef& level = stage.content.level;
    const auto body_at = [&](Placement where, bool is_ship = true) {
        if (swapped && is_ship)
            where = {level.size - where.at, -where.velocity, where.heading + ai::half_turn};
        return RigidBody{world.place(where.at), where.velocity, wrapped(where.heading)};
    };
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        // The second player starts abreast of the first, on whichever side has room.
        RigidBody body = body_at(level.player->where);
        const float radius = stage.content.assets.player_radius();
        const Vec2 side = right_of(direction(body.angle)) * (4 * radius * static_cast<float>(seat));
        const Vec2 right = world.chart->terrain().reach({body.at, side}, radius);
        const Vec2 left = world.chart->terrain().reach({body.at, -side}, radius);
        body.at = world.torus.moved(body.at, length(left) > length(right) + 1 ? left : right);
        spawn_player(stage, static_cast<PlayerSeat>(seat), body);
    }
    ArenaOccupancy occupancy(stage);
    for (const PlacedSpawn& placed : level.placed) {
        const RigidBody body =
            body_at(placed.where, std::holds_alternative<ShipSpawn>(placed.what) ||
                                      std::holds_alternative<SquadDefId>(placed.what));
        place(stage, occupancy, placed.what, body);
    }
}

}  // namespace toroids
