// The folder that `tournament --out` writes: a page, and a folder of replays. Shards that run at
// once may share it. It replaces only what an earlier tournament wrote.
#pragma once

#include <filesystem>
#include <string>

#include "cli/output_file.hpp"
#include "tournament/game_record.hpp"

namespace toroids {

class TournamentFolder {
public:
    /// Makes the folder. Throws std::runtime_error.
    TournamentFolder(std::filesystem::path path, bool force);

    /// Finds any problem before a game is played, and throws std::runtime_error. Then replaces an
    /// earlier page, whose links would lead to the new games' replays.
    void prepare_for_games(bool has_replays) const;

    /// Any thread may call these two.
    std::filesystem::path replay_file(std::size_t game, std::size_t fight) const;
    bool is_forced() const { return force_; }

    /// Sets the size of each replay that is not in the folder, or is another file, to zero. Returns
    /// how many there were.
    std::size_t forget_missing_replays(tournament::GameRecords& records) const;

    /// Returns the page's path.
    std::filesystem::path write_page(const std::string& html) const;

private:
    void prepare_replays() const;

    std::filesystem::path path_;
    bool force_;
};

}  // namespace toroids
