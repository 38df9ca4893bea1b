#include "client/render/keep_clear_zones.hpp"

#include <limits>

#include "client/render/arena/entity_renderer.hpp"
#include "client/render/arena/ship_renderer.hpp"
#include "client/render/viewport.hpp"
#include "content/assets.hpp"

namespace toroids {

KeepClearZones::KeepClearZones(const Frame& frame, const Assets& assets, const Camera& camera,
                               const Viewport& arena, float fade_distance)
    : fade_distance_(fade_distance) {
    const auto add = [&](Point centre, float radius, ZoneScope scope) {
        camera.for_each_image(centre, radius, [&](Vec2 at) {
            zones_.push_back({arena.to_pixels(at), radius * arena.scale, scope});
        });
    };
    for (const ShipView& ship : frame.ships)
        add(camera.interpolated_position(ship.motion), drawn_radius(ship, assets),
            ZoneScope::Ships);
    for (const ShotView& shot : frame.shots) {
        constexpr float half_width = 7;
        const float half_length = trail_length(shot) / 2;
        add(camera.space.moved(camera.interpolated_position(shot.motion),
                               unit(shot.motion.velocity) * -half_length),
            half_length + half_width, shot.hostile ? ZoneScope::Threats : ZoneScope::AllButRocks);
    }
    for (const MineView& mine : frame.mines) add(mine.at, mine.radius, ZoneScope::AllButRocks);
    for (const PickupView& pickup : frame.pickups)
        add(camera.interpolated_position(pickup.motion), pickup.radius, ZoneScope::AllButRocks);
    for (const RockView& rock : frame.rocks)
        add(camera.interpolated_position(rock.motion), rock.radius, ZoneScope::Everything);
    if (!frame.level_map) return;
    // Labels keep off the names of the goal and the beacons where there is room, as they do rocks.
    constexpr float name_radius = 50;
    if (const auto& goal = frame.level_map->goal)
        add(goal->centre, name_radius, ZoneScope::Everything);
    for (const Point beacon : frame.level_map->beacons)
        add(beacon, name_radius, ZoneScope::Everything);
}

float KeepClearZones::clearance(ai::Box box, ZoneScope scope) const {
    float least = std::numeric_limits<float>::max();
    for (const KeepClearZone& zone : zones_) {
        if (zone.scope > scope) continue;
        const Vec2 gap{std::max({box.low.x - zone.centre.x, zone.centre.x - box.high.x, 0.0f}),
                       std::max({box.low.y - zone.centre.y, zone.centre.y - box.high.y, 0.0f})};
        if (std::max(gap.x, gap.y) - zone.radius < least)
            least = std::min(least, length(gap) - zone.radius);
    }
    return least;
}

float KeepClearZones::text_opacity(ai::Box box) const {
    return std::clamp(clearance(box, ZoneScope::AllButRocks), 0.0f, fade_distance_) /
           fade_distance_;
}

}  // namespace toroids
