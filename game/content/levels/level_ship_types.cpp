// Lists the ship types that a level can spawn.
#include <algorithm>

#include "content/levels/level_def.hpp"

namespace toroids {
namespace {

struct ShipTypeCollector {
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
    void add(const SpawnDef& def) {
        const auto* ship = std::get_if<ShipSpawn>(&def);
        if (ship != nullptr && !ship->brain) add(ship->type);
    }

    void add(std::span<const WaveDef::SpawnGroup> groups) {
        for (const WaveDef::SpawnGroup& group : groups) add(group.def);
    }
};

}  // namespace

std::vector<ShipTypeId> ship_types_in_level(const GameContent& content) {
    const LevelDef& level = content.level;
    ShipTypeCollector collector{content};
    for (const PlacedSpawn& placed : level.placed) collector.add(placed.def);
    collector.add(level.stock.groups);
    for (const WaveDef& wave : level.waves) collector.add(wave.groups);
    for (const DirectorTactic& tactic : level.tactics.all()) collector.add(tactic.groups);
    for (const SquadDef& squad : level.squads.all()) {
        for (const ShipTypeId type : squad.ships) collector.add(type);
        for (const ShipTypeId type : squad.reserves) collector.add(type);
    }
    for (const ai::Script<ScriptAction>& script : level.scripting.scripts.all()) {
        for (const auto& step : script.steps) {
            if (const auto* spawn =
                    step.action ? std::get_if<script_action::SpawnThings>(&*step.action) : nullptr)
                collector.add(spawn->def);
        }
    }
    return collector.types;
}

bool is_enemy_spawn(const SpawnDef& def, const GameContent& content) {
    const LevelDef& level = content.level;
    if (const auto* squad = std::get_if<SquadDefId>(&def))
        return level.is_hostile(level.squads[*squad].team);
    const auto* ship = std::get_if<ShipSpawn>(&def);
    return ship != nullptr && level.is_hostile(ship->team) &&
           !content.assets.ships[ship->type].hull.fixture;
}

}  // namespace toroids
