// The replay files kept for the player: the last game, and each run that is in a top ten.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace toroids {

/// The replays of one run, keyed by level number.
using RunReplayFiles = std::map<std::size_t, std::string>;

class ReplayStore {
public:
    /// With no folder, nothing is saved.
    explicit ReplayStore(std::optional<std::filesystem::path> folder = {});

    /// save_last() and save_parts() throw SaveError. Only a run's last part can have changed, so
    /// save_parts() skips earlier parts that are already saved.
    void save_last(std::string_view replay);
    void save_parts(std::uint64_t run_id, const RunReplayFiles& parts);
    void discard(std::uint64_t run_id);

    std::optional<std::filesystem::path> last() const;
    /// Returns the run's replay files in level order.
    std::vector<std::filesystem::path> parts_of(std::uint64_t run_id) const;

private:
    void save(const std::string& name, std::string_view replay);

    std::optional<std::filesystem::path> folder_;
    std::set<std::string> names_;
};

}  // namespace toroids
