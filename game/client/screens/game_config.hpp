// The levels that the game offers, the settings in use, and what the command line asked for.
#pragma once

#include <functional>
#include <ostream>

#include "client/saves/settings.hpp"
#include "content/levels/level_def.hpp"
#include "expedition/run.hpp"
#include "pilots/pilot_command.hpp"
#include "replay/replay.hpp"
#include "view/overlays.hpp"

namespace toroids {

using SharedLevelContent = std::shared_ptr<const GameContent>;

/// The levels in the user's data folder.
struct UserLevels {
    struct UserLevel {
        std::string name;
        SharedLevelContent level;  ///< Null if the file has an error.
        std::string error;
    };

    std::string folder;
    std::vector<UserLevel> entries;
};

/// The Expedition's hull and arena with which an ordinary level is played. An empty name keeps the
/// level's own.
struct VariantNames {
    std::string hull;
    std::string arena;
};

struct GameConfig {
    /// The Expedition that the command line asks for.
    struct ExpeditionRequest {
        RunSetup setup;
        bool is_daily = false;
        bool resumes = false;  ///< The saved run is played, and `setup` is not used.
    };

    struct CampaignLevel {
        std::string name;  ///< The key under which progress is stored, such as "campaign/01".
        SharedLevelContent level;
    };

    std::vector<CampaignLevel> campaign;
    SharedLevelContent endless;
    /// Reads the trials, which are too many to read at start-up. Throws ContentError.
    std::function<std::vector<SharedLevelContent>()> load_gallery;
    std::vector<SharedLevelContent> gallery;  ///< Empty until the gallery is first opened.
    /// Reads the first `count` of the user's levels from their files.
    std::function<UserLevels(std::size_t count)> load_user_levels;
    /// Reads the Expedition's definitions. Throws ContentError.
    std::function<std::shared_ptr<const ExpeditionDef>()> load_expedition;
    std::optional<ExpeditionRequest> first_expedition;
    VariantNames first_variant;            ///< For `first_level`.
    SharedLevelContent first_level;        ///< The level to start in, or null for the title screen.
    std::shared_ptr<const Replay> replay;  ///< The replay to show at start-up, or null.
    std::optional<std::uint64_t> seed;  ///< The seed of every game. If unset, each gets a new one.
    Random random;                      ///< The source of new seeds and of the ids of runs.
    std::optional<Autopilot> pilot;     ///< What flies the first seat, if a person does not.
    std::optional<Autopilot> partner;   ///< What flies a second seat that is on autopilot.
    ProgramsBySeat programs;            ///< The commands of those two, if they are programs.
    std::string rival;       ///< The name of the brain that the duel's menu has chosen, if it has.
    bool is_edited = false;  ///< The assets or levels differ from those that ship.
    OverlaySwitches overlays;
    Settings settings;
    /// Gives the stream for the event log of a game that is starting, or null.
    std::function<std::ostream*()> next_log;
    /// Gives the stream for an extra copy of the replay of a game that is starting, or null.
    std::function<std::ostream*()> next_recording;

    /// Returns what flies a duel's second seat, unless a second person does.
    Autopilot rival_pilot(const Assets& assets) const {
        const BrainId usual =
            assets.brains.find("casual").value_or(assets.ships[assets.player_ship].brain);
        if (const auto chosen = assets.brains.find(rival)) return *chosen;
        return partner.value_or(usual);
    }

    /// Returns a new seed that is short enough to read out to a friend.
    std::uint64_t random_seed() {
        constexpr std::size_t six_digits = 1000000;
        return random.below(six_digits);
    }
};

}  // namespace toroids
