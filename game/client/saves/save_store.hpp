// A player's settings, progress, scores and replays, kept in a folder.
//
// Nothing here throws. Whatever goes wrong becomes a notice, the game goes on with what is in
// memory, and the next change tries again. Each save locks the folder, reads what is there and
// merges with it, so two copies of the game lose nothing of each other's.
#pragma once

#include <set>

#include "client/saves/player_records.hpp"
#include "client/saves/replay_store.hpp"
#include "client/saves/saved_file.hpp"
#include "client/saves/settings.hpp"
#include "platform/files.hpp"

namespace toroids {

class SaveStore {
public:
    /// It reads the files, and changes none. With no folder, nothing is kept.
    explicit SaveStore(std::optional<std::filesystem::path> folder = {});

    /// Backs up each file that had a value which could not be read, rewrites it with the rest, and
    /// says what was dropped. Call it once the player can be told.
    void repair();

    const Settings& settings() const { return settings_; }
    const CampaignProgress& campaign() const { return campaign_; }
    const HighScores& scores() const { return scores_; }
    const ReplayStore& replays() const { return replays_; }
    const std::optional<std::filesystem::path>& folder() const { return folder_; }

    /// Only what differs between the two is saved, so what a command line asked for is not.
    void change_settings(const Settings& before, const Settings& after);
    void add_clearance(const std::string& level, const LevelRecord& clearance);
    void add_run(GameMode mode, const ScoreEntry& run);
    /// The last part as the last game; and all of them, if the run stands like that in a top ten.
    void add_replays(const ScoreEntry& run, const ReplayParts& parts);

    /// Each is given once.
    std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

private:
    template <class Data, class Merge>
    bool sync(const char* name, bool saves, Merge merge);
    void sync_settings(bool saves);
    void sync_campaign(bool saves);
    void sync_scores(bool saves);
    std::set<std::uint64_t> ranked_runs() const;
    void notify(const std::string& notice);

    std::optional<std::filesystem::path> folder_;
    std::optional<platform::FileLock> running_;
    Settings settings_;
    Settings synced_;  // as it was when it last matched the file
    CampaignProgress campaign_;
    HighScores scores_;
    ReplayStore replays_;
    std::set<std::string> damaged_;  // the files that repair() is to rewrite
    std::vector<std::string> notices_;
    std::set<std::string> given_;
};

}  // namespace toroids
