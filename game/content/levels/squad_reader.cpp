// Reads a level's [[squad]] tables.

#include <fmt/format.h>

#include "content/levels/level_reader.hpp"

namespace toroids {
namespace {

// Reads a table of ship counts, such as { raider = 5, stalker = 2 }.
std::vector<ShipTypeId> read_squad_ships(const TomlNode& node, const LevelBeingRead& draft) {
    std::vector<ShipTypeId> ships;
    for (const TomlNode& entry : node.entries()) {
        const TomlNode name{.kind = TomlNode::Kind::Text,
                            .location = entry.key_location,
                            .string_value = entry.key};
        const ShipTypeId type = draft.read_npc_type(name);
        require_squad_ship(name, draft.assets);
        ships.insert(ships.end(), static_cast<std::size_t>(entry.integer({1, max_squad_size})),
                     type);
    }
    if (ships.empty() || ships.size() > max_squad_size)
        node.fail(fmt::format("a squad has 1 to {} ships, as in {{ raider = 5 }}", max_squad_size));
    return ships;
}

}  // namespace

void read_squad(TableReader& table, LevelBeingRead& draft) {
    const Assets& assets = draft.assets;
    LevelDef& level = draft.level;
    const std::string name = read_unique_name(table, level.squads.names());
    const auto default_doctrine = assets.doctrines.find("patrol");
    const DoctrineId doctrine = default_doctrine && !table.find("doctrine")
                                    ? *default_doctrine
                                    : assets.doctrines.resolve(table.get("doctrine"), "doctrine");
    const SquadDefId id =
        level.squads.put(name, {.doctrine = doctrine,
                                .params = assets.doctrines[doctrine].drill,
                                .ships = read_squad_ships(table.get("ships"), draft),
                                .team = draft.read_team(table, "red"),
                                .route = draft.read_route(table)});
    SquadDef& def = level.squads[id];
    def.playbook = assets.ships[def.ships.front()].playbook;
    if (const TomlNode* playbook_name = table.find("playbook"))
        def.playbook = assets.playbooks.resolve(*playbook_name, "playbook");
    read_squad_params(table, assets, def.params);
    if (const TomlNode* reserves = table.find("reserves")) {
        def.reserves = read_squad_ships(*reserves, draft);
        if (def.ships.size() + def.reserves.size() > max_squad_size)
            reserves->fail(
                fmt::format("a squad has at most {} ships, counting its reserves", max_squad_size));
        if (!def.params.rulebook)
            reserves->fail("only its rules can call a squad's reserves; give it a 'rulebook'");
    }
    table.read("scatter", def.scatter, {0, 2000});
    table.read("rank", def.rank, {0, max_ship_rank});
    if (const TomlNode* fallback = table.find("fallback"))
        def.fallback = draft.read_checked_position(*fallback);
    if (!table.find("at")) return;
    def.placement = draft.read_placement(table, draft.place_kind_of(id), true);
    bool in_reserve = false;
    table.read("reserve", in_reserve);
    if (!in_reserve) level.placed.push_back({id, *def.placement});
}

void require_squad_ship(const TomlNode& name, const Assets& assets, std::optional<BrainId> brain) {
    const ShipType& type = assets.ships[assets.ships.resolve(name, "ship type")];
    if (!type.handling.motor.can_strafe())
        name.fail(fmt::format(
            "a {} has no side thrusters to hold a slot with; bring it in on its own", name.text()));
    if (!assets.brains[brain.value_or(type.brain)].can_keep_station)
        name.fail(
            fmt::format("a {}'s brain never keeps station; bring it in on its own, or give that "
                        "brain a state with action = \"keep_station\"",
                        name.text()));
}

}  // namespace toroids
