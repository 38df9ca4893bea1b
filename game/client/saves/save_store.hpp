// A player's settings, progress, scores, Expeditions and replays, kept in a folder.
//
// Nothing here throws. A failure becomes a notice, the game continues with the data in memory, and
// the next change retries the save. Each save locks the folder, reads the file and merges with it,
// so two running copies of the game do not lose each other's data.
#pragma once

#include <set>

#include "client/saves/player_records.hpp"
#include "client/saves/replay_store.hpp"
#include "client/saves/saved_file.hpp"
#include "client/saves/saved_run.hpp"
#include "client/saves/settings.hpp"
#include "platform/files.hpp"

namespace toroids {

class SaveStore {
public:
    /// Reads the files without changing them. With no folder, nothing is saved.
    explicit SaveStore(std::optional<std::filesystem::path> folder = {});

    /// Backs up each file that had an unreadable value, rewrites it without that value, and adds a
    /// notice of what was dropped. Call this once notices can be shown to the player.
    void repair();

    const Settings& settings() const { return settings_; }
    const CampaignProgress& campaign() const { return campaign_; }
    const HighScores& scores() const { return scores_; }
    const Career& career() const { return career_; }
    /// The Expedition that can be resumed, or null.
    const SavedRun* expedition() const;
    const ReplayStore& replays() const { return replays_; }
    const std::optional<std::filesystem::path>& folder() const { return folder_; }

    /// Saves only the differences between `before` and `after`, so command-line overrides are not
    /// saved.
    void change_settings(const Settings& before, const Settings& after);
    void add_level_record(const std::string& level, const BestLevelResult& record);
    void add_run(HighScoreTable table, const ScoreEntry& run);
    /// Saves the last part as the last game. Also saves all the parts if a top ten has this run
    /// with this score.
    void add_replays(const ScoreEntry& run, const RunReplayFiles& parts);
    /// `change` may only add to the career. Nothing is saved if it changes nothing.
    void change_career(const std::function<void(Career&)>& change);
    /// There is room for one Expedition. Any other that is under way goes into the history as
    /// abandoned, and is copied to run.toml.replaced, with a notice.
    void save_expedition(const SavedRun& saved);

    /// Each distinct notice is returned only once.
    std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

private:
    template <class Data, class Merge>
    bool sync(const char* name, bool should_write, Merge merge);
    void sync_settings(bool should_write);
    void sync_campaign(bool should_write);
    void sync_scores(bool should_write);
    void sync_career(bool should_write);
    void sync_expedition(bool should_write);
    void retire_expedition(const SavedRun& replaced);
    std::set<std::uint64_t> ranked_runs() const;
    void notify(const std::string& notice);

    std::optional<std::filesystem::path> folder_;
    std::optional<platform::FileLock> running_lock_;
    Settings settings_;
    Settings synced_settings_;  // The settings when they last matched the file.
    CampaignProgress campaign_;
    HighScores scores_;
    Career career_;
    SavedRun expedition_;
    ReplayStore replays_;
    std::set<std::string> damaged_files_;  // The files that repair() will rewrite.
    std::vector<std::string> notices_;
    std::set<std::string> seen_notices_;
};

}  // namespace toroids
