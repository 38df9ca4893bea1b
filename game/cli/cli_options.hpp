// The parsed command-line options, and the exit statuses.
#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "client/saves/settings.hpp"
#include "content/game_rules.hpp"
#include "toroids/ai/core/names.hpp"
#include "tournament/schedule.hpp"
#include "view/overlays.hpp"

namespace toroids {

enum class ExitStatus : std::uint8_t { Done = 0, Failed = 1, BadUsage = 2 };

class UsageError : public std::runtime_error {
public:
    explicit UsageError(const std::string& message) : std::runtime_error(ai::printable(message)) {}
};

/// The options that only `tournament` has. Its entries, or the files to merge, are
/// CliOptions::files.
struct TournamentOptions {
    std::optional<std::size_t> jobs;
    std::optional<std::filesystem::path> out;
    std::optional<std::size_t> replays;  ///< How many games to record, from the first.
    std::optional<tournament::Shard> shard;
    bool merge = false;
};

/// Which mods to load.
struct ModOptions {
    /// Whether to load those that are on in the user's list. --no-mods clears it.
    bool uses_installed = true;
    std::vector<std::filesystem::path> named;  ///< Each --mod, in the order typed.
};

struct CliOptions {
    enum class Subcommand : std::uint8_t {
        Title,
        Play,
        Edit,
        Sim,
        Check,
        Levels,
        Mods,
        New,
        Plan,
        Replay,
        Sector,
        Tournament
    };

    static constexpr Ticks no_time_limit{INT32_MAX};

    Subcommand subcommand = Subcommand::Title;
    std::string level;
    std::vector<std::string> files;
    std::optional<std::uint64_t> seed;
    std::optional<std::string> pilot;
    std::optional<std::string> partner;
    float pilot_timeout = 10;  ///< In seconds.
    std::optional<std::string> hull;
    std::optional<std::string> arena;
    std::optional<int> rank;
    bool daily = false;
    bool asks_first = false;  ///< Before a new Expedition replaces the saved one.
    OverlaySwitches overlays;
    /// Each pair is a setting and the index of the value that the command line gives it. These
    /// overrides are not saved.
    std::vector<std::pair<const SettingDef*, std::size_t>> setting_overrides;
    std::optional<std::filesystem::path> assets;
    ModOptions mods;
    std::optional<std::filesystem::path> events;
    std::optional<std::filesystem::path> record;
    bool force = false;  ///< An output may replace a file of another kind.
    bool verify = false;
    std::optional<Ticks> duration;
    std::uint64_t runs = 1;
    std::optional<std::filesystem::path> screenshot;
    Vec2 shift;
    std::string facts;  ///< `facts` and `goal` are comma-separated lists.
    std::string goal;
    std::uint32_t budget = 100000;
    TournamentOptions tournament;

    /// Whether LEVEL names the Expedition mode. A file of exactly that name is played as a level.
    bool is_expedition() const {
        std::error_code ignored;
        return ai::same_name(level, "expedition") &&
               !std::filesystem::is_regular_file(level, ignored);
    }

    /// Returns the most game time for one run with no window.
    Ticks sim_duration() const {
        return duration.value_or(is_expedition() ? no_time_limit : Ticks{300 * ticks_per_second});
    }

    Settings applied_to(Settings settings) const {
        for (const auto& [option, value] : setting_overrides) option->set(settings, value);
        if (partner) settings.players = CoopMode::WithAutopilot;
        return settings;
    }
};

/// Throws UsageError if an output is also an input or another output, even with --force.
/// parse_options() checks the paths as typed; call this again once a level's name has been resolved
/// to a file.
void check_output_paths(const CliOptions& options, const std::filesystem::path& level);

/// Returns nothing if it has printed --help or --version. Throws UsageError.
std::optional<CliOptions> parse_options(int argc, const char* const* argv);

}  // namespace toroids
