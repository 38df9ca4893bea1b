#include "client/render/arena/seam_markers.hpp"

#include "content/assets.hpp"

namespace toroids {
namespace {

// How long before it crosses an object is marked, in seconds, by SeamMarker::Kind.
constexpr std::array seam_warning_seconds{1.5f, 0.7f, 1.8f};
// A ship this near to the seam is marked whichever way it is moving, because it can shoot across.
constexpr float ship_near_seam_distance = 170;

void add_seam_markers(const Space& space, const MotionView& motion, SeamMarker marker,
                      std::vector<SeamMarker>& markers) {
    const Vec2 size = space.size();
    const Vec2 at = space.coordinates(motion.at);
    const float warning = seam_warning_seconds.at(index_of(marker.kind));
    // An object that leaves in the direction `out` comes in by the opposite edge.
    for (const Vec2 out : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        if (!(out.x != 0 ? space.x() : space.y()).wraps()) continue;
        const float to_edge = std::max(0.0f, dot(size, out)) - dot(at, out);
        const float speed = dot(motion.velocity, out);
        const float seconds =
            speed > 1 ? std::min(warning, std::max(0.0f, to_edge - marker.radius) / speed)
                      : warning;
        marker.urgency = 1 - seconds / warning;
        const float lead =
            marker.urgency > 0 && marker.kind != SeamMarker::Kind::Ship ? seconds : 0;
        if (marker.kind == SeamMarker::Kind::Ship)
            marker.urgency =
                std::max(marker.urgency, 0.6f * (1 - to_edge / ship_near_seam_distance));
        // The marker gives way to the object itself as that comes into view.
        marker.urgency *= std::min(1.0f, to_edge / marker.radius);
        if (marker.urgency <= 0) continue;
        const Vec2 crossing = space.coordinates(space.moved(motion.at, motion.velocity * lead));
        marker.at = crossing - out * (dot(crossing, out) - std::min(0.0f, dot(size, out)));
        marker.inwards = out;
        marker.heading = marker.kind == SeamMarker::Kind::Shot ? unit(motion.velocity) : out;
        markers.push_back(marker);
    }
}

void draw_seam_marker(const Painter& painter, const SeamMarker& marker, float ui_scale) {
    const float urgency = marker.urgency;
    const Colour colour = marker.colour * std::min(0.35f + 0.65f * urgency, 5 * urgency);
    // A bar along the edge shows how wide the object is.
    const Vec2 middle = marker.at + marker.inwards * (3 * ui_scale);
    const Vec2 half = right_of(marker.inwards) * (marker.radius + 22 * ui_scale);
    painter.gradient(
        std::array{ColouredVertex{middle - half, colour * 0}, ColouredVertex{middle, colour},
                   ColouredVertex{middle + half, colour * 0}},
        (3 + 4 * urgency) * ui_scale, 1.5f * urgency);

    const auto chevron = [&](float depth, float width) {
        const Vec2 tip = marker.at + marker.inwards * (depth * ui_scale);
        const Vec2 arm = Vec2{-0.75f, 1} * (width * ui_scale);
        painter.path(
            {tip + along(marker.heading, arm), tip, tip + along(marker.heading, {arm.x, -arm.y})},
            {colour, 2.6f * ui_scale, urgency});
    };
    switch (marker.kind) {
        case SeamMarker::Kind::Ship:
            chevron(20 + 4 * urgency, 10 + 5 * urgency);
            if (urgency > 0.6f) chevron(36, 14);
            break;
        case SeamMarker::Kind::Shot: chevron(16 + 8 * urgency, 6 + 4 * urgency); break;
        case SeamMarker::Kind::Rock: {
            // A dome rises from the edge, like the rock that follows it.
            const Vec2 foot = right_of(marker.inwards) * (0.8f * marker.radius + 4 * ui_scale);
            const Vec2 rise = marker.inwards * ((5 + 11 * urgency) * ui_scale);
            painter.path({middle - foot, middle - foot * 0.45f + rise, middle + foot * 0.45f + rise,
                          middle + foot},
                         {colour * 0.8f, 2 * ui_scale});
            break;
        }
    }
}

}  // namespace

std::vector<SeamMarker> seam_markers_of(const Frame& frame, const Assets& assets) {
    using Kind = SeamMarker::Kind;
    constexpr float shot_radius = 4;
    std::vector<SeamMarker> markers;
    const auto add = [&](const auto& entity, Kind kind, float radius) {
        add_seam_markers(frame.space, entity.motion,
                         {.kind = kind, .radius = std::max(1.0f, radius), .colour = entity.colour},
                         markers);
    };
    // In a duel of two people, each is the other's rival.
    const auto is_rival = [&](const ShipView& ship) {
        return frame.safe_zone && (ship.player_number == 2 || !frame.hud.players.back().autopilot);
    };
    for (const RockView& rock : frame.rocks) add(rock, Kind::Rock, rock.radius);
    for (const ShipView& ship : frame.ships) {
        // The marker must not give away a ship that a nebula hides.
        if ((!ship.is_player || is_rival(ship)) && ship.fog < 1)
            add(ship, Kind::Ship, assets.ships[ship.type].hull.shape.radius);
    }
    for (const ShotView& shot : frame.shots) {
        if (shot.hostile) add(shot, Kind::Shot, shot_radius);
    }
    return markers;
}

void draw_seam_markers(const Painter& painter, std::span<const SeamMarker> markers,
                       float ui_scale) {
    for (const SeamMarker& marker : markers) draw_seam_marker(painter, marker, ui_scale);
}

}  // namespace toroids
