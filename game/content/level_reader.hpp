// Reads one level. Private to the content layer: level.cpp reads what is placed and the waves,
// objective_reader.cpp the objective, squad_reader.cpp the squads, encounter_reader.cpp the
// triggers and scripts. level_checks.cpp refuses a level that cannot be played, and level_lint.cpp
// warns of mistakes in one that can.
#pragma once

#include "content/level.hpp"
#include "content/machine_reader.hpp"

namespace toroids {

/// A place that a file gave, kept so that it can be checked once the whole level is known.
struct Landmark {
    enum class Kind : std::uint8_t { Other, Start, Goal, Threat };

    const Node* node = nullptr;
    Point at;
    Kind kind = Kind::Other;
};

/// A level as far as it has been read, and the parts that several of its tables have in common.
struct LevelDraft {
    const Assets& assets;
    Level& level;
    std::vector<Landmark> landmarks;
    std::vector<const Node*> team_mentions;

    Vec2 place(const Node& node, Landmark::Kind kind = Landmark::Kind::Other);
    /// The table's `at`, `velocity` and, for a ship, `heading`.
    Placement placement(Table& table, Landmark::Kind kind, bool has_heading);
    /// The table's `team`, which is added to the level's if it is new.
    TeamId team(Table& table, std::string fallback);
    std::optional<ItineraryId> route(Table& table);
    ShipTypeId enemy_type(const Node& name) const;
    /// A ship of the type that `name` gives, with the table's `team`, `route` and `brain`.
    ShipOrder ship(Table& table, const Node& name);
    /// Whether it is something that the player may have to destroy.
    Landmark::Kind kind_of(const Order& order) const;
};

void read_objective(Table& file, LevelDraft& draft);
/// Refuses one that the level gives no way to meet.
void check_objective(const Node& root, const Content& content);

void read_squad(Table& table, LevelDraft& draft);
/// Refuses a type of ship that could not hold a slot.
void require_squad_ship(const Node& name, const Assets& assets, std::optional<BrainId> brain = {});

void read_encounters(Table& file, LevelDraft& draft);

/// Refuses a trigger, script or squad that can never come into play.
void check_possibilities(const Node& root, const Content& content);
/// Fills in Chart::in_play, and refuses a landmark that is in a wall or out of reach.
void check_reachability(const Node& root, Content& content, std::span<const Landmark> landmarks);

/// Warns of likely mistakes, and fills in Level::starts_winnable.
void lint_level(const Node& root, Content& content, std::span<const Node* const> team_mentions);

}  // namespace toroids
