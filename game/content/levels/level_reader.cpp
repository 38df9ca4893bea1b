#include "content/levels/level_reader.hpp"

#include <fmt/format.h>

namespace toroids {
namespace {

constexpr std::size_t max_stops = 100;

}  // namespace

Vec2 LevelDraft::place(const TomlNode& node, CheckedPlace::Kind kind) {
    const Vec2 at = read_place(node, level.chart);
    landmarks.push_back({&node, level.chart.torus().point(at), kind});
    return at;
}

Placement LevelDraft::placement(TableReader& table, CheckedPlace::Kind kind, bool has_heading) {
    Placement where{.at = place(table.get("at"), kind)};
    table.read("velocity", where.velocity, {-2500, 2500});
    if (has_heading) table.read("heading", where.heading, {-720, 720});
    return where;
}

TeamId LevelDraft::team(TableReader& table, std::string fallback) {
    std::string name = std::move(fallback);
    table.read("team", name, longest_name);
    if (const TomlNode* node = table.find("team")) team_mentions.push_back(node);
    if (const auto index = ai::find_name(level.teams, name)) return static_cast<TeamId>(*index);
    if (name.empty()) table.get("team").fail("'team' is empty; write a name such as \"red\"");
    if (level.teams.size() == max_teams)
        table.node().fail(fmt::format("too many teams; the limit is {}", max_teams));
    level.teams.push_back(ai::fold_case(name));
    return static_cast<TeamId>(level.teams.size() - 1);
}

std::optional<PatrolRouteId> LevelDraft::route(TableReader& table) {
    const TomlNode* stops = table.find("route");
    if (!stops) return std::nullopt;
    PatrolRoute itinerary;
    for (const TomlNode& stop : stops->list(max_stops))
        itinerary.stops.push_back(level.chart.torus().point(place(stop)));
    if (itinerary.stops.empty())
        stops->fail("this route has no stops; add a place or a beacon's name");
    table.read("loop", itinerary.loops);
    level.chart.itineraries.push_back(itinerary);
    return static_cast<PatrolRouteId>(level.chart.itineraries.size() - 1);
}

ShipTypeId LevelDraft::enemy_type(const TomlNode& name) const {
    const ShipTypeId type = assets.ships.resolve(name, "ship type");
    if (type == assets.player_ship)
        name.fail("only the player flies this ship; place it with [player]");
    return type;
}

ShipSpawn LevelDraft::ship(TableReader& table, const TomlNode& name) {
    ShipSpawn order{enemy_type(name), team(table, "red"), route(table)};
    if (const TomlNode* brain = table.find("brain"))
        order.brain = assets.brains.resolve(*brain, "brain");
    return order;
}

CheckedPlace::Kind LevelDraft::kind_of(const SpawnDef& order) const {
    const bool is_threat = std::visit(
        Overloaded{[](RockSpawn) { return true; }, [](PickupKind) { return false; },
                   [&](const ShipSpawn& ship) {
                       return level.is_hostile(ship.team) && !assets.ships[ship.type].hull.fixture;
                   },
                   [&](SquadDefId squad) { return level.is_hostile(level.squads[squad].team); }},
        order);
    return is_threat ? CheckedPlace::Kind::Threat : CheckedPlace::Kind::Other;
}

}  // namespace toroids
