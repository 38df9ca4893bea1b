#include "marching_steps.hpp"

namespace toroids::ai {
namespace {

// A slot is kept this many times its ship's radius from a wall.
constexpr float wall_margin_factor = 1.4f;

// The end of `arm`, the offset from the anchor to a slot. An arm that meets a wall bends and runs
// on along it, preferably rearwards, so that slots stay apart and do not heap up at the wall.
Vec2 bend_along_wall(const Terrain& terrain, Point anchor, Vec2 arm, Vec2 forward, float radius) {
    constexpr float rearward_bias = 0.3f;
    if (!has_walls(terrain.space, terrain.walls)) return arm;
    const auto hit = cast_walls(terrain.space, {anchor, arm}, radius, terrain.walls);
    if (!hit) return arm;
    const Vec2 elbow = arm * hit->fraction;
    const Vec2 face = right_of(hit->normal);
    const float side = dot(unit(arm) - forward * rearward_bias, face) < 0 ? -1 : 1;
    const Vec2 rest = face * (side * length(arm - elbow));
    return elbow +
           terrain.reach({terrain.space.moved(anchor, elbow), rest}, radius / wall_margin_factor);
}

Mover rigid_slot(const Terrain& terrain, const Mover& anchor, Vec2 offset, Vec2 forward,
                 Angle turn_rate, float radius) {
    const Vec2 arm = bend_along_wall(terrain, anchor.at, along(forward, offset), forward,
                                     wall_margin_factor * radius);
    return kept_inside(terrain.space,
                       {terrain.space.moved(anchor.at, arm),
                        anchor.velocity + right_of(arm) * turn_rate.radians, radius});
}

// A slot measured back along the trail, and out from it as far as the walls there allow.
Mover trailing_slot(const Terrain& terrain, const Formation& formation, Vec2 offset, float radius) {
    const BreadcrumbTrail::Spot spot = formation.trail.behind(
        terrain.space, {formation.anchor.at, direction(formation.heading)}, -offset.x);
    const float max_side_offset =
        std::max(0.0f, clearance_at(terrain.space, spot.at, terrain.walls) - 2 * radius);
    return kept_inside(
        terrain.space,
        {terrain.space.moved(spot.at, right_of(spot.forward) *
                                          std::clamp(offset.y, -max_side_offset, max_side_offset)),
         spot.forward * length(formation.anchor.velocity), radius});
}

}  // namespace

void set_stations(Formation& formation, const FormationContext& context, const FormationGoal& goal,
                  Angle turn_rate) {
    const Terrain& terrain = context.map.terrain;
    const Space& space = terrain.space;
    const FormationPolicy& policy = context.policy;
    const Vec2 forward = direction(formation.heading);
    const bool sliding = formation.chokepoint_phase == ChokepointPhase::Nearing &&
                         policy.chokepoint == Chokepoint::Slide;
    const bool travelling = !goal.face && !goal.escortee &&
                            length(formation.cruise) > context.members.front().mover.radius;
    const bool trailing =
        formation.bends || sliding || (policy.movement == Movement::Follow && travelling);

    float error = 0;
    for (std::size_t i = 0; i < formation.posts.size(); ++i) {
        Formation::SlotAssignment& slot = formation.posts[i];
        const Mover& ship = context.members[i].mover;

        slot.station = trailing ? trailing_slot(terrain, formation, slot.offset, ship.radius)
                                : rigid_slot(terrain, formation.anchor, slot.offset, forward,
                                             turn_rate, ship.radius);
        // A ship that is ahead of its slot in a column waits for the slot, and does not fly back.
        const float early = space.distance(slot.station.at, formation.anchor.at) -
                            space.distance(ship.at, formation.anchor.at);
        if (formation.bends && early > 2 * ship.radius && length(formation.cruise) > ship.radius)
            slot.station = {ship.at, {}, ship.radius};
        error += space.distance(ship.at, slot.station.at);

        if (policy.movement == Movement::Offsets && goal.goal && !goal.escortee) {
            slot.station = rigid_slot(terrain, *goal.goal, slot.offset, forward, {}, ship.radius);
        } else if (i == 0 && is_led(formation, policy, goal)) {
            slot.station = {ship.at, formation.cruise, ship.radius};
        }
    }
    formation.error = error / static_cast<float>(formation.posts.size());
}

}  // namespace toroids::ai
