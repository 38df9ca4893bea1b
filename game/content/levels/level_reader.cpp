#include "content/levels/level_reader.hpp"

#include <fmt/format.h>

namespace toroids {
namespace {

constexpr std::size_t max_route_waypoints = 100;

}  // namespace

Vec2 LevelBeingRead::read_checked_position(const TomlNode& node, PlaceToValidate::Kind kind) {
    const Vec2 at = read_position(node, level.map);
    checked_places.push_back({&node, level.map.space().point(at), kind});
    return at;
}

SpawnKinematics LevelBeingRead::read_placement(TableReader& table, PlaceToValidate::Kind kind,
                                               bool has_heading) {
    SpawnKinematics placed_at{.at = read_checked_position(table.get("at"), kind)};
    table.read("velocity", placed_at.velocity, {-2500, 2500});
    if (has_heading) table.read("heading", placed_at.heading, {-720, 720});
    return placed_at;
}

TeamId LevelBeingRead::read_team(TableReader& table, std::string fallback) {
    std::string name = std::move(fallback);
    table.read("team", name, max_name_length);
    if (const TomlNode* node = table.find("team")) team_nodes.push_back(node);
    if (const auto index = ai::find_name(level.teams, name)) return static_cast<TeamId>(*index);
    if (name.empty()) table.get("team").fail("'team' is empty; write a name such as \"red\"");
    if (level.teams.size() == max_teams)
        table.node().fail(fmt::format("too many teams; the limit is {}", max_teams));
    level.teams.push_back(ai::fold_case(name));
    return static_cast<TeamId>(level.teams.size() - 1);
}

std::optional<PatrolRouteId> LevelBeingRead::read_route(TableReader& table) {
    const TomlNode* waypoint_list = table.find("route");
    if (!waypoint_list) return std::nullopt;
    PatrolRoute route;
    for (const TomlNode& waypoint : waypoint_list->list(max_route_waypoints))
        route.waypoints.push_back(level.map.space().point(read_checked_position(waypoint)));
    if (route.waypoints.empty())
        waypoint_list->fail("this route has no stops; add a place or a beacon's name");
    table.read("loop", route.loops);
    level.map.patrol_routes.push_back(route);
    return static_cast<PatrolRouteId>(level.map.patrol_routes.size() - 1);
}

ShipTypeId LevelBeingRead::read_npc_type(const TomlNode& name) const {
    const ShipTypeId type = assets.ships.resolve(name, "ship type");
    if (assets.ships[type].hull.playable)
        name.fail("only the player flies this ship; place it with [player] or [rival]");
    return type;
}

ShipSpawn LevelBeingRead::read_ship_spawn(TableReader& table, const TomlNode& name) {
    ShipSpawn spawn{read_npc_type(name), read_team(table, "red"), read_route(table)};
    if (const TomlNode* brain = table.find("brain"))
        spawn.brain = assets.brains.resolve(*brain, "brain");
    return spawn;
}

PlaceToValidate::Kind LevelBeingRead::place_kind_of(const SpawnDef& def) const {
    const bool is_threat = std::visit(
        Overloaded{[](RockSpawn) { return true; }, [](PickupKind) { return false; },
                   [&](const ShipSpawn& ship) {
                       return level.is_hostile(ship.team) && !assets.ships[ship.type].hull.fixture;
                   },
                   [&](SquadDefId squad) { return level.is_hostile(level.squads[squad].team); }},
        def);
    return is_threat ? PlaceToValidate::Kind::Threat : PlaceToValidate::Kind::Other;
}

}  // namespace toroids
