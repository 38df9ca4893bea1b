#include "client/render/arena/safe_zone_renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "view/palette.hpp"

namespace toroids {
namespace {

// On a world that wraps, the places nearest to one image of the zone's centre form a rectangle of
// the arena's size. All of the drawing stays inside that rectangle, so that the images tile.
struct ZoneImage {
    Vec2 centre;
    Vec2 half_size;

    // Returns the distance from the centre to the rectangle's side along `course`.
    float reach(Vec2 course) const {
        return 1 / std::max(std::abs(course.x) / half_size.x, std::abs(course.y) / half_size.y);
    }
    Vec2 point(Vec2 course, float radius) const {
        return centre + course * std::min(radius, reach(course));
    }
};

// Tints all that is outside the zone, and draws the zone's edge.
void draw_zone_outside(const Painter& painter, const ZoneImage& image, float radius, float pulse) {
    constexpr int slices = 30;  // from each corner to the next
    const Angle corner = angle_of(image.half_size);
    const std::array corners{-corner, corner, ai::half_turn - corner, ai::half_turn + corner,
                             ai::full_turn - corner};
    Polyline edge;
    const auto draw_edge = [&] {
        if (edge.size() > 1) painter.path(edge, {palette::danger * pulse, 3.5f, 2});
        edge.clear();
    };
    for (std::size_t side = 0; side + 1 < corners.size(); ++side) {
        const Angle step = (corners.at(side + 1) - corners.at(side)) / slices;
        for (int i = 0; i < slices; ++i) {
            const Vec2 from = direction(corners.at(side) + step * static_cast<float>(i));
            const Vec2 to = direction(corners.at(side) + step * static_cast<float>(i + 1));
            if (radius >= std::max(image.reach(from), image.reach(to))) {
                draw_edge();
                continue;
            }
            const std::array<ColouredVertex, 4> slice{
                {{image.point(from, radius), palette::danger},
                 {image.point(from, image.reach(from)), palette::danger},
                 {image.point(to, image.reach(to)), palette::danger},
                 {image.point(to, radius), palette::danger}}};
            painter.fill(slice, 0.13f);
            if (edge.empty()) edge.push_back(image.point(from, radius));
            edge.push_back(image.point(to, radius));
        }
    }
    draw_edge();
}

void draw_final_circle(const Painter& painter, Vec2 centre, float radius, float time) {
    constexpr int dashes = 24;
    const Angle each = ai::full_turn / dashes;
    for (int i = 0; i < dashes; ++i)
        painter.arc(centre, radius, each * (static_cast<float>(i) + time / 2), each / 2,
                    {palette::danger * 0.5f, 2});
}

}  // namespace

void draw_safe_zone(const Painter& painter, const Camera& camera, const Frame& frame) {
    if (!frame.safe_zone || !frame.safe_zone->is_announced) return;
    const SafeZoneView& zone = *frame.safe_zone;
    const Vec2 half_size = frame.space.size() / 2;
    const float pulse = frame.flashes ? 0.85f + 0.15f * std::sin(camera.time * 5) : 1;
    camera.for_each_image(zone.centre, {-half_size, half_size}, [&](Vec2 at) {
        draw_zone_outside(painter, {at, half_size}, zone.radius, pulse);
        if (zone.radius > zone.final_radius)
            draw_final_circle(painter, at, zone.final_radius, camera.time);
    });
}

}  // namespace toroids
