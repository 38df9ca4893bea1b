#include "stations.hpp"

namespace toroids::ai {
namespace {

// How much wider than itself a ship's slot is kept from a wall.
constexpr float berth = 1.4f;

// A slot of a rigid shape. One that would be in or behind a wall is drawn in towards the anchor.
Mover rigid_slot(const Terrain& terrain, const Mover& anchor, Vec2 arm, Angle turning,
                 float radius) {
    const Vec2 reach = terrain.reach({anchor.at, arm}, berth * radius);
    return {terrain.torus.moved(anchor.at, reach),
            anchor.velocity + right_of(reach) * turning.radians, radius};
}

// A slot measured back along the trail, and out from it as far as the walls there allow.
Mover trailing_slot(const Terrain& terrain, const Formation& formation, Vec2 offset, float radius) {
    const Trail::Spot spot = formation.trail.behind(
        terrain.torus, {formation.anchor.at, direction(formation.heading)}, -offset.x);
    const float room = std::max(0.0f, gap_at(terrain.torus, spot.at, terrain.walls) - 2 * radius);
    return {
        terrain.torus.moved(spot.at, right_of(spot.forward) * std::clamp(offset.y, -room, room)),
        spot.forward * length(formation.anchor.velocity), radius};
}

}  // namespace

void set_stations(Formation& formation, const March& march, const MarchingOrders& orders,
                  Angle turning) {
    const Terrain& terrain = march.map.terrain;
    const Torus& torus = terrain.torus;
    const Drill& drill = march.drill;
    const Vec2 forward = direction(formation.heading);
    const bool sliding =
        formation.passing == Passing::Nearing && drill.chokepoint == Chokepoint::Slide;
    const bool travelling = !orders.face && !orders.ward &&
                            length(formation.cruise) > march.members.front().mover.radius;
    const bool trailing =
        formation.bends || sliding || (drill.movement == Movement::Follow && travelling);

    float error = 0;
    for (std::size_t i = 0; i < formation.posts.size(); ++i) {
        Formation::Post& post = formation.posts[i];
        const Mover& ship = march.members[i].mover;
        const Vec2 arm = along(forward, post.offset);
        post.station = trailing ? trailing_slot(terrain, formation, post.offset, ship.radius)
                                : rigid_slot(terrain, formation.anchor, arm, turning, ship.radius);
        // A ship that is early for its place in a column waits for it, and does not fly back.
        const float early = torus.distance(post.station.at, formation.anchor.at) -
                            torus.distance(ship.at, formation.anchor.at);
        if (formation.bends && early > 2 * ship.radius && length(formation.cruise) > ship.radius)
            post.station = {ship.at, {}, ship.radius};
        error += torus.distance(ship.at, post.station.at);

        if (drill.movement == Movement::Offsets && orders.goal && !orders.ward) {
            post.station = rigid_slot(terrain, *orders.goal, arm, {}, ship.radius);
        } else if (i == 0 && is_led(formation, drill, orders)) {
            post.station = {ship.at, formation.cruise, ship.radius};
        }
    }
    formation.error = error / static_cast<float>(formation.posts.size());
}

}  // namespace toroids::ai
