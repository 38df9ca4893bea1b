// Which ships a level can bring.
#include <algorithm>

#include "content/level.hpp"

namespace toroids {
namespace {

struct Cast {
    const Content& content;
    std::vector<ShipTypeId> types;

    void add(ShipTypeId id) {
        if (std::ranges::count(types, id) > 0) return;
        types.push_back(id);
        const ShipType& type = content.assets.ships[id];
        for (const Mounting& turret : type.turrets) add(turret.type);
        if (type.abilities.launches) add(*type.abilities.launches);
    }

    // One that has been given another brain will not fight as its type does.
    void add(const Order& order) {
        const auto* ship = std::get_if<ShipOrder>(&order);
        if (ship != nullptr && !ship->brain) add(ship->type);
    }

    void add(std::span<const Wave::Group> groups) {
        for (const Wave::Group& group : groups) add(group.what);
    }
};

}  // namespace

std::vector<ShipTypeId> cast_of(const Content& content) {
    const Level& level = content.level;
    Cast cast{content};
    for (const Placed& placed : level.placed) cast.add(placed.what);
    cast.add(level.stock.groups);
    for (const Wave& wave : level.waves) cast.add(wave.groups);
    for (const Tactic& tactic : level.tactics.all()) cast.add(tactic.groups);
    for (const SquadPlan& squad : level.squads.all()) {
        for (const ShipTypeId type : squad.ships) cast.add(type);
        for (const ShipTypeId type : squad.reserves) cast.add(type);
    }
    for (const ai::Script<Deed>& script : level.encounters.scripts.all()) {
        for (const auto& step : script.steps) {
            if (const auto* spawn = step.action ? std::get_if<deed::Spawn>(&*step.action) : nullptr)
                cast.add(spawn->what);
        }
    }
    return cast.types;
}

}  // namespace toroids
