#include "editor/map_tools.hpp"

#include <utility>

#include "editor/level_edits.hpp"

namespace toroids::editor {
namespace {

// A gate goes on the nearest wall within this many times the pointer's reach.
constexpr float wall_attraction = 4;

std::optional<Vec2> snapped_to_wall(const LevelDocument& level, Vec2 at,
                                    const MapPointer& pointer) {
    const auto wall = wall_near(level.items(), level.plane(), at, wall_attraction * pointer.reach);
    if (!wall) return std::nullopt;
    const Vec2 on_wall = wall->nearest_to(level.plane().snapped(at, pointer.grid));
    return Vec2{std::round(on_wall.x), std::round(on_wall.y)};
}

// A new item is like the selected one, if that is of its kind.
LevelDocument::Change placing(const LevelDocument& level, ItemKind kind, const Polyline& places) {
    const MapItem* selected = level.lone_selected_item();
    std::optional<TomlNode> model;
    if (selected != nullptr && selected->kind == kind) model = *level.toml().find(selected->path);
    return [&level, kind, places, model](TomlDocument& toml) {
        place_item(toml, level.assets(), kind, places, model ? &*model : nullptr);
    };
}

void select_newest(LevelDocument& level, ItemKind kind) {
    const TomlPath path = toml_path(def_of(kind).key);
    const bool is_list = def_of(kind).field().kind == FieldKind::Tables;
    level.select({is_list ? path / (level.toml().count(path) - 1) : path});
}

void select_with_gates(LevelDocument& level, const MapItem& wall) {
    std::vector<TomlPath> paths = level.selection();
    for (const MapItem& item : level.items()) {
        if (item.shape() == ItemShape::Gap && wall_near({&wall, 1}, level.plane(), item.at(), 0))
            paths.push_back(item.path);
    }
    level.select(std::move(paths));
}

void add_route_stop(LevelDocument& level, const MapPointer& pointer) {
    const auto can_patrol = [](const MapItem* item) {
        return item != nullptr && (item->kind == ItemKind::Ship || item->kind == ItemKind::Squad);
    };
    const MapItem* clicked = item_at(level.items(), level.plane(), pointer.at, pointer.reach);
    const MapItem* owner = level.lone_selected_item();
    if (can_patrol(clicked) && clicked != owner) {
        level.select({clicked->path});
        return;
    }
    if (!can_patrol(owner))
        throw ContentError("Click a ship or a squad first, and then its stops.");
    const TomlNode stop =
        clicked != nullptr && clicked->kind == ItemKind::Beacon
            ? text_value(clicked->label)
            : pair_value(level.plane().wrapped(level.plane().snapped(pointer.at, pointer.grid)));
    level.edit([&](TomlDocument& toml) { toml.append(owner->path / "route", {stop}); });
}

}  // namespace

void MapTools::choose(LevelDocument& level, MapTool tool) {
    if (press_) return;
    finish_line(level);
    tool_ = tool;
}

std::optional<Vec2> MapTools::placement(const LevelDocument& level,
                                        const MapPointer& pointer) const {
    const auto* kind = std::get_if<ItemKind>(&tool_);
    if (kind == nullptr) return std::nullopt;
    if (def_of(*kind).shape == ItemShape::Gap) return snapped_to_wall(level, pointer.at, pointer);
    return level.plane().snapped(pointer.at, pointer.grid);
}

std::optional<ai::Box> MapTools::selection_box() const {
    const auto* box = press_ && press_->has_moved ? std::get_if<BoxDrag>(&press_->drag) : nullptr;
    return box ? std::optional(ai::Box::around(press_->at, box->corner, 0)) : std::nullopt;
}

void MapTools::press(LevelDocument& level, const MapPointer& pointer) {
    level.end_gesture();
    press_ = {pointer.at};
    std::visit(Overloaded{[&](SelectTool) { press_to_select(level, pointer); },
                          [&](RouteTool) { add_route_stop(level, pointer); },
                          [&](ItemKind kind) { press_to_place(level, pointer, kind); }},
               MapTool(tool_));
}

// The handles of a lone selected item come first, and then any item's route and markers.
bool MapTools::press_handle(LevelDocument& level, const MapPointer& pointer) {
    const auto grab = [&](const MapItem& item, bool is_selected) {
        for (const MapHandle& handle : handles_of(item, is_selected)) {
            const Vec2 image = level.plane().image_near(pointer.at, handle.at);
            if (length(image - handle.at) > pointer.reach) continue;
            press_->drag = HandleDrag{item, handle, handle.at - pointer.at};
            level.select({item.path});
            return true;
        }
        return false;
    };
    const MapItem* lone = level.lone_selected_item();
    return (lone != nullptr && grab(*lone, true)) ||
           std::ranges::any_of(level.items(),
                               [&](const MapItem& item) { return grab(item, false); });
}

void MapTools::press_to_select(LevelDocument& level, const MapPointer& pointer) {
    if (!pointer.extends && press_handle(level, pointer)) return;
    const MapItem* item = item_at(level.items(), level.plane(), pointer.at, pointer.reach);
    // The inside of an area is empty space until the area is selected.
    const MapItem* area = area_at(level.items(), level.plane(), pointer.at);
    if (item == nullptr && area != nullptr && level.is_selected(area->path)) item = area;
    if (item == nullptr) {
        press_->drag = BoxDrag{pointer.at};
        return;
    }
    if (pointer.extends) {
        level.toggle_selected(item->path);
        return;
    }
    if (!level.is_selected(item->path)) level.select({item->path});
    if (pointer.clicks == 2) select_with_gates(level, *item);
    press_->drag = ItemDrag{level.selected_items(), *item, pointer.clicks == 2};
}

void MapTools::press_to_place(LevelDocument& level, const MapPointer& pointer, ItemKind kind) {
    const std::optional<Vec2> at = placement(level, pointer);
    if (!at)
        throw ContentError(
            "Click on a wall, or on the side of a hulk. A breakable wall cannot have a gate.");
    if (def_of(kind).shape == ItemShape::Line) {
        add_corner(level, *at);
        return;
    }
    LevelDocument::Change change = placing(level, kind, {*at});
    level.edit(change, GestureId::Pointer);
    select_newest(level, kind);
    // A drag goes on to size or turn the new item. A hulk is dragged from corner to corner.
    const MapItem& item = *level.lone_selected_item();
    const std::vector<MapHandle> handles = handles_of(item, true);
    if (handles.empty()) return;
    MapHandle handle = handles.front();
    if (handle.role == MapHandle::Role::Corner) handle.pivot = item.at();
    press_->drag = HandleDrag{item, handle, item.at() - *at, std::move(change)};
}

// A wall ends when its last corner is clicked again. Other lines have two ends.
void MapTools::add_corner(LevelDocument& level, Vec2 corner) {
    const bool is_repeated = !line_.empty() && line_.back() == corner;
    if (!is_repeated) line_.push_back(corner);
    if (line_.size() > 1 &&
        (is_repeated || corner == line_.front() || tool_ != MapTool(ItemKind::Wall)))
        finish_line(level);
}

void MapTools::finish_line(LevelDocument& level) {
    const Polyline corners = std::exchange(line_, {});
    if (corners.size() < 2) return;
    level.edit(placing(level, std::get<ItemKind>(tool_), corners));
    select_newest(level, std::get<ItemKind>(tool_));
}

void MapTools::move(LevelDocument& level, const MapPointer& pointer) {
    if (!press_) return;
    press_->has_moved = press_->has_moved || length(pointer.at - press_->at) > pointer.reach / 2;
    if (!press_->has_moved) return;
    const auto move_selection = [&](const ItemDrag& drag) {
        const Vec2 wanted = drag.grabbed.at() + pointer.at - press_->at;
        const bool is_lone_gate = drag.items.size() == 1 && drag.grabbed.shape() == ItemShape::Gap;
        const Vec2 to = (is_lone_gate ? snapped_to_wall(level, wanted, pointer) : std::nullopt)
                            .value_or(level.plane().snapped(wanted, pointer.grid));
        level.edit(
            [&](TomlDocument& toml) {
                move_items(toml, drag.items, to - drag.grabbed.at(), drag.takes_links);
            },
            GestureId::Pointer);
    };
    const auto move_handle = [&](const HandleDrag& drag) {
        const auto change = [&](TomlDocument& toml) {
            if (drag.placing) drag.placing(toml);
            drag_handle(toml, drag.item, drag.handle, pointer.at + drag.shift, pointer.grid);
        };
        level.edit(change, GestureId::Pointer);
    };
    std::visit(
        Overloaded{Ignore<std::monostate>{}, [&](BoxDrag& drag) { drag.corner = pointer.at; },
                   move_selection, move_handle},
        press_->drag);
}

void MapTools::release(LevelDocument& level, const MapPointer& pointer) {
    const std::optional<ai::Box> box = selection_box();
    const std::optional<Press> ended = std::exchange(press_, std::nullopt);
    if (!ended) return;
    level.end_gesture();
    if (line_.size() == 1 && ended->has_moved && line_.front() != *placement(level, pointer)) {
        line_.push_back(*placement(level, pointer));
        finish_line(level);
    }
    if (!std::holds_alternative<BoxDrag>(ended->drag)) return;
    std::vector<TomlPath> paths = pointer.extends ? level.selection() : std::vector<TomlPath>{};
    const MapItem* area = area_at(level.items(), level.plane(), pointer.at);
    for (const MapItem& item : level.items()) {
        if (box ? is_inside(item, level.plane(), *box) : &item == area) paths.push_back(item.path);
    }
    level.select(std::move(paths));
}

void MapTools::back_out(LevelDocument& level) {
    if (press_) {
        press_.reset();
        line_.clear();
        level.cancel_gesture();
    } else if (!line_.empty()) {
        finish_line(level);
    } else if (tool_ != MapTool()) {
        tool_ = {};
    } else {
        level.select({});
    }
}

}  // namespace toroids::editor
