#include "client/saves/replay_store.hpp"

#include <fmt/format.h>

#include "client/saves/saved_file.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

constexpr const char* last_replay_name = "last.replay";

std::string prefix_of(std::uint64_t run_id) { return fmt::format("score-{:016x}-", run_id); }

}  // namespace

ReplayStore::ReplayStore(std::optional<fs::path> folder) : folder_(std::move(folder)) {
    if (!folder_) return;
    std::error_code ignored;
    for (fs::directory_iterator entry(*folder_, ignored); entry != fs::end(entry);
         entry.increment(ignored)) {
        if (entry->path().extension() == ".replay")
            names_.insert(entry->path().filename().string());
    }
}

void ReplayStore::save(const std::string& name, std::string_view replay) {
    if (!folder_) return;
    std::error_code ignored;  // replace_file() reports any problem.
    fs::create_directories(*folder_, ignored);
    replace_file(*folder_ / name, replay);
    names_.insert(name);
}

void ReplayStore::save_last(std::string_view replay) { save(last_replay_name, replay); }

void ReplayStore::save_parts(std::uint64_t run_id, const RunReplayFiles& parts) {
    for (const auto& [level, replay] : parts) {
        const std::string name = fmt::format("{}{:02}.replay", prefix_of(run_id), level);
        if (!names_.contains(name) || level == parts.rbegin()->first) save(name, replay);
    }
}

void ReplayStore::discard(std::uint64_t run_id) {
    for (const fs::path& file : parts_of(run_id)) {
        std::error_code ignored;
        fs::remove(file, ignored);
        names_.erase(file.filename().string());
    }
}

std::optional<fs::path> ReplayStore::last() const {
    return names_.contains(last_replay_name) ? std::optional(*folder_ / last_replay_name)
                                             : std::nullopt;
}

std::vector<fs::path> ReplayStore::parts_of(std::uint64_t run_id) const {
    const std::string prefix = prefix_of(run_id);
    std::vector<fs::path> parts;
    for (const std::string& name : names_) {
        if (name.starts_with(prefix)) parts.push_back(*folder_ / name);
    }
    return parts;
}

}  // namespace toroids
