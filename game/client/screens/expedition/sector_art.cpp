// The line art of sectors' badges and terrain.
#include "client/screens/expedition/sector_art.hpp"

#include "client/render/arena/ship_renderer.hpp"
#include "expedition/run_fights.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

Polyline regular_polygon(Vec2 centre, float radius, int sides, Angle first) {
    Polyline outline;
    for (int i = 0; i < sides; ++i)
        outline.push_back(centre + direction(first + ai::full_turn * (static_cast<float>(i) /
                                                                      static_cast<float>(sides))) *
                                       radius);
    return outline;
}

Polyline badge_outline(SectorKind kind, Vec2 at, float radius) {
    switch (kind) {
        case SectorKind::Battle: break;
        case SectorKind::Elite: return regular_polygon(at, 1.22f * radius, 4, {});
        case SectorKind::Depot: return regular_polygon(at, 1.22f * radius, 4, degrees(45));
        case SectorKind::RunEvent: return regular_polygon(at, 1.06f * radius, 6, degrees(30));
        case SectorKind::Boss: return regular_polygon(at, radius, 8, degrees(22.5f));
    }
    return regular_polygon(at, radius, 24, {});
}

// An icon fits inside a circle of radius 14.
std::vector<Polyline> objective_icon(SectorObjective objective) {
    switch (objective) {
        case SectorObjective::Clear:
        case SectorObjective::Boss: break;
        case SectorObjective::Survive: return {{{-7, -10}, {7, -10}, {-7, 10}, {7, 10}, {-7, -10}}};
        case SectorObjective::Raid:
            return {{{-6, -6}, {6, -6}, {6, 6}, {-6, 6}, {-6, -6}},
                    {{0, -12}, {0, -3}},
                    {{0, 12}, {0, 3}},
                    {{-12, 0}, {-3, 0}},
                    {{12, 0}, {3, 0}}};
        case SectorObjective::Relay:
            return {{{-5, 11}, {0, -3}, {5, 11}},
                    {{-4, -8}, {-6, -4}, {-4, 0}},
                    {{4, -8}, {6, -4}, {4, 0}},
                    {{-8, -11}, {-11, -4}, {-8, 3}},
                    {{8, -11}, {11, -4}, {8, 3}}};
        case SectorObjective::Reach:
            return {{{-11, 0}, {5, 0}},
                    {{-1, -6}, {5, 0}, {-1, 6}},
                    {{4, -10}, {10, -10}, {10, 10}, {4, 10}}};
        case SectorObjective::Escort:
            return {{{0, -11}, {9, -7}, {8, 4}, {0, 12}, {-8, 4}, {-9, -7}, {0, -11}}};
    }
    return {{{-9, 9}, {9, -9}}, {{9, 9}, {-9, -9}}, {{-9, 2}, {-2, 9}}, {{9, 2}, {2, 9}}};
}

std::vector<Polyline> sector_icon(const SectorPlan& sector) {
    switch (sector.kind) {
        case SectorKind::Battle:
        case SectorKind::Boss: break;
        case SectorKind::Elite:
            return {{{-8, -2}, {0, -9}, {8, -2}},
                    {{-8, 4}, {0, -3}, {8, 4}},
                    {{-5, 8}, {0, 3}, {5, 8}}};
        case SectorKind::Depot:
            return {{{-3, -10},
                     {3, -10},
                     {3, -3},
                     {10, -3},
                     {10, 3},
                     {3, 3},
                     {3, 10},
                     {-3, 10},
                     {-3, 3},
                     {-10, 3},
                     {-10, -3},
                     {-3, -3},
                     {-3, -10}}};
        case SectorKind::RunEvent:
            return {{{-6, -5}, {-4, -10}, {4, -10}, {6, -7}, {6, -3}, {0, 1}, {0, 5}},
                    {{0, 8}, {0, 11}}};
    }
    return objective_icon(sector.objective);
}

// Draws terrain in a box that stands for the whole arena. A line that leaves it by one side comes
// back by the other.
struct ThumbnailPainter {
    const Painter& painter;
    const Space& space;
    ai::Box box;

    float scale() const { return (box.high.x - box.low.x) / space.size().x; }
    Vec2 place(Point at) const { return box.low + space.coordinates(at) * scale(); }

    void line(Point start, Vec2 span, const StrokeStyle& stroke) const {
        constexpr float step_length = 20;
        const int steps = 1 + static_cast<int>(length(span) / step_length);
        Polyline piece{place(start)};
        for (int i = 1; i <= steps; ++i) {
            const Vec2 next = place(
                space.moved(start, span * (static_cast<float>(i) / static_cast<float>(steps))));
            if (length(next - piece.back()) > 2 * step_length * scale()) {
                if (piece.size() > 1) painter.path(piece, stroke);
                piece.clear();
            }
            if (piece.size() > 1) piece.pop_back();
            piece.push_back(next);
        }
        if (piece.size() > 1) painter.path(piece, stroke);
    }

    void outline(Point centre, const Polyline& corners, const StrokeStyle& stroke) const {
        for (std::size_t i = 0; i < corners.size(); ++i)
            line(space.moved(centre, corners[i]), corners[(i + 1) % corners.size()] - corners[i],
                 stroke);
    }

    void current(const ai::Current& flow) const {
        const ai::Segment& bed = flow.bed.line;
        const Vec2 across = right_of(flow.course()) * (0.5f * flow.bed.radius);
        const int chevrons = 1 + static_cast<int>(length(bed.span) / 150);
        for (int i = 0; i < chevrons; ++i) {
            const Point tip = space.moved(bed.start, bed.span * ((static_cast<float>(i) + 0.5f) /
                                                                 static_cast<float>(chevrons)));
            for (const Vec2 side : {across, -across})
                line(tip, side - flow.course() * 40, {palette::current * 0.7f, 1.6f});
        }
    }
};

}  // namespace

Colour sector_colour(SectorKind kind) {
    constexpr std::array colours{rgb(0x8fc4ff), palette::flame, palette::exit, palette::white,
                                 palette::danger};
    return colours.at(index_of(kind));
}

void draw_sector_frame(const Painter& painter, SectorKind kind, Vec2 at, float radius) {
    const Colour colour = sector_colour(kind);
    const Polyline outline = badge_outline(kind, at, radius);
    painter.fill(at, outline, palette::panel + colour * 0.14f, 1);
    painter.path(outline, {colour, 2.2f, 0.5f}, true);
}

void draw_sector_badge(const Painter& painter, const ExpeditionDef& def, const SectorPlan& sector,
                       Vec2 at, float radius) {
    const Colour colour = sector_colour(sector.kind);
    draw_sector_frame(painter, sector.kind, at, radius);
    if (sector.boss) {
        draw_ship_portrait(painter, def.assets, def.bosses[*sector.boss].ship, at, 0.78f * radius,
                           degrees(180));
        return;
    }
    for (const Polyline& line : sector_icon(sector))
        painter.path(transform_points(line, at, {radius / 21, 0}),
                     {mix(colour, palette::white, 0.4f), std::max(2.0f, radius / 16)});
}

void draw_terrain_thumbnail(const Painter& painter, const LevelDef& level, const ai::Box& box) {
    const LevelMap& map = level.map;
    const ThumbnailPainter small{painter, map.space(), box};
    painter.box(box.low, box.high - box.low, palette::panel + palette::grid * 0.12f, 1);
    painter.path({box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}},
                 {palette::grid * 0.7f, 1.4f}, true);
    for (const ai::Cloud& cloud : map.nebulae) {
        for (const float share : {1.0f, 0.66f, 0.33f})
            small.outline(cloud.centre, regular_polygon({}, share * cloud.radius, 18, {}),
                          {palette::fog * (0.55f * share), 1.6f});
    }
    for (const ai::Current& flow : map.terrain().currents) small.current(flow);
    for (const ai::Wall& wall : map.walls())
        small.line(wall.line.start, wall.line.span,
                   {palette::wall, std::max(2.0f, 2 * wall.radius * small.scale())});
    if (map.goal)
        small.outline(map.goal->centre, regular_polygon({}, map.goal->radius, 12, {}),
                      {palette::exit, 1.8f});
    if (level.player)
        painter.path(regular_polygon(small.place(map.space().point(level.player->placement.at)), 6,
                                     3, degrees(-90)),
                     {palette::accent, 1.8f, 1}, true);
}

std::shared_ptr<const GameContent> SectorPreviews::level_of(const ExpeditionDef& def, Run run,
                                                            std::size_t column, std::size_t row) {
    const auto [entry, is_new] = levels_.try_emplace({run.region, column, row});
    if (!is_new) return entry->second;
    run.route.assign(column + 1, row);  // Only the last row decides which sector is loaded.
    try {
        entry->second = load_sector(def, run);
    } catch (const ContentError&) {
        return nullptr;  // The error is reported if the sector is entered.
    }
    return entry->second;
}

}  // namespace toroids
