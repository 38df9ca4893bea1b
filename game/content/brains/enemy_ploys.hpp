// Enemy ploys, from assets/ploys.toml. A ploy is a named tactic whose attempts and hits are counted
// for the debrief screen.
#pragma once

#include "content/definition_table.hpp"
#include "content/ships/ship_type.hpp"

namespace toroids {

enum class PloyId : std::uint8_t {};

/// A named enemy tactic, whose tries and hits the debrief screen counts.
struct EnemyPloy {
    std::string title;
    std::string counter;            ///< advice to the player on how to counter the ploy
    std::vector<ShipTypeId> ships;  ///< the ship types that can attempt the ploy
    /// The GOAP action, tree node, utility option or playbook task that starts an attempt. If there
    /// is none, the ploy is the ships' ordinary attack, and each wind-up is an attempt.
    std::optional<std::string> step;
    Ticks lasts;      ///< how long after an attempt starts a hit is credited to it
    int cunning = 0;  ///< the lowest `cunning` level at which the ploy is used
};

using EnemyPloys = DefinitionTable<PloyId, EnemyPloy>;

EnemyPloys read_ploys(const TomlNode& root, const Assets& assets);

}  // namespace toroids
