// A level: what is there at the start, what comes later, and how it ends.
#pragma once

#include <optional>

#include "content/assets.hpp"
#include "content/levels/level_scripting.hpp"
#include "content/levels/objective_def.hpp"
#include "toroids/ai/debug/sink.hpp"

namespace toroids {

struct PlacedSpawn {
    SpawnDef what;
    Placement where;
};

struct PlayerStart {
    Placement where;
    TeamId team{};
    int lives = 3;
};

struct WaveDef {
    struct SpawnGroup {
        SpawnDef what;
        int count = 1;
        Ticks delay;
    };
    std::string name;
    std::vector<SpawnGroup> groups;
    int when_left = 0;  ///< it starts once no more rocks and enemies than this remain
};

/// What is scattered over the arena at the start, in places that the seed picks.
struct ScatterDef {
    std::vector<WaveDef::SpawnGroup> groups;
    float clearance = 380;  ///< from the player's start
    bool renews = false;    ///< whatever is lost is replaced
};

enum class TacticId : std::uint8_t {};

/// One of the things that a level's director can send.
struct DirectorTactic {
    std::vector<WaveDef::SpawnGroup> groups;
    float weight = 1;  ///< how much of the director's pressure it takes up
    int from_wave = 0;
};

/// After its last wave, the level goes round its last `waves` again, larger each time.
struct WaveRepeat {
    int waves = 1;
    float growth = 0.25f;
};

struct LevelDef {
    std::string name;
    std::string hint;
    std::string about;    ///< what it shows, for the gallery
    ai::Layers overlays;  ///< to show that with
    std::string act;      ///< levels of a campaign that share one are listed together
    BackdropId backdrop{};
    Vec2 size{1920, 1080};
    ObjectiveDef objective;
    std::optional<Ticks> time_limit;
    std::optional<ShipTypeId> target;  ///< to raid, or to escort
    int quota = 1;                     ///< of targets, or of relays
    std::vector<std::string> teams;    ///< by TeamId
    std::optional<PlayerStart> player;
    std::vector<PlacedSpawn> placed;
    ScatterDef stock;
    std::vector<WaveDef> waves;
    std::optional<WaveRepeat> repeat;
    DefinitionTable<TacticId, DirectorTactic> tactics;  ///< with any, it has a director
    bool swaps_sides = false;  ///< on even seeds, the ships start half a turn round the centre
    LevelMap chart;
    DefinitionTable<SquadDefId, SquadDef> squads;
    LevelScripting encounters;
    /// False if its goal can never open, or its quota never be met. It is then played to no end.
    bool starts_winnable = true;

    /// Whether `team` is against the player. With no player, every team is.
    bool is_hostile(TeamId team) const { return !player || team != player->team; }
};

/// All that a match runs on: a level, and the assets with that level's overrides applied.
struct GameContent {
    Assets assets;
    LevelDef level;
    SourceFile source;  ///< of the level
    Warnings warnings;  ///< about the level
};

/// Throws ContentError.
GameContent read_level(const TomlNode& root, const Assets& assets);

/// Every type of ship that the level can bring, on any side. (level_ship_types.cpp)
std::vector<ShipTypeId> cast_of(const GameContent& content);

}  // namespace toroids
