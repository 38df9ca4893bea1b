// The edits of a level that involve more than one value: placing, moving, duplicating, deleting and
// renaming. Each keeps the rest of the level in step with it. They throw ContentError.
#pragma once

#include "editor/map_items.hpp"
#include "editor/toml/toml_document.hpp"

namespace toroids::editor {

/// Adds an item at `places`, and returns its path. There is only one player, rival or goal, which
/// is moved if it exists. If `model` is not null, the new item takes its type and its other
/// settings.
TomlPath place_item(TomlDocument& toml, const Assets& assets, ItemKind kind, const Polyline& places,
                    const TomlNode* model = nullptr);

/// Several items take their routes and markers with them, and so does one if `takes_links`.
void move_items(TomlDocument& toml, std::span<const MapItem> items, Vec2 by,
                bool takes_links = false);
/// Moves the one place of `item` that is at `path`.
void move_place(TomlDocument& toml, const MapItem& item, const TomlPath& path, Vec2 to);

/// Returns the paths of the copies, which have names of their own.
std::vector<TomlPath> duplicate_tables(TomlDocument& toml, std::span<const TomlPath> paths);

/// Returns items as TOML, for the clipboard.
std::string copy_items(const TomlDocument& toml, std::span<const TomlPath> paths);
/// Adds the items that are in `text`, which may be any part of a level, and returns their paths.
std::vector<TomlPath> paste_items(TomlDocument& toml, const Assets& assets,
                                  const std::string& text);

/// Removes items, or any other values. A place that named a removed beacon gets its coordinates.
void remove_values(TomlDocument& toml, const std::vector<TomlPath>& paths);

/// Changes the `name` of the table at `path`, and every reference to it. Throws ContentError if the
/// name is empty or taken.
void rename(TomlDocument& toml, const TomlPath& path, const std::string& name);

/// Sets a key of a table, or removes it if there is no `value`. Keys that this rules out are
/// removed, and keys that it calls for are added: a raid needs a `target`, and can have no goal.
void change_key(TomlDocument& toml, const Assets& assets, const TomlPath& path,
                const std::optional<TomlNode>& value);

}  // namespace toroids::editor
