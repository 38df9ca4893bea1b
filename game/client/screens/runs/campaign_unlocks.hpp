// Which levels of a campaign, the game's own or a mod's, the player has cleared and unlocked. A
// level that has an error is passed over, so that it does not lock the rest.
#pragma once

#include "client/saves/save_store.hpp"
#include "client/screens/game_config.hpp"

namespace toroids {

using Campaign = std::span<const ListedLevel>;

/// Returns null if the level has never been cleared.
const BestLevelResult* best_win(const ListedLevel& level, const SaveStore& store);

/// Returns the size of the campaign if every level has been cleared.
std::size_t first_uncleared_level(Campaign campaign, const SaveStore& store);

/// A level is unlocked once it, or the level before it, has been cleared.
bool is_unlocked(Campaign campaign, const SaveStore& store, std::size_t index);

/// Returns the mod's campaign that has `level`, from that level on. It is empty if none has it.
Campaign rest_of_mod_campaign(const GameConfig& config, const SharedLevelContent& level);

/// Returns the next level after the first of `rest`, or null.
SharedLevelContent level_after_first(Campaign rest);

}  // namespace toroids
