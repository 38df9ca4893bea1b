#include "client/saves/save_store.hpp"

#include <fmt/ranges.h>

#include <cstdlib>

namespace toroids {

namespace fs = std::filesystem;

namespace {

constexpr const char* settings_file = "settings.toml";
constexpr const char* progress_file = "progress.toml";
constexpr const char* scores_file = "scores.toml";

// Each warning is "file:line:column: cause". The summary gives two in full and only the line
// numbers of the rest, so that the notice fits the screen.
std::string summary_of(const Warnings& dropped) {
    constexpr std::size_t most_listed = 20;
    const auto in_full = std::span(dropped).first(std::min<std::size_t>(dropped.size(), 2));
    std::set<unsigned long> lines;
    for (const std::string& warning : std::span(dropped).subspan(in_full.size()))
        lines.insert(std::strtoul(warning.substr(warning.find(':') + 1).c_str(), nullptr, 10));
    std::string summary = fmt::format("{}.", fmt::join(in_full, ". "));
    if (lines.empty()) return summary;
    const bool has_more = lines.size() > most_listed;
    if (has_more) lines.erase(std::next(lines.begin(), most_listed), lines.end());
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
    if (running_.emplace(*folder_ / "running.lock", false).state() ==
        platform::FileLock::LockState::Taken)
        notify("Another copy of Toroids is running. What each of them saves will be kept.");
    sync_settings(false);
    sync_campaign(false);
    sync_scores(false);
}

void SaveStore::repair() {
    if (damaged_.contains(settings_file)) sync_settings(true);
    if (damaged_.contains(progress_file)) sync_campaign(true);
    if (damaged_.contains(scores_file)) sync_scores(true);
}

// `merge` receives the data read from the file, if any, and returns the data to be written. Returns
// false if there is no folder or the sync failed.
template <class Data, class Merge>
bool SaveStore::sync(const char* name, bool saves, Merge merge) {
    if (!folder_) return false;
    const SavedFile file{*folder_ / name};
    std::error_code ignored;  // The write reports any problem.
    if (saves) fs::create_directories(*folder_, ignored);
    std::string loss;  // Describes dropped data that has not yet been reported.
    try {
        const platform::FileLock lock(*folder_ / "saving.lock", true);
        if (saves && lock.state() == platform::FileLock::LockState::Taken)
            throw SaveError(
                "Another copy of Toroids is stuck in the middle of saving, so this one cannot.");
        std::optional<Data> found;
        const Warnings dropped =
            file.read([&](TableReader& table) { read_fields(table, found.emplace()); });
        const Data merged = merge(found);
        if (!dropped.empty() && !saves) damaged_.insert(name);
        if (!dropped.empty() && saves) {
            loss = fmt::format("Part of {} could not be used. {} ", name, summary_of(dropped));
            notify(fmt::format(
                "Part of {} could not be used. The rest is kept, and the old file is now {}. {}",
                name, file.back_up(), summary_of(dropped)));
            loss.clear();
        }
        if (saves) file.write(text_of(merged));
        return true;
    } catch (const SaveError& error) {
        notify(loss + error.what());
        return false;
    }
}

void SaveStore::sync_settings(bool saves) {
    Settings merged;
    const auto merge = [&](const std::optional<Settings>& found) {
        merged = found.value_or(synced_);
        repeat_changes(synced_, settings_, merged);
        return merged;
    };
    if (sync<Settings>(settings_file, saves, merge)) settings_ = synced_ = merged;
}

void SaveStore::sync_campaign(bool saves) {
    sync<CampaignProgress>(progress_file, saves, [&](const std::optional<CampaignProgress>& found) {
        if (found) campaign_.merge(*found);
        return campaign_;
    });
}

void SaveStore::sync_scores(bool saves) {
    sync<HighScores>(scores_file, saves, [&](const std::optional<HighScores>& found) {
        if (found) scores_.merge(*found);
        return scores_;
    });
}

void SaveStore::change_settings(const Settings& before, const Settings& after) {
    repeat_changes(before, after, settings_);
    sync_settings(true);
}

void SaveStore::add_clearance(const std::string& level, const LevelRecord& clearance) {
    campaign_.add(level, clearance);
    sync_campaign(true);
}

void SaveStore::add_run(GameMode mode, const ScoreEntry& run) {
    const std::set<std::uint64_t> before = ranked_runs();
    scores_.add(mode, run);
    sync_scores(true);
    // Discard replays only for runs that have just dropped out of a table, so that a damaged scores
    // file does not lose the replays too.
    const std::set<std::uint64_t> after = ranked_runs();
    for (const std::uint64_t id : before) {
        if (!after.contains(id)) replays_.discard(id);
    }
}

void SaveStore::add_replays(const ScoreEntry& run, const ReplayParts& parts) try {
    if (!folder_) return;
    const platform::FileLock lock(*folder_ / "saving.lock", true);
    replays_.keep_last(parts.rbegin()->second);
    const auto is_it = [&](const ScoreEntry& entry) {
        return entry.id == run.id && entry.score == run.score;
    };
    for (const std::vector<ScoreEntry>& table : scores_.tables) {
        if (std::ranges::any_of(table, is_it)) replays_.keep_parts(run.id, parts);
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
    if (given_.insert(notice).second) notices_.push_back(notice);
}

}  // namespace toroids
