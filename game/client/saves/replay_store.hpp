// The replays that are kept for a player: of the last game, and of each run in a top ten.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace toroids {

/// Of one run, by the number of each level.
using ReplayParts = std::map<std::size_t, std::string>;

class ReplayStore {
public:
    /// With no folder, nothing is kept.
    explicit ReplayStore(std::optional<std::filesystem::path> folder = {});

    /// Each throws SaveError. Of a run's parts, only the last may have changed.
    void keep_last(std::string_view replay);
    void keep_parts(std::uint64_t run, const ReplayParts& parts);
    void discard(std::uint64_t run);

    std::optional<std::filesystem::path> last() const;
    /// In order.
    std::vector<std::filesystem::path> parts_of(std::uint64_t run) const;

private:
    void keep(const std::string& name, std::string_view replay);

    std::optional<std::filesystem::path> folder_;
    std::set<std::string> names_;
};

}  // namespace toroids
