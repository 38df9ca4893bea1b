#include "client/saves/save_store.hpp"

#include <fmt/ranges.h>

#include <cstdlib>

#include "platform/capabilities.hpp"

namespace toroids {

namespace fs = std::filesystem;

namespace {

constexpr const char* settings_file = "settings.toml";
constexpr const char* progress_file = "progress.toml";
constexpr const char* scores_file = "scores.toml";
constexpr const char* career_file = "career.toml";
constexpr const char* run_file = "run.toml";
// Format 2 has the same keys as format 1, but up to twenty runs in a table. A game that reads only
// format 1 would drop ten of them, so it must leave the file alone.
constexpr int scores_format = 2;

// Each warning is "file:line:column: cause". The summary gives two in full and only the line
// numbers of the rest, so that the notice fits the screen.
std::string summarise_warnings(const ContentWarnings& dropped) {
    constexpr std::size_t max_listed = 20;
    const auto in_full = std::span(dropped).first(std::min<std::size_t>(dropped.size(), 2));
    std::set<unsigned long> lines;
    for (const std::string& warning : std::span(dropped).subspan(in_full.size()))
        lines.insert(std::strtoul(warning.substr(warning.find(':') + 1).c_str(), nullptr, 10));
    std::string summary = fmt::format("{}.", fmt::join(in_full, ". "));
    if (lines.empty()) return summary;
    const bool has_more = lines.size() > max_listed;
    if (has_more) lines.erase(std::next(lines.begin(), max_listed), lines.end());
    return fmt::format("{} Other lines: {}{}.", summary, fmt::join(lines, ", "),
                       has_more ? " and more" : "");
}

}  // namespace

SaveStore::SaveStore(std::optional<fs::path> folder) : folder_(std::move(folder)) {
    if (!folder_) return;
    replays_ = ReplayStore(*folder_ / "replays");
    std::error_code error;
    fs::create_directories(*folder_, error);
    if (!error) error = platform::check_writable(*folder_);
    if (error)
        notify(fmt::format("Nothing can be saved in {} ({}).", folder_->string(), error.message()));
    // In a browser, several tabs or frames at once are usual.
    if (platform::has_shared_files() &&
        running_lock_.emplace(*folder_ / "running.lock", false).state() ==
            platform::FileLock::LockState::HeldByOther)
        notify("Another copy of Toroids is running. What each of them saves will be kept.");
    sync_settings(false);
    sync_campaign(false);
    sync_scores(false);
    sync_career(false);
    sync_expedition(false);
}

void SaveStore::repair() {
    if (damaged_files_.contains(settings_file)) sync_settings(true);
    if (damaged_files_.contains(progress_file)) sync_campaign(true);
    if (damaged_files_.contains(scores_file)) sync_scores(true);
    if (damaged_files_.contains(career_file)) sync_career(true);
    if (damaged_files_.contains(run_file)) sync_expedition(true);
}

// `merge` receives the data read from the file, if any, and returns the data to be written. Returns
// false if there is no folder or the sync failed.
template <class Data, class Merge>
bool SaveStore::sync(const char* name, bool should_write, Merge merge) {
    if (!folder_) return false;
    const SavedFile file{*folder_ / name, std::is_same_v<Data, HighScores> ? scores_format : 1};
    std::error_code ignored;  // The write reports any problem.
    if (should_write) fs::create_directories(*folder_, ignored);
    std::string pending_notice;  // Describes dropped data that has not yet been reported.
    try {
        const platform::FileLock lock(*folder_ / "saving.lock", true);
        if (should_write && lock.state() == platform::FileLock::LockState::HeldByOther)
            throw SaveError(
                "Another copy of Toroids is stuck in the middle of saving, so this one cannot.");
        std::optional<Data> found;
        const ContentWarnings dropped =
            file.read([&](TableReader& table) { read_fields(table, found.emplace()); });
        const Data merged = merge(found);
        if (!dropped.empty() && !should_write) damaged_files_.insert(name);
        if (!dropped.empty() && should_write) {
            pending_notice =
                fmt::format("Part of {} could not be used. {} ", name, summarise_warnings(dropped));
            notify(fmt::format(
                "Part of {} could not be used. The rest is kept, and the old file is now {}. {}",
                name, file.back_up(), summarise_warnings(dropped)));
            pending_notice.clear();
        }
        if (should_write) file.write(to_toml_text(merged));
        return true;
    } catch (const SaveError& error) {
        notify(pending_notice + error.what());
        return false;
    }
}

void SaveStore::sync_settings(bool should_write) {
    Settings merged;
    const auto merge = [&](const std::optional<Settings>& found) {
        merged = found.value_or(synced_settings_);
        apply_changes(synced_settings_, settings_, merged);
        return merged;
    };
    if (sync<Settings>(settings_file, should_write, merge)) settings_ = synced_settings_ = merged;
}

void SaveStore::sync_campaign(bool should_write) {
    sync<CampaignProgress>(progress_file, should_write,
                           [&](const std::optional<CampaignProgress>& found) {
                               if (found) campaign_.merge(*found);
                               return campaign_;
                           });
}

void SaveStore::sync_scores(bool should_write) {
    sync<HighScores>(scores_file, should_write, [&](const std::optional<HighScores>& found) {
        if (found) scores_.merge(*found);
        return scores_;
    });
}

void SaveStore::sync_career(bool should_write) {
    sync<Career>(career_file, should_write, [&](const std::optional<Career>& found) {
        if (found) career_.merge(*found);
        return career_;
    });
}

void SaveStore::sync_expedition(bool should_write) {
    sync<SavedRun>(run_file, should_write, [&](const std::optional<SavedRun>& found) {
        if (found) expedition_ = *found;
        return expedition_;
    });
}

// The career is saved first when a run ends, so after a crash only it may know of the end.
const SavedRun* SaveStore::expedition() const {
    return expedition_.is_under_way() && !career_.has_finished(expedition_.id) ? &expedition_
                                                                               : nullptr;
}

void SaveStore::change_career(const std::function<void(Career&)>& change) {
    const Career before = career_;
    change(career_);
    if (career_ != before) sync_career(true);
}

void SaveStore::save_expedition(const SavedRun& saved) {
    const auto is_replaced = [&](const SavedRun& other) {
        return other.is_under_way() && other.id != saved.id;
    };
    // Another copy of the game may have saved a run of its own.
    const SavedRun known = expedition_;
    sync_expedition(false);
    if (is_replaced(known) && known.id != expedition_.id) retire_expedition(known);
    if (is_replaced(expedition_)) retire_expedition(expedition_);
    expedition_ = saved;
    sync<SavedRun>(run_file, true, [&](const std::optional<SavedRun>& /*found*/) { return saved; });
}

void SaveStore::retire_expedition(const SavedRun& replaced) try {
    change_career([&](Career& career) { career.add_run(replaced.record()); });
    // In a browser, the player has been asked, and could not reach a copy.
    if (!folder_ || !platform::has_shared_files()) return;
    // A run that an autopilot has flown never takes the place of the copy of another run.
    const std::filesystem::path copy = *folder_ / "run.toml.replaced";
    std::error_code ignored;
    const bool is_copied = !replaced.marks.autopilot || !std::filesystem::exists(copy, ignored);
    if (is_copied) SavedFile{copy}.write(to_toml_text(replaced));
    notify(is_copied ? "This run has replaced the saved one, which is kept as run.toml.replaced."
                     : "This run has replaced the saved one, which the autopilot had flown.");
} catch (const SaveError& error) {
    notify(error.what());
}

void SaveStore::change_settings(const Settings& before, const Settings& after) {
    apply_changes(before, after, settings_);
    sync_settings(true);
}

void SaveStore::add_level_record(const std::string& level, const BestLevelResult& record) {
    campaign_.add(level, record);
    sync_campaign(true);
}

void SaveStore::add_run(HighScoreTable table, const ScoreEntry& run) {
    const std::set<std::uint64_t> before = ranked_runs();
    scores_.add(table, run);
    sync_scores(true);
    // Discard replays only for runs that have just dropped out of a table, so that a damaged scores
    // file does not lose the replays too.
    const std::set<std::uint64_t> after = ranked_runs();
    for (const std::uint64_t id : before) {
        if (!after.contains(id)) replays_.discard(id);
    }
}

void SaveStore::add_replays(const ScoreEntry& run, const RunReplayFiles& parts) try {
    if (!folder_) return;
    const platform::FileLock lock(*folder_ / "saving.lock", true);
    replays_.save_last(parts.rbegin()->second);
    const auto is_same_run = [&](const ScoreEntry& entry) {
        return entry.id == run.id && entry.score == run.score;
    };
    for (const std::vector<ScoreEntry>& table : scores_.tables) {
        if (std::ranges::any_of(table, is_same_run)) replays_.save_parts(run.id, parts);
    }
} catch (const SaveError& error) {
    notify(error.what());
}

std::set<std::uint64_t> SaveStore::ranked_runs() const {
    std::set<std::uint64_t> ids;
    for (const std::vector<ScoreEntry>& table : scores_.tables) {
        for (const ScoreEntry& run : table) ids.insert(run.id);
    }
    return ids;
}

void SaveStore::notify(const std::string& notice) {
    if (seen_notices_.insert(notice).second) notices_.push_back(notice);
}

}  // namespace toroids
