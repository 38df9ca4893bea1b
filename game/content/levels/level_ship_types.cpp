// Lists the ship types that a level can spawn.
#include <algorithm>

#include "content/levels/level_def.hpp"

namespace toroids {
namespace {

struct Cast {
    const GameContent& content;
    std::vector<ShipTypeId> types;

    void add(ShipTypeId id) {
        if (std::ranges::count(types, id) > 0) return;
        types.push_back(id);
        const ShipType& type = content.assets.ships[id];
        for (const TurretMountDef& turret : type.turrets) add(turret.type);
        if (type.abilities.launches) add(*type.abilities.launches);
    }

    // A ship whose brain is overridden is skipped, because it will not fight as its type does.
    void add(const SpawnDef& order) {
        const auto* ship = std::get_if<ShipSpawn>(&order);
        if (ship != nullptr && !ship->brain) add(ship->type);
    }

    void add(std::span<const WaveDef::SpawnGroup> groups) {
        for (const WaveDef::SpawnGroup& group : groups) add(group.what);
    }
};

}  // namespace

std::vector<ShipTypeId> cast_of(const GameContent& content) {
    const LevelDef& level = content.level;
    Cast cast{content};
    for (const PlacedSpawn& placed : level.placed) cast.add(placed.what);
    cast.add(level.stock.groups);
    for (const WaveDef& wave : level.waves) cast.add(wave.groups);
    for (const DirectorTactic& tactic : level.tactics.all()) cast.add(tactic.groups);
    for (const SquadDef& squad : level.squads.all()) {
        for (const ShipTypeId type : squad.ships) cast.add(type);
        for (const ShipTypeId type : squad.reserves) cast.add(type);
    }
    for (const ai::Script<ScriptAction>& script : level.encounters.scripts.all()) {
        for (const auto& step : script.steps) {
            if (const auto* spawn =
                    step.action ? std::get_if<script_action::SpawnThings>(&*step.action) : nullptr)
                cast.add(spawn->what);
        }
    }
    return cast.types;
}

}  // namespace toroids
