// The names that a key can take, the keys that refer to a name, and the values of new keys.
#pragma once

#include <set>

#include "content/assets.hpp"
#include "editor/level_schema.hpp"

namespace toroids::editor {

/// `root` is the level's file. A set that the level defines needs no `assets`.
std::vector<std::string> names_in_level(NameSet set, const TomlNode& root);
std::vector<std::string> valid_names(NameSet set, const TomlNode& root, const Assets& assets);
/// The same for `field` of `table`. An order is left out if the table's squad would ignore it.
std::vector<std::string> valid_names(const FieldDef& field, const TomlNode& table,
                                     const TomlNode& root, const Assets& assets);

bool is_name_taken(NameSet set, const TomlNode& root, const std::string& name);

/// Gives out names that neither the level nor an earlier call has taken.
class NameAllocator {
public:
    NameAllocator(NameSet set, const TomlNode& root);

    /// Returns `wanted` if it is free, or else a name such as "wanted 2".
    std::string allocate(const std::string& wanted);

private:
    std::set<std::string> taken_;  // In lower case.
};

/// Returns the path of every value that refers to `name`.
std::vector<TomlPath> references_to(NameSet set, const TomlNode& root, const std::string& name);

/// Makes valid values for keys and tables that are being added to a level.
struct ValueMaker {
    const TomlNode& root;
    const Assets& assets;
    Vec2 at;  ///< The value of a new place.

    /// These return nothing if the level lacks a name that they need, such as a door's. For a list
    /// of tables, the value is one element.
    std::optional<TomlNode> value_for(const FieldDef& field) const;
    /// The table has only its required keys.
    std::optional<TomlNode> table_for(const TableDef& def) const;
};

}  // namespace toroids::editor
