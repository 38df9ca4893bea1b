// Describes the tables of a level file: each key's type, range, default and meaning. The editor's
// forms are built from this, so a new key of a level needs one row in level_tables.cpp.
//
// content/levels/ remains the authority on what is valid. A test compares the two.
#pragma once

#include <functional>

#include "content/levels/objective_def.hpp"
#include "editor/toml/toml_path.hpp"
#include "editor/toml/toml_values.hpp"

namespace toroids::editor {

/// The sets of names that a key can take (valid_names.hpp).
enum class NameSet : std::uint8_t {
    None,
    // Names that the level defines.
    Beacons,
    Squads,
    Doors,
    Triggers,
    Scripts,  ///< Includes the triggers, each of which has a script.
    Tactics,
    Flags,
    Facts,  ///< The flags, and the numbers that the game keeps.
    Teams,
    // Names from the assets.
    ShipTypes,  ///< Leaves out the players' hulls.
    SquadShipTypes,
    PlayerHulls,
    Brains,
    Doctrines,
    Formations,
    Playbooks,
    Rulebooks,
    Upgrades,
    Backdrops,
    Mods,
    // Names that the game fixes.
    Objectives,
    Wraps,
    Overlays,
    Pickups,
    Orders,
    Movements,
    Chokepoints,
    Searches,
    Followings,
    Policies,
    DroneFormations,
};

enum class FieldKind : std::uint8_t {
    Text,       ///< Any text. The field's names, if it has any, are suggestions.
    Condition,  ///< Text that tests the level's facts.
    OwnName,    ///< The name by which other keys refer to this table.
    Name,
    Names,
    Number,
    Integer,
    Boolean,
    Pair,
    Place,  ///< A pair, or the name of a beacon.
    Places,
    ShipCounts,
    Table,
    Tables,
    Steps,
};

enum class Presence : std::uint8_t {
    Required,
    Defaulted,  ///< A missing key has the value `initial`.
    Optional,   ///< A missing key has a meaning that no value has.
};

struct TableDef;

struct FieldDef {
    std::string_view key;
    FieldKind kind{};
    Presence presence{};
    /// The value that a new key gets, as TOML. If this is empty, one is made from the level.
    std::string_view initial;
    std::string_view help;
    /// The limits of a number, of the length of text, or of the length of a list.
    FloatRange range;
    NameSet names = NameSet::None;
    const TableDef* table = nullptr;
    /// How a form shows a number, with its unit.
    const char* format = kind == FieldKind::Integer ? "%.0f" : "%g";
    bool is_rare = false;  ///< A form shows the key only if the table has it.
    /// Whether the key is allowed, given the rest of its table. Null means always.
    bool (*condition)(const TomlNode& table) = nullptr;

    /// Whether the value has a row for each of its parts. Two names fit on one row.
    bool is_list() const {
        return (kind == FieldKind::Names && range.high > 2) || kind == FieldKind::Places ||
               kind == FieldKind::ShipCounts;
    }
    bool holds_tables() const { return kind >= FieldKind::Table; }
    bool applies_to(const TomlNode& owner) const {
        return condition == nullptr || condition(owner);
    }
};

struct TableDef {
    std::vector<FieldDef> fields;

    /// Returns null if the table has no such key.
    const FieldDef* find(std::string_view key) const;
    /// Returns the key's value in `table`, or else its initial value. The key must be a number.
    float number(const TomlNode& table, std::string_view key) const;
    /// The same, for a pair.
    Vec2 pair(const TomlNode& table, std::string_view key) const;
};

/// The whole file.
const TableDef& level_table();
/// One table for each kind of script step. Its first field is the key that names the kind.
std::span<const TableDef> step_tables();
/// Returns the definition of a table that is, or is in, the value of `field`.
const TableDef& table_of(const FieldDef& field, const TomlNode& table);
/// Returns the definition of the table at `path`, which must be a table that the schema has.
const TableDef& table_at(const TomlNode& root, const TomlPath& path);

/// Returns the level's objective, or the default if it names none that exists.
const ObjectiveDef& objective_of(const TomlNode& root);

using FieldVisitor = std::function<void(const FieldDef&, const TomlPath&, const TomlNode& value)>;

/// Visits each key of `table`, and of the tables inside it, that the schema has.
void for_each_field(const TableDef& def, const TomlNode& table, const TomlPath& path,
                    const FieldVisitor& visit);

}  // namespace toroids::editor
