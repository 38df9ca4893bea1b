// Declarations shared by the files that read a level, private to the content layer. level_def.cpp
// reads the placed spawns and the waves, objective_reader.cpp the objective, squad_reader.cpp the
// squads, and level_scripting_reader.cpp the triggers and scripts. level_checks.cpp rejects an
// unplayable level, and level_lint.cpp warns about mistakes in a playable one.
#pragma once

#include "content/brains/logic_readers.hpp"
#include "content/levels/level_def.hpp"

namespace toroids {

/// A position from the level file, kept so that it can be checked once the whole level is read.
struct PlaceToValidate {
    enum class Kind : std::uint8_t { Other, Start, Goal, Threat };

    const TomlNode* node = nullptr;
    Point at;
    Kind kind = Kind::Other;
};

/// A partly read level, with readers for the keys that several of its tables share.
struct LevelBeingRead {
    const Assets& assets;
    LevelDef& level;
    std::vector<PlaceToValidate> checked_places;
    std::vector<const TomlNode*> team_nodes;

    /// Reads a position, and records it in `checked_places`.
    Vec2 read_checked_position(const TomlNode& node,
                               PlaceToValidate::Kind kind = PlaceToValidate::Kind::Other);
    /// Reads the table's `at`, `velocity` and, if `has_heading`, `heading`.
    SpawnKinematics read_placement(TableReader& table, PlaceToValidate::Kind kind,
                                   bool has_heading);
    /// Reads the table's `team`, and adds it to the level's teams if it is new.
    TeamId read_team(TableReader& table, std::string fallback);
    std::optional<PatrolRouteId> read_route(TableReader& table);
    /// Resolves the name of a ship type, and rejects the player's type.
    ShipTypeId read_npc_type(const TomlNode& name) const;
    /// Reads a spawn of the ship type `name`, with the table's `team`, `route` and `brain`.
    ShipSpawn read_ship_spawn(TableReader& table, const TomlNode& name);
    /// Returns Threat if the player may have to destroy what is spawned, and Other if not.
    PlaceToValidate::Kind place_kind_of(const SpawnDef& def) const;
};

void read_objective(TableReader& file, LevelBeingRead& draft);
/// Rejects an objective that the level gives no way to meet.
void check_objective(const TomlNode& root, const GameContent& content);

void read_squad(TableReader& table, LevelBeingRead& draft);
/// Rejects a ship type that could not hold a formation slot.
void require_squad_ship(const TomlNode& name, const Assets& assets,
                        std::optional<BrainId> brain = {});

void read_level_scripting(TableReader& file, LevelBeingRead& draft);

/// Rejects a trigger, script or squad that can never come into play.
void check_unused_content(const TomlNode& root, const GameContent& content);
/// Returns the map with every door open that the player can open, and every panel broken. Its
/// `in_play` is empty if the level has no tiles, or no player that fits at the start.
LevelMap reachable_area(const GameContent& content);
/// Fills in LevelMap::in_play, and rejects a position that is inside a wall or unreachable.
void check_places_reachable(const TomlNode& root, GameContent& content,
                            std::span<const PlaceToValidate> checked_places);

/// Warns about likely mistakes, and fills in LevelDef::starts_winnable.
void lint_level(const TomlNode& root, GameContent& content,
                std::span<const TomlNode* const> team_nodes);

}  // namespace toroids
