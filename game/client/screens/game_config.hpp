// What the game has to offer, and what its command line asked for.
#pragma once

#include <functional>
#include <ostream>

#include "client/saves/settings.hpp"
#include "content/levels/level_def.hpp"
#include "replay/replay.hpp"
#include "view/overlays.hpp"

namespace toroids {

using LevelRef = std::shared_ptr<const GameContent>;

/// The levels in the user's data folder.
struct UserLevels {
    struct UserLevel {
        std::string name;
        LevelRef level;  ///< null if it has a fault
        std::string fault;
    };

    std::string folder;
    std::vector<UserLevel> entries;
};

struct GameConfig {
    struct CampaignLevel {
        std::string name;  ///< as progress is stored: "campaign/01"
        LevelRef level;
    };

    std::vector<CampaignLevel> campaign;
    LevelRef endless;
    /// There are many trials, so they wait until they are wanted. It throws ContentError.
    std::function<std::vector<LevelRef>()> load_gallery;
    std::vector<LevelRef> gallery;
    /// The first `count`, as the files now stand.
    std::function<UserLevels(std::size_t count)> load_own;
    UserLevels own;
    LevelRef first;                        ///< to go straight into, or null for the title screen
    std::shared_ptr<const Replay> replay;  ///< likewise
    std::optional<std::uint64_t> seed;     ///< of every game; otherwise each has a new one
    Random luck;                           ///< for those, and for the ids of runs
    std::optional<BrainId> pilot;
    std::optional<BrainId> partner;  ///< for a second seat that is on autopilot
    bool is_edited = false;          ///< its assets or levels are not those that ship
    OverlaySwitches overlays;
    Settings settings;
    // Each is called as a game begins, and may give null.
    std::function<std::ostream*()> next_log;
    std::function<std::ostream*()> next_recording;  ///< where its replay is to go as well
};

}  // namespace toroids
