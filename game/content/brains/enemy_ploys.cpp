#include "content/brains/enemy_ploys.hpp"

#include "content/assets.hpp"
#include "content/brains/state_machine_reader.hpp"
#include "content/toml/table_reader.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// Returns the names of a ship type's GOAP actions, tree nodes, utility options and playbook tasks.
std::vector<std::string> steps_of(const ShipType& type, const Assets& assets) {
    std::vector<std::string> names;
    if (const auto& decider = assets.brains[type.brain].decider) {
        for (std::size_t i = 0; i < count_of(*decider); ++i) names.push_back(name_of(*decider, i));
    }
    if (type.playbook) {
        const SquadPlaybook& book = assets.playbooks[*type.playbook];
        for (std::size_t i = 0; i < book.plays.size(); ++i)
            names.push_back(book.network.task(static_cast<ai::TaskKey>(i)).name);
    }
    return names;
}

EnemyPloy read_ploy(TableReader& table, const Assets& assets) {
    constexpr std::size_t most_ships = 32;
    EnemyPloy ploy;
    for (const char* key : {"title", "counter"}) table.get(key);
    table.read("title", ploy.title, 22);
    table.read("counter", ploy.counter, 80);
    table.read("cunning", ploy.cunning, {0, 2});
    for (const TomlNode& name : table.get("ships").list(most_ships))
        ploy.ships.push_back(assets.ships.resolve(name, "ship type"));
    if (const TomlNode* step = table.find("step")) {
        for (const ShipTypeId type : ploy.ships) {
            const std::vector<std::string> names = steps_of(assets.ships[type], assets);
            ploy.step = names[step->choice(assets.ships.name(type) + "'s step", names)];
        }
        ploy.lasts = to_ticks(table.get("lasts").number({0, 600}));
    }
    return ploy;
}

}  // namespace

EnemyPloys read_ploys(const TomlNode& root, const Assets& assets) {
    constexpr std::size_t most_ploys = 200;
    EnemyPloys ploys;
    TableReader::open_file(root, [&](TableReader& file) {
        file.each("ploy", most_ploys, [&](TableReader& table) {
            const std::string name = read_new_name(table, ploys.names());
            ploys.put(name, read_ploy(table, assets));
        });
    });
    return ploys;
}

}  // namespace toroids
