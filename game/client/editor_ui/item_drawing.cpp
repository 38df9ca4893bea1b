#include "client/editor_ui/item_drawing.hpp"

namespace toroids::editor {
namespace {

Colour faded(Colour colour, float strength) { return mix(map_background, colour, strength); }

Polyline placed(Polyline points, Vec2 at, Vec2 forward) {
    for (Vec2& point : points) point = at + along(forward, point);
    return points;
}

Polyline closed_line(Polyline points) {
    if (!points.empty()) points.push_back(points.front());
    return points;
}

// The rectangle that reaches `radius` to each side of a straight line.
Polyline strip_along(Vec2 from, Vec2 to, float radius) {
    const Vec2 side = right_of(unit(to - from)) * radius;
    return closed_line({from - side, to - side, to + side, from + side});
}

void draw_ship(const MapPainter& painter, const MapItem& item, const ShipOutline& ship,
               const Assets& assets) {
    const Vec2 at = item.at() + ship.offset;
    if (!ship.type) {
        painter.line(circle_points(at, item.radius, 12), palette::danger);
        return;
    }
    const ShipArt& art = assets.ships[*ship.type].art;
    const Colour colour = faded(item.kind == ItemKind::Rival ? palette::rival : art.colour,
                                item.is_faint ? 0.55f : 1);
    const Vec2 forward = direction(item.heading);
    painter.line(placed(closed_line(art.body), at, forward), colour);
    std::vector<Polyline> halves = art.lines;
    halves.push_back(closed_line(art.wing));
    for (Polyline& half : halves) {
        painter.line(placed(half, at, forward), colour);
        for (Vec2& point : half) point.y = -point.y;
        painter.line(placed(half, at, forward), colour);
    }
}

void draw_wall(const MapPainter& painter, const MapItem& item) {
    const Colour colour = item.is_faint ? palette::breakable_wall : palette::wall;
    if (item.kind == ItemKind::Hulk) painter.fill(item.outline, colour, 0.1f);
    painter.thick_line(item.outline, item.radius, faded(colour, 0.9f));
    if (const float inner = item.radius - painter.units(0.09f); inner > 0)
        painter.thick_line(item.outline, inner, faded(colour, 0.3f));
}

void draw_gap(const MapPainter& painter, const MapItem& item) {
    const Colour colour = colour_of(item.kind);
    const Vec2 from = item.outline.front();
    const Vec2 to = item.outline.back();
    const float reach = item.radius + painter.units(0.15f);
    const Polyline gap = strip_along(from, to, reach);
    painter.fill(gap, map_background, 1);
    painter.line({gap[0], gap[3]}, colour, 2);
    painter.line({gap[1], gap[2]}, colour, 2);
    if (item.kind == ItemKind::Door && !item.is_faint) {
        painter.fill(strip_along(from, to, 0.5f * item.radius), faded(colour, 0.8f), 1);
    } else {
        painter.dashes(item.outline, faded(colour, item.kind == ItemKind::Door ? 0.8f : 0.35f));
    }
}

void draw_current(const MapPainter& painter, const MapItem& item) {
    const Vec2 from = item.outline.front();
    const Vec2 span = item.outline.back() - from;
    const Polyline strip = strip_along(from, from + span, item.radius);
    painter.fill(strip, palette::current, 0.12f);
    painter.line(strip, faded(palette::current, 0.45f));
    const int count = std::clamp(static_cast<int>(length(span) / 70), 1, 60);
    const Vec2 tip = unit(span) * std::min(20.0f, item.radius / 2);
    for (int i = 0; i < count; ++i) {
        const Vec2 at = from + span * ((static_cast<float>(i) + 0.5f) / static_cast<float>(count));
        painter.line({at - tip / 2 + right_of(tip), at + tip / 2, at - tip / 2 - right_of(tip)},
                     palette::current, 1.4f);
    }
}

void draw_pickup(const MapPainter& painter, const MapItem& item, const Assets& assets) {
    const auto kind = ai::find_name(power_up_names(), item.label);
    const Icon icon = kind ? assets.art.pickups.at(*kind) : Icon{palette::danger};
    painter.line(circle_points(item.at(), item.radius, 6), icon.colour);
    for (const Polyline& line : icon.lines)
        painter.line(placed(line, item.at(), {1, 0}), icon.colour);
}

}  // namespace

Colour colour_of(ItemKind kind) {
    switch (kind) {
        case ItemKind::Nebula: return palette::fog;
        case ItemKind::Current: return palette::current;
        case ItemKind::Goal: return palette::exit;
        case ItemKind::Hulk:
        case ItemKind::Wall: return palette::wall;
        case ItemKind::Gate: return palette::second_seat;
        case ItemKind::Door: return palette::flame;
        case ItemKind::Beacon: return palette::shield;
        case ItemKind::Rock: return palette::rock(2);
        case ItemKind::Pickup: return palette::ally;
        case ItemKind::Squad:
        case ItemKind::Ship: return rgb(0xff6a3c);
        case ItemKind::Rival: return palette::rival;
        case ItemKind::Player: return palette::accent;
        case ItemKind::Zone:
        case ItemKind::Tripwire:
        case ItemKind::Trigger:
        case ItemKind::Script: break;
    }
    return palette::gold;
}

Colour colour_of(const Finding& finding) {
    return finding.is_error ? palette::danger : palette::gold;
}

void draw_item(const MapPainter& painter, const MapItem& item, const Assets& assets) {
    const Colour colour = faded(colour_of(item.kind), item.is_faint ? 0.55f : 1);
    switch (item.kind) {
        case ItemKind::Nebula:
            painter.fill(circle_points(item.at(), item.radius), colour, 0.13f);
            painter.line(circle_points(item.at(), item.radius), faded(colour, 0.6f));
            break;
        case ItemKind::Current: draw_current(painter, item); break;
        case ItemKind::Zone:
            painter.dashes(circle_points(item.at(), item.radius, 32), colour, 1.4f);
            break;
        case ItemKind::Goal:
            painter.fill(circle_points(item.at(), item.radius), colour, 0.1f);
            painter.line(circle_points(item.at(), item.radius), colour);
            break;
        case ItemKind::Hulk:
        case ItemKind::Wall: draw_wall(painter, item); break;
        case ItemKind::Tripwire: painter.dashes(item.outline, colour, 1.6f); break;
        case ItemKind::Gate:
        case ItemKind::Door: draw_gap(painter, item); break;
        case ItemKind::Beacon:
            painter.line(circle_points(item.at(), painter.units(0.4f), 4), colour, 1.3f);
            break;
        case ItemKind::Rock: painter.line(rock_points(item.at(), item.radius), colour); break;
        case ItemKind::Pickup: draw_pickup(painter, item, assets); break;
        case ItemKind::Squad:
        case ItemKind::Ship:
        case ItemKind::Rival:
        case ItemKind::Player:
            for (const ShipOutline& ship : item.ships) draw_ship(painter, item, ship, assets);
            break;
        case ItemKind::Trigger:
        case ItemKind::Script: break;
    }
    if (item.velocity != Vec2{})
        painter.arrow(item.at(), item.at() + item.velocity, faded(colour, 0.7f));
}

void draw_item_highlight(const MapPainter& painter, const MapItem& item, Colour colour) {
    const float reach = item.radius + painter.units(0.25f);
    if (item.shape() == ItemShape::Box) {
        const Vec2 half = direction(item.heading) * (item.size.x / 2 + reach);
        painter.line(strip_along(item.at() - half, item.at() + half, item.size.y / 2 + reach),
                     colour);
    } else if (item.outline.size() > 1) {
        for (std::size_t i = 1; i < item.outline.size(); ++i)
            painter.line(strip_along(item.outline[i - 1], item.outline[i], reach), colour);
    } else if (item.ships.size() > 1) {
        for (const ShipOutline& ship : item.ships)
            painter.line(circle_points(item.at() + ship.offset, reach, 20), colour);
    } else {
        painter.line(circle_points(item.at(), reach), colour);
    }
}

void draw_item_links(const MapPainter& painter, const MapItem& item, const ArenaPlane& plane,
                     bool is_selected) {
    const Colour colour = faded(route_colour, is_selected ? 1 : 0.5f);
    const auto leg = [&](Vec2 from, Vec2 to, Colour shade) {
        painter.dashes(std::array{from, plane.image_near(to, from)}, shade);
    };
    for (std::size_t i = 0; i < item.route.size(); ++i) {
        const Vec2 stop = item.route[i].at;
        painter.line(circle_points(stop, painter.units(0.2f), 8), colour);
        if (i + 1 < item.route.size() || item.loops)
            leg(stop, item.route[(i + 1) % item.route.size()].at, colour);
        if (i == 0 && !item.body.empty()) leg(item.at(), stop, colour);
    }
    for (const ItemPlace& marker : item.markers) {
        if (!is_selected && !marker.beacon.empty()) continue;
        const Colour shade = faded(colour_of(item.kind), is_selected ? 1 : 0.6f);
        const float size = painter.units(0.35f);
        painter.line({marker.at - Vec2{size, 0}, marker.at + Vec2{size, 0}}, shade);
        painter.line({marker.at - Vec2{0, size}, marker.at + Vec2{0, size}}, shade);
        if (is_selected && !item.body.empty())
            leg((item.outline.front() + item.outline.back()) / 2, marker.at, faded(shade, 0.4f));
    }
}

}  // namespace toroids::editor
