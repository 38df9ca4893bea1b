// A level's definition: its starting contents, its later spawns and its end conditions.
#pragma once

#include <optional>

#include "content/assets.hpp"
#include "content/levels/level_scripting.hpp"
#include "content/levels/objective_def.hpp"
#include "toroids/ai/debug/sink.hpp"

namespace toroids {

struct PlacedSpawn {
    SpawnDef def;
    SpawnKinematics placement;
};

struct PlayerStart {
    SpawnKinematics placement;
    TeamId team{};
    int lives = 3;
};

/// What one player starts a level with.
struct Loadout {
    ShipTypeId ship{};
    std::vector<UpgradeId> upgrades;
    std::optional<int> lives;  ///< Overrides PlayerStart::lives.
    int damage = 0;            ///< The hits that the first ship's hull is missing.
    DroneFormation formation{};
};

struct WaveDef {
    struct SpawnGroup {
        SpawnDef def;
        int count = 1;
        Ticks delay;
    };
    std::string name;
    std::vector<SpawnGroup> groups;
    int when_left = 0;  ///< The wave starts once at most this many rocks and enemies remain.
};

/// A level's `[stock]`: spawns scattered over the arena at the start, at seeded random positions.
struct RandomScatterDef {
    std::vector<WaveDef::SpawnGroup> groups;
    float clearance = 380;  ///< The minimum distance from the player's start.
    bool renews = false;    ///< Whether destroyed stock is replaced.
};

enum class TacticId : std::uint8_t {};

/// A set of spawns that the level's director can send as one sortie.
struct DirectorTactic {
    std::vector<WaveDef::SpawnGroup> groups;
    float weight = 1;   ///< How much of the director's pressure budget a sortie uses.
    int from_wave = 0;  ///< The tactic is available once this many waves have started.
};

/// After its last wave, the level repeats its last `waves` waves, larger on each cycle.
struct WaveRepeat {
    int waves = 1;
    float growth = 0.25f;  ///< The fraction that each cycle adds to a wave's size.
};

struct LevelDef {
    std::string name;
    std::string hint;
    std::string about;               ///< A description of what the level shows, for the gallery.
    ai::Layers overlays;             ///< The debug overlays that the gallery turns on.
    std::string technique;           ///< The gallery lists levels with the same technique together.
    std::string act;                 ///< Campaign levels with the same act are listed together.
    std::vector<std::string> needs;  ///< The ids or names of the mods that the level needs.
    BackdropId backdrop{};
    Vec2 size{1920, 1080};
    ObjectiveDef objective;
    std::optional<Ticks> time_limit;
    std::optional<ShipTypeId> target;  ///< The ship type to raid or to escort.
    int quota = 1;                     ///< How many targets or relays win the level.
    std::vector<std::string> teams;    ///< Team names, indexed by TeamId.
    std::optional<PlayerStart> player;
    std::optional<PlayerStart> rival;  ///< The second player's start, in a duel.
    /// The level always has a winner (sim/modes/duel.hpp). This is true of a duel, and of a level
    /// with no player that places ships with pilots' brains on opposing teams.
    bool forces_result = false;
    /// One for each seat. A seat beyond the last gets the last.
    std::vector<Loadout> loadouts;
    int enemy_rank = 0;  ///< Added to the rank of every enemy (sim/modes/director.hpp).
    std::vector<PlacedSpawn> placed;
    RandomScatterDef stock;
    std::vector<WaveDef> waves;
    std::optional<WaveRepeat> repeat;
    /// The level has a director if there are any.
    DefinitionTable<TacticId, DirectorTactic> tactics;
    /// On even seeds, ships start rotated 180 degrees about the centre.
    bool swaps_sides = false;
    LevelMap map;
    DefinitionTable<SquadDefId, SquadDef> squads;
    LevelTriggersAndScripts scripting;
    /// False if the goal can never open or the quota can never be met. Such a level is still
    /// played, and is not lost for being unwinnable.
    bool starts_winnable = true;

    const Loadout& loadout_of(std::size_t seat) const {
        return loadouts[std::min(seat, loadouts.size() - 1)];
    }
    /// Whether two players fight each other. Such a level always has two seats.
    bool is_duel() const { return rival.has_value(); }
    /// The level must have a player. Outside a duel, the seats share one start.
    const PlayerStart& start_of(std::size_t seat) const {
        return rival && seat > 0 ? *rival : *player;
    }
    /// The players' teams are the first in `teams`.
    std::size_t player_team_count() const { return (player ? 1U : 0U) + (rival ? 1U : 0U); }
    /// Whether `team` is against every player. With no player, every team is. Neither side of a
    /// duel is, so nothing that strengthens or weakens enemies favours one of them.
    bool is_hostile(TeamId team) const { return index_of(team) >= player_team_count(); }
};

/// All the content that a match needs: a level, and the assets with its overrides applied.
struct GameContent {
    Assets assets;
    LevelDef level;
    ContentSourceFile source;   ///< The level's file.
    ContentWarnings warnings;   ///< Warnings about the level.
    bool is_generated = false;  ///< The game wrote `source`, so no file holds that text.
};

/// Throws ContentError.
GameContent read_level(const TomlNode& root, const Assets& assets);
/// Returns the level's map, in which `in_play` is all that the player can ever reach. Unlike
/// read_level(), it accepts a level that cannot be finished. Throws ContentError.
LevelMap read_reachable_area(const TomlNode& root, const Assets& assets);
/// Reads a level whose text the game wrote. Throws ContentError.
std::shared_ptr<const GameContent> read_generated_level(const ContentSourceFile& source,
                                                        const Assets& assets);

/// Returns every ship type that the level can spawn, on any team. Defined in level_ship_types.cpp.
std::vector<ShipTypeId> ship_types_in_level(const GameContent& content);
/// Whether the spawn is a hostile squad, or a hostile ship that is not a fixture.
bool is_enemy_spawn(const SpawnDef& def, const GameContent& content);

}  // namespace toroids
