// What a tournament keeps of each game.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace toroids::tournament {

/// Timeout means that the game's time ran out, which in a duel is a draw. Hung is the failure of a
/// program that did not answer in time, and Failed is any other.
enum class SeatOutcome : std::uint8_t { Won, Lost, Timeout, Failed, Hung };

struct SeatRecord {
    SeatOutcome outcome = SeatOutcome::Won;
    std::string error;  ///< Why the entry failed, in valid UTF-8.

    bool has_failed() const {
        return outcome == SeatOutcome::Failed || outcome == SeatOutcome::Hung;
    }
};

/// The figures of a game in which an entry failed are all zero.
struct GameRecord {
    std::array<SeatRecord, 2> seats;  ///< Only a duel uses the second.
    double seconds = 0;
    std::int64_t score = 0;
    int sectors = 0;         ///< Those of an Expedition that were cleared.
    std::string decided_by;  ///< For a duel: "knockout", or the tie-break.
    /// The size of each replay that was written. An Expedition has one for each fight.
    std::vector<std::uintmax_t> replay_bytes;

    bool has_failure() const { return seats[0].has_failed() || seats[1].has_failed(); }
};

/// The keys are the games' indices in the Schedule.
using GameRecords = std::map<std::size_t, GameRecord>;

inline constexpr const char* replay_folder_name = "replays";

/// Returns a path from the results' folder. Both arguments count from 0.
inline std::string replay_path(std::size_t game, std::size_t fight) {
    return std::string(replay_folder_name) + "/game-" + std::to_string(game + 1) +
           (fight == 0 ? "" : "-" + std::to_string(fight + 1)) + ".replay";
}

}  // namespace toroids::tournament
