// Turns presses and drags on the map into selections and edits. It knows nothing of the window: the
// pointer arrives in the coordinates of the ArenaPlane.
#pragma once

#include "editor/level_document.hpp"
#include "editor/map_handles.hpp"

namespace toroids::editor {

struct SelectTool {
    friend bool operator==(SelectTool, SelectTool) = default;
};
/// Adds stops to the route of the selected ship or squad.
struct RouteTool {
    friend bool operator==(RouteTool, RouteTool) = default;
};
/// An ItemKind is the tool that places items of that kind.
using MapTool = std::variant<SelectTool, RouteTool, ItemKind>;

struct MapPointer {
    Vec2 at;
    float reach = 8;       ///< How near counts as a hit. It depends on the zoom.
    float grid = 1;        ///< What places snap to.
    bool extends = false;  ///< A click adds to the selection.
    int clicks = 1;        ///< 2 for the second press of a double click.
};

/// Every method that takes the document throws ContentError if an edit is refused.
class MapTools {
public:
    const MapTool& tool() const { return tool_; }
    void choose(LevelDocument& level, MapTool tool);

    void press(LevelDocument& level, const MapPointer& pointer);
    void move(LevelDocument& level, const MapPointer& pointer);
    void release(LevelDocument& level, const MapPointer& pointer);
    /// Does the first of these that applies: takes back the drag, ends the line that is being
    /// drawn, returns to the select tool, or clears the selection.
    void back_out(LevelDocument& level);

    bool is_dragging() const { return press_.has_value(); }
    /// The corners so far of a line that is being drawn.
    const Polyline& unfinished_line() const { return line_; }
    std::optional<ai::Box> selection_box() const;
    /// Where a click would place the tool's item, if it would place one.
    std::optional<Vec2> placement(const LevelDocument& level, const MapPointer& pointer) const;

private:
    struct BoxDrag {
        Vec2 corner;
    };
    struct ItemDrag {
        std::vector<MapItem> items;
        MapItem grabbed;
        bool takes_links = false;
    };
    struct HandleDrag {
        MapItem item;
        MapHandle handle;
        Vec2 shift;                     // From the image that the pointer is on, to the item.
        LevelDocument::Change placing;  // Set if the same press placed the item.
    };
    struct Press {
        Vec2 at;
        bool has_moved = false;
        std::variant<std::monostate, BoxDrag, ItemDrag, HandleDrag> drag;
    };

    void press_to_select(LevelDocument& level, const MapPointer& pointer);
    bool press_handle(LevelDocument& level, const MapPointer& pointer);
    void press_to_place(LevelDocument& level, const MapPointer& pointer, ItemKind kind);
    void add_corner(LevelDocument& level, Vec2 corner);
    void finish_line(LevelDocument& level);

    MapTool tool_;
    std::optional<Press> press_;
    Polyline line_;
};

}  // namespace toroids::editor
