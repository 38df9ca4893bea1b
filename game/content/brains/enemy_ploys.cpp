#include "content/brains/enemy_ploys.hpp"

#include "content/assets.hpp"
#include "content/brains/logic_readers.hpp"
#include "content/toml/table_reader.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// Returns the names of a ship type's GOAP actions, tree nodes, utility options and playbook tasks.
std::vector<std::string> step_names_of(const ShipType& type, const Assets& assets) {
    std::vector<std::string> names;
    if (const auto& decision_maker = assets.brains[type.brain].decision_maker) {
        for (std::size_t i = 0; i < behaviour_count(*decision_maker); ++i)
            names.push_back(name_of(*decision_maker, i));
    }
    if (type.playbook) {
        const SquadPlaybook& playbook = assets.playbooks[*type.playbook];
        for (std::size_t i = 0; i < playbook.task_defs.size(); ++i)
            names.push_back(playbook.network.task(static_cast<ai::TaskKey>(i)).name);
    }
    return names;
}

EnemyPloy read_ploy(TableReader& table, const Assets& assets) {
    constexpr std::size_t max_ploy_ships = 32;
    EnemyPloy ploy;
    for (const char* key : {"title", "counter"}) table.get(key);
    table.read("title", ploy.title, 22);
    table.read("counter", ploy.counter, 80);
    table.read("cunning", ploy.cunning, {0, 2});
    for (const TomlNode& name : table.get("ships").list(max_ploy_ships))
        ploy.ships.push_back(assets.ships.resolve(name, "ship type"));
    if (const TomlNode* step = table.find("step")) {
        for (const ShipTypeId type : ploy.ships) {
            const std::vector<std::string> names = step_names_of(assets.ships[type], assets);
            ploy.step = names[step->choice(assets.ships.name(type) + "'s step", names)];
        }
        ploy.lasts = to_ticks(table.get("lasts").number({0, 600}));
    }
    return ploy;
}

}  // namespace

EnemyPloys read_ploys(const TomlNode& root, const Assets& assets) {
    constexpr std::size_t max_ploys = 200;
    EnemyPloys ploys;
    TableReader::open_file(root, [&](TableReader& file) {
        file.for_each_table("ploy", max_ploys, [&](TableReader& table) {
            const std::string name = read_unique_name(table, ploys.names());
            ploys.put(name, read_ploy(table, assets));
        });
    });
    return ploys;
}

}  // namespace toroids
