// All that decides a tournament's results. Shards merge only if they agree on every field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace toroids::tournament {

inline constexpr std::size_t max_entries = 200;
inline constexpr std::size_t max_games = 1000000;

/// The kind of level decides the schedule and the ranking.
enum class LevelKind : std::uint8_t { Winnable, Endless, Expedition, Duel };

/// Every string is valid UTF-8.
struct TournamentDef {
    std::vector<std::string> entries;  ///< As they were typed.
    std::string level;                 ///< As it was typed.
    std::string title;                 ///< The level's own name.
    LevelKind kind = LevelKind::Winnable;
    std::uint64_t first_seed = 1;
    std::size_t runs = 1;
    double seconds = 0;  ///< The most game time for one game, or 0 for no limit.
    std::string difficulty;
    std::string hull;  ///< It is empty for the level's own.
    int rank = 1;
    double pilot_timeout = 0;  ///< In seconds.
    std::string version;       ///< The game's.
    std::string content;       ///< A hash of the assets, the level and the entries' brain files.

    bool is_duel() const { return kind == LevelKind::Duel; }
};

}  // namespace toroids::tournament
