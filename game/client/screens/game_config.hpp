// The levels that the game offers, the settings in use, and what the command line asked for.
#pragma once

#include <functional>
#include <ostream>

#include "client/saves/settings.hpp"
#include "client/screens/editor/editor_library.hpp"
#include "content/levels/level_def.hpp"
#include "content/mods/known_mod.hpp"
#include "expedition/run.hpp"
#include "pilots/pilot_command.hpp"
#include "replay/replay.hpp"
#include "view/overlays.hpp"

namespace toroids {

using SharedLevelContent = std::shared_ptr<const GameContent>;

/// A level that a menu lists, whether or not it can be played.
struct ListedLevel {
    std::string name;  ///< Such as "campaign/01" or "owl/roost". Progress is stored under it.
    SharedLevelContent level;  ///< Null if the file has an error.
    std::string error;
    std::vector<std::string> missing_mods;  ///< Those that it needs, and that are not in use.
};

/// The levels in one folder, which is the user's or a mod's.
struct LevelList {
    std::string folder;
    std::vector<ListedLevel> entries;
};

/// Reads the first `count` levels of a list from their files.
using LevelListLoader = std::function<LevelList(std::size_t count)>;

/// The levels of a mod that is in use.
struct ModLevels {
    ModDef mod;
    std::vector<ListedLevel> campaign;
    std::size_t other_count = 0;
    LevelListLoader load_others;
};

/// The mods that the game has found.
struct ModsConfig {
    std::vector<KnownMod> known;    ///< In stack order.
    std::vector<ModLevels> levels;  ///< An entry for each mod in use that has levels.
    std::string folder;             ///< Where the user installs mods.
    /// Saves which mods are on, and their order. Throws std::runtime_error. It is empty if the
    /// command line has left the user's mods out.
    std::function<void(std::span<const ModSwitch>)> save_list;

    /// Returns null if that mod is not in use, or has no levels.
    const ModLevels* levels_of(std::string_view id) const {
        const auto found =
            std::ranges::find_if(levels, [&](const ModLevels& each) { return each.mod.id == id; });
        return found != levels.end() ? &*found : nullptr;
    }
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
        bool resumes = false;     ///< The saved run is played, and `setup` is not used.
        bool asks_first = false;  ///< A saved run is replaced only if the player agrees.
    };

    std::vector<ListedLevel> campaign;  ///< None of them has an error.
    SharedLevelContent endless;
    /// Reads the trials, which are too many to read at start-up. Throws ContentError.
    std::function<std::vector<SharedLevelContent>()> load_gallery;
    std::vector<SharedLevelContent> gallery;  ///< Empty until the gallery is first opened.
    LevelListLoader load_user_levels;
    ModsConfig mods;
    /// Reads all the content again, with the mods as they now are. Throws std::runtime_error.
    std::function<GameConfig()> reread;
    /// Reads the Expedition's definitions. Throws ContentError.
    std::function<std::shared_ptr<const ExpeditionDef>()> load_expedition;
    std::function<EditorLibrary()> load_editor_library;
    /// The level to start in the editor with. With an empty name, it is a new level.
    std::optional<LevelToEdit> first_edit;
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
