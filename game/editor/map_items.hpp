// The things in a level that can be selected, with their shapes on the map. They are read from the
// TOML and not from a LevelDef, so that a level with errors is still drawn.
#pragma once

#include "content/assets.hpp"
#include "editor/arena_plane.hpp"
#include "editor/level_schema.hpp"

namespace toroids::editor {

/// In the order in which they are drawn. A click picks the last that it hits.
enum class ItemKind : std::uint8_t {
    Nebula,
    Current,
    Zone,
    Goal,
    Hulk,
    Wall,
    Tripwire,
    Gate,
    Door,
    Beacon,
    Rock,
    Pickup,
    Squad,
    Ship,
    Rival,
    Player,
    Trigger,  ///< A trigger that has no place.
    Script,
};

enum class ItemShape : std::uint8_t {
    None,
    Spot,    ///< One place, and a size that the file does not set.
    Circle,  ///< One place and a `radius`.
    Box,     ///< One place, a `size` and a `heading`.
    Line,    ///< Two or more places.
    Gap,     ///< One place on a wall, and a `width`.
};

struct ItemKindDef {
    std::string_view name;
    std::string_view key;  ///< The top-level key that holds items of this kind.
    ItemShape shape{};
    std::string_view place_key;  ///< The key of its place, or of its list of places.

    const FieldDef& field() const { return *level_table().find(key); }
};

const ItemKindDef& def_of(ItemKind kind);

/// A place that the file gives.
struct ItemPlace {
    TomlPath path;
    Vec2 at;
    std::string beacon;  ///< The beacon that the file names, if it gives no coordinates.
    std::string label;   ///< What happens here, for a marker.
};

/// A ship as the map shows it.
struct ShipOutline {
    std::optional<ShipTypeId> type;  ///< Empty if the assets have no such type.
    Vec2 offset;                     ///< From the item's place.
};

struct MapItem {
    ItemKind kind{};
    TomlPath path;
    std::string label;
    std::vector<ItemPlace> body;  ///< The places that move with the item. It may be empty.
    std::vector<ItemPlace> route;
    std::vector<ItemPlace> markers;  ///< Its other places, such as where its steps bring ships in.
    bool loops = false;              ///< The route returns to its first place.

    /// The item is all that is within `radius` of this line, which may be one point.
    Polyline outline;
    float radius = 0;
    Vec2 size;  ///< For a hulk.
    Angle heading;
    Vec2 velocity;
    std::vector<ShipOutline> ships;
    /// The item is a breakable wall, an open door, a squad in reserve or a trigger that is not
    /// armed.
    bool is_faint = false;

    ItemShape shape() const { return body.empty() ? ItemShape::None : def_of(kind).shape; }
    Vec2 at() const { return body.front().at; }
};

/// Returns the items in the order of their kinds.
std::vector<MapItem> read_map_items(const TomlNode& root, const Assets& assets);

/// A stretch of a wall or a hulk in which a gate can be cut.
struct WallStretch {
    Vec2 from;
    Vec2 to;
    float radius = 0;
    const MapItem* item = nullptr;

    Vec2 nearest_to(Vec2 at) const { return lerp(from, to, share_along(to - from, at - from)); }
};

/// Returns the image of the stretch that is nearest to `at`, if one is within `reach` of it.
std::optional<WallStretch> wall_near(std::span<const MapItem> items, const ArenaPlane& plane,
                                     Vec2 at, float reach);

}  // namespace toroids::editor
