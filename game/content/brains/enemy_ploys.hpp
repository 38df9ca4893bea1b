// The enemy's ploys, from assets/ploys.toml: the names under which a debrief counts what was tried.
#pragma once

#include "content/definition_table.hpp"
#include "content/ships/ship_type.hpp"

namespace toroids {

enum class PloyId : std::uint8_t {};

struct EnemyPloy {
    std::string title;
    std::string counter;
    std::vector<ShipTypeId> ships;  ///< that can try it
    /// The step of a plan, branch of a tree or leader's order that begins it. With none, it is
    /// those ships' plain attack, and each wind-up is a try.
    std::optional<std::string> step;
    Ticks lasts;      ///< until when a hit counts as its doing
    int cunning = 0;  ///< the least at which it is tried
};

using EnemyPloys = DefinitionTable<PloyId, EnemyPloy>;

EnemyPloys read_ploys(const TomlNode& root, const Assets& assets);

}  // namespace toroids
