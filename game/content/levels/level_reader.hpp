// Reads one level. Private to the content layer: level_def.cpp reads what is placed and the waves,
// objective_reader.cpp the objective, squad_reader.cpp the squads, level_scripting_reader.cpp the
// triggers and scripts. level_checks.cpp refuses a level that cannot be played, and level_lint.cpp
// warns of mistakes in one that can.
#pragma once

#include "content/brains/state_machine_reader.hpp"
#include "content/levels/level_def.hpp"

namespace toroids {

/// A place that a file gave, kept so that it can be checked once the whole level is known.
struct CheckedPlace {
    enum class Kind : std::uint8_t { Other, Start, Goal, Threat };

    const TomlNode* node = nullptr;
    Point at;
    Kind kind = Kind::Other;
};

/// A level as far as it has been read, and the parts that several of its tables have in common.
struct LevelDraft {
    const Assets& assets;
    LevelDef& level;
    std::vector<CheckedPlace> landmarks;
    std::vector<const TomlNode*> team_mentions;

    Vec2 place(const TomlNode& node, CheckedPlace::Kind kind = CheckedPlace::Kind::Other);
    /// The table's `at`, `velocity` and, for a ship, `heading`.
    Placement placement(TableReader& table, CheckedPlace::Kind kind, bool has_heading);
    /// The table's `team`, which is added to the level's if it is new.
    TeamId team(TableReader& table, std::string fallback);
    std::optional<PatrolRouteId> route(TableReader& table);
    ShipTypeId enemy_type(const TomlNode& name) const;
    /// A ship of the type that `name` gives, with the table's `team`, `route` and `brain`.
    ShipSpawn ship(TableReader& table, const TomlNode& name);
    /// Whether it is something that the player may have to destroy.
    CheckedPlace::Kind kind_of(const SpawnDef& order) const;
};

void read_objective(TableReader& file, LevelDraft& draft);
/// Refuses one that the level gives no way to meet.
void check_objective(const TomlNode& root, const GameContent& content);

void read_squad(TableReader& table, LevelDraft& draft);
/// Refuses a type of ship that could not hold a slot.
void require_squad_ship(const TomlNode& name, const Assets& assets,
                        std::optional<BrainId> brain = {});

void read_encounters(TableReader& file, LevelDraft& draft);

/// Refuses a trigger, script or squad that can never come into play.
void check_possibilities(const TomlNode& root, const GameContent& content);
/// Fills in Chart::in_play, and refuses a landmark that is in a wall or out of reach.
void check_reachability(const TomlNode& root, GameContent& content,
                        std::span<const CheckedPlace> landmarks);

/// Warns of likely mistakes, and fills in Level::starts_winnable.
void lint_level(const TomlNode& root, GameContent& content,
                std::span<const TomlNode* const> team_mentions);

}  // namespace toroids
