// Reads one level. Private to the content layer: level.cpp reads what is placed and the waves,
// encounters.cpp the triggers and scripts, and reachability.cpp checks that it can be finished.
#pragma once

#include "content/level.hpp"
#include "content/table.hpp"

namespace toroids {

/// A place that a file gave, kept so that it can be checked once the whole level is known.
struct Landmark {
    const Node* node = nullptr;
    Point at;
    bool must_be_reached = false;  ///< for the player to finish the level
};

void read_encounters(Table& file, const Assets& assets, Level& level,
                     std::vector<Landmark>& landmarks);

/// The table's `team`, which is added to the level's if it is new.
TeamId read_team(Table& table, Level& level, std::string fallback);
/// A ship of the type that `name` gives, with the table's `team` and `route`.
ShipOrder read_ship_order(Table& table, const Node& name, const Assets& assets, Level& level);
/// Refuses a type of ship that could not hold a slot.
void require_squad_ship(const Node& name, const Assets& assets);
/// The `name` of a list's entry, which none of `taken` has.
std::string read_new_name(Table& table, std::span<const std::string> taken);

/// Fills in Chart::in_play, and refuses a landmark that is in a wall or out of reach.
void check_reachability(Content& content, std::span<const Landmark> landmarks);

}  // namespace toroids
