// Which campaign levels the player has cleared and unlocked. Each `index` is a position in
// GameConfig::campaign.
#pragma once

#include "client/saves/save_store.hpp"
#include "client/screens/game_config.hpp"

namespace toroids {

/// Returns null if the level has never been cleared.
const BestLevelResult* best_win(const GameConfig& config, const SaveStore& store,
                                std::size_t index);

/// Returns the size of the campaign if every level has been cleared.
std::size_t first_uncleared_level(const GameConfig& config, const SaveStore& store);

/// A level is unlocked once it, or the level before it, has been cleared.
bool is_unlocked(const GameConfig& config, const SaveStore& store, std::size_t index);

}  // namespace toroids
