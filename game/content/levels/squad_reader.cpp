// Reads a level's [[squad]] tables.

#include <fmt/format.h>

#include "content/levels/level_reader.hpp"

namespace toroids {
namespace {

// Reads a table of ship counts, such as { raider = 5, stalker = 2 }.
std::vector<ShipTypeId> read_roster(const TomlNode& node, const LevelDraft& draft) {
    std::vector<ShipTypeId> ships;
    for (const TomlNode& entry : node.entries()) {
        const TomlNode name{
            .kind = TomlNode::Kind::Text, .place = entry.key_place, .characters = entry.key};
        const ShipTypeId type = draft.enemy_type(name);
        require_squad_ship(name, draft.assets);
        ships.insert(ships.end(), static_cast<std::size_t>(entry.whole({1, max_squad_size})), type);
    }
    if (ships.empty() || ships.size() > max_squad_size)
        node.fail(fmt::format("a squad has 1 to {} ships, as in {{ raider = 5 }}", max_squad_size));
    return ships;
}

}  // namespace

void read_squad(TableReader& table, LevelDraft& draft) {
    const Assets& assets = draft.assets;
    LevelDef& level = draft.level;
    const std::string name = read_new_name(table, level.squads.names());
    const auto usual = assets.doctrines.find("patrol");
    const DoctrineId doctrine = usual && !table.find("doctrine")
                                    ? *usual
                                    : assets.doctrines.resolve(table.get("doctrine"), "doctrine");
    const SquadDefId id = level.squads.put(name, {.doctrine = doctrine,
                                                  .drill = assets.doctrines[doctrine].drill,
                                                  .ships = read_roster(table.get("ships"), draft),
                                                  .team = draft.team(table, "red"),
                                                  .route = draft.route(table)});
    SquadDef& plan = level.squads[id];
    plan.playbook = assets.ships[plan.ships.front()].playbook;
    if (const TomlNode* book = table.find("playbook"))
        plan.playbook = assets.playbooks.resolve(*book, "playbook");
    read_drill(table, assets, plan.drill);
    if (const TomlNode* reserves = table.find("reserves")) {
        plan.reserves = read_roster(*reserves, draft);
        if (plan.ships.size() + plan.reserves.size() > max_squad_size)
            reserves->fail(
                fmt::format("a squad has at most {} ships, counting its reserves", max_squad_size));
        if (!plan.drill.rulebook)
            reserves->fail("only its rules can call a squad's reserves; give it a 'rulebook'");
    }
    table.read("scatter", plan.scatter, {0, 2000});
    if (const TomlNode* fallback = table.find("fallback")) plan.fallback = draft.place(*fallback);
    if (!table.find("at")) return;
    plan.where = draft.placement(table, draft.kind_of(id), true);
    bool in_reserve = false;
    table.read("reserve", in_reserve);
    if (!in_reserve) level.placed.push_back({id, *plan.where});
}

void require_squad_ship(const TomlNode& name, const Assets& assets, std::optional<BrainId> brain) {
    const ShipType& type = assets.ships[assets.ships.resolve(name, "ship type")];
    if (!type.handling.motor.can_strafe())
        name.fail(fmt::format(
            "a {} has no side thrusters to hold a slot with; bring it in on its own", name.text()));
    if (!assets.brains[brain.value_or(type.brain)].keeps_station)
        name.fail(
            fmt::format("a {}'s brain never keeps station; bring it in on its own, or give that "
                        "brain a state with action = \"keep_station\"",
                        name.text()));
}

}  // namespace toroids
