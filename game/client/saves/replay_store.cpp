#include "client/saves/replay_store.hpp"

#include <fmt/format.h>

#include "client/saves/saved_file.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

constexpr const char* last_name = "last.replay";

std::string prefix_of(std::uint64_t run) { return fmt::format("score-{:016x}-", run); }

}  // namespace

ReplayStore::ReplayStore(std::optional<fs::path> folder) : folder_(std::move(folder)) {
    if (!folder_) return;
    std::error_code none_yet;
    for (fs::directory_iterator entry(*folder_, none_yet); entry != fs::end(entry);
         entry.increment(none_yet)) {
        if (entry->path().extension() == ".replay") names_.insert(entry->path().filename());
    }
}

void ReplayStore::keep(const std::string& name, std::string_view replay) {
    if (!folder_) return;
    std::error_code ignored;  // replace_file() reports any problem.
    fs::create_directories(*folder_, ignored);
    replace_file(*folder_ / name, replay);
    names_.insert(name);
}

void ReplayStore::keep_last(std::string_view replay) { keep(last_name, replay); }

void ReplayStore::keep_parts(std::uint64_t run, const ReplayParts& parts) {
    for (const auto& [level, replay] : parts) {
        const std::string name = fmt::format("{}{:02}.replay", prefix_of(run), level);
        if (!names_.contains(name) || level == parts.rbegin()->first) keep(name, replay);
    }
}

void ReplayStore::discard(std::uint64_t run) {
    for (const fs::path& file : parts_of(run)) {
        std::error_code it_can_stay;
        fs::remove(file, it_can_stay);
        names_.erase(file.filename());
    }
}

std::optional<fs::path> ReplayStore::last() const {
    return names_.contains(last_name) ? std::optional(*folder_ / last_name) : std::nullopt;
}

std::vector<fs::path> ReplayStore::parts_of(std::uint64_t run) const {
    const std::string prefix = prefix_of(run);
    std::vector<fs::path> parts;
    for (const std::string& name : names_) {
        if (name.starts_with(prefix)) parts.push_back(*folder_ / name);
    }
    return parts;
}

}  // namespace toroids
