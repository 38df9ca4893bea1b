// Finds what the pointer is on, and turns the drag of a handle into an edit.
#pragma once

#include "editor/map_items.hpp"
#include "editor/toml/toml_document.hpp"

namespace toroids::editor {

/// A point of an item that can be dragged.
struct MapHandle {
    enum class Role : std::uint8_t { Place, Radius, Width, Corner, Heading, Velocity };

    Role role{};
    Vec2 at;
    /// What the handle is measured from: the item's centre, or the opposite corner of a hulk.
    Vec2 pivot;
    TomlPath path;  ///< The value that the handle changes.
};

/// An item that is not selected has handles only for its route and its markers.
std::vector<MapHandle> handles_of(const MapItem& item, bool is_selected);

/// Moves `handle` of `item` to `to`. Sizes are rounded to `grid`.
void drag_handle(TomlDocument& toml, const MapItem& item, const MapHandle& handle, Vec2 to,
                 float grid);

/// Returns the uppermost item that is within `reach` of `at`, or null. Only the rim of a circle or
/// a hulk counts.
const MapItem* item_at(std::span<const MapItem> items, const ArenaPlane& plane, Vec2 at,
                       float reach);
/// Returns the uppermost circle or hulk that has `at` inside it, or null.
const MapItem* area_at(std::span<const MapItem> items, const ArenaPlane& plane, Vec2 at);
/// Whether an image of the item has all its places inside `box`.
bool is_inside(const MapItem& item, const ArenaPlane& plane, ai::Box box);

}  // namespace toroids::editor
