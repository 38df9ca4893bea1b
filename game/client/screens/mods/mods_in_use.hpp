// Which mods change the game, and which of those that a level or a saved run needs are missing.
#pragma once

#include "client/saves/player_records.hpp"
#include "content/assets.hpp"
#include "content/mods/known_mod.hpp"

namespace toroids {

/// Returns the ids of the mods that change the game, in stack order. A mod that holds only levels
/// changes nothing.
std::vector<std::string> game_changing_mods(const Assets& assets);

/// Returns the marks that the mods give to a game that is played with `assets`.
RunMarks mod_marks(const Assets& assets);

/// Returns the entries of `needs` that name no mod in use.
std::vector<std::string> missing_mods(std::span<const std::string> needs, const Assets& assets);

/// Returns text such as "Owl, which is off, and bat, which is not installed".
std::string describe_missing_mods(std::span<const std::string> missing,
                                  std::span<const KnownMod> known);

}  // namespace toroids
