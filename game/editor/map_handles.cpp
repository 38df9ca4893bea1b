#include "editor/map_handles.hpp"

#include "editor/level_edits.hpp"

namespace toroids::editor {
namespace {

using HandleRole = MapHandle::Role;

// A heading's handle is this far beyond the item's edge.
constexpr float heading_handle_gap = 40;

void add_shape_handles(const MapItem& item, std::vector<MapHandle>& handles) {
    const auto add = [&](HandleRole role, Vec2 at, Vec2 pivot, std::string_view key) {
        handles.push_back({role, at, pivot, item.path / key});
    };
    const Vec2 centre = item.at();
    const Vec2 forward = direction(item.heading);
    if (item.shape() == ItemShape::Circle) {
        for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}})
            add(HandleRole::Radius, centre + side * item.radius, centre, "radius");
    } else if (item.shape() == ItemShape::Box) {
        for (const Vec2 sign : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}}) {
            const Vec2 corner =
                along(forward, {sign.x * item.size.x / 2, sign.y * item.size.y / 2});
            add(HandleRole::Corner, centre + corner, centre - corner, "size");
        }
        add(HandleRole::Heading, centre + forward * (item.size.x / 2 + heading_handle_gap), centre,
            "heading");
    } else if (item.shape() == ItemShape::Gap) {
        for (const Vec2 end : item.outline)
            add(HandleRole::Width, end, (item.outline.front() + item.outline.back()) / 2, "width");
    } else if (item.kind == ItemKind::Current) {
        const Vec2 middle = (item.outline.front() + item.outline.back()) / 2;
        const Vec2 side = right_of(unit(item.outline.back() - item.outline.front()));
        add(HandleRole::Width, middle + side * item.radius, middle, "width");
    } else if (!item.ships.empty()) {
        add(HandleRole::Heading, centre + forward * (item.radius + heading_handle_gap), centre,
            "heading");
    } else if (item.kind == ItemKind::Rock || item.kind == ItemKind::Pickup) {
        // The handle is where the item will be in a second. At rest, it waits beside the item.
        const Vec2 offset =
            item.velocity == Vec2{} ? Vec2{item.radius + heading_handle_gap / 2, 0} : item.velocity;
        add(HandleRole::Velocity, centre + offset, centre, "velocity");
    }
}

float distance_to_line(std::span<const Vec2> line, Vec2 at) {
    float least = length(at - line.front());
    for (std::size_t i = 1; i < line.size(); ++i)
        least = std::min(least, length(WallStretch{line[i - 1], line[i]}.nearest_to(at) - at));
    return least;
}

bool is_hit(const MapItem& item, Vec2 at, float reach) {
    const float distance = distance_to_line(item.outline, at);
    if (item.shape() == ItemShape::Circle) return std::abs(distance - item.radius) <= reach;
    return distance <= item.radius + reach ||
           std::ranges::any_of(item.ships, [&](const ShipOutline& ship) {
               return length(item.at() + ship.offset - at) <= item.radius + reach;
           });
}

bool encloses(const MapItem& item, Vec2 at) {
    if (item.shape() == ItemShape::Circle) return length(at - item.at()) <= item.radius;
    return item.shape() == ItemShape::Box &&
           ai::Box{-item.size / 2, item.size / 2}.holds(rotated(at - item.at(), -item.heading));
}

template <class Test>
const MapItem* uppermost(std::span<const MapItem> items, const ArenaPlane& plane, Vec2 at,
                         Test test) {
    for (std::size_t i = items.size(); i-- > 0;) {
        if (items[i].body.empty()) continue;
        const auto [low, high] = bounds_of(items[i].outline);
        if (test(items[i], plane.image_near(at, (low + high) / 2))) return &items[i];
    }
    return nullptr;
}

}  // namespace

std::vector<MapHandle> handles_of(const MapItem& item, bool is_selected) {
    std::vector<MapHandle> handles;
    const auto add_places = [&](const std::vector<ItemPlace>& places) {
        // A place that names a beacon lies under that beacon, which a click should pick.
        for (const ItemPlace& place : places) {
            if (is_selected || place.beacon.empty())
                handles.push_back({HandleRole::Place, place.at, place.at, place.path});
        }
    };
    if (is_selected && item.shape() == ItemShape::Line) add_places(item.body);
    if (is_selected && !item.body.empty()) add_shape_handles(item, handles);
    add_places(item.route);
    add_places(item.markers);
    return handles;
}

void drag_handle(TomlDocument& toml, const MapItem& item, const MapHandle& handle, Vec2 to,
                 float grid) {
    const ArenaPlane plane = ArenaPlane::of(toml.root());
    const Vec2 offset = to - handle.pivot;
    const auto rounded = [&](float value, float step) {
        const auto [least, most] = def_of(item.kind)
                                       .field()
                                       .table->find(std::get<std::string>(handle.path.steps.back()))
                                       ->range;
        return std::clamp(std::round(value / step) * step, least, most);
    };
    const float half_grid = std::max(1.0f, grid / 2);
    switch (handle.role) {
        case HandleRole::Place: move_place(toml, item, handle.path, plane.snapped(to, grid)); break;
        case HandleRole::Radius:
            toml.set(handle.path, number_value(rounded(length(offset), half_grid)));
            break;
        case HandleRole::Width: {
            const float half = std::abs(dot(offset, unit(handle.at - handle.pivot)));
            toml.set(handle.path, number_value(rounded(2 * half, half_grid)));
            break;
        }
        case HandleRole::Corner: {
            const Vec2 diagonal = rotated(offset, -item.heading);
            const Vec2 size{rounded(std::abs(diagonal.x), grid),
                            rounded(std::abs(diagonal.y), grid)};
            const Vec2 half{std::copysign(size.x / 2, diagonal.x),
                            std::copysign(size.y / 2, diagonal.y)};
            toml.set(item.body.front().path,
                     pair_value(plane.wrapped(handle.pivot + rotated(half, item.heading))));
            toml.set(handle.path, pair_value(size));
            break;
        }
        case HandleRole::Heading: {
            const float heading = rounded(angle_of(offset).in_degrees(), grid > 1 ? 15 : 1);
            toml.set(handle.path, number_value(heading < 0 ? heading + 360 : heading));
            break;
        }
        case HandleRole::Velocity:
            toml.set(handle.path,
                     pair_value({rounded(offset.x, half_grid), rounded(offset.y, half_grid)}));
            break;
    }
}

const MapItem* item_at(std::span<const MapItem> items, const ArenaPlane& plane, Vec2 at,
                       float reach) {
    return uppermost(items, plane, at,
                     [&](const MapItem& item, Vec2 image) { return is_hit(item, image, reach); });
}

const MapItem* area_at(std::span<const MapItem> items, const ArenaPlane& plane, Vec2 at) {
    return uppermost(items, plane, at, encloses);
}

bool is_inside(const MapItem& item, const ArenaPlane& plane, ai::Box box) {
    if (item.body.empty()) return false;
    const auto [low, high] = bounds_of(item.outline);
    const Vec2 middle = (low + high) / 2;
    const Vec2 shift = plane.image_near(middle, (box.low + box.high) / 2) - middle;
    return std::ranges::all_of(item.body,
                               [&](const ItemPlace& place) { return box.holds(place.at + shift); });
}

}  // namespace toroids::editor
