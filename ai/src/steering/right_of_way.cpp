#include "toroids/ai/steering/right_of_way.hpp"

namespace toroids::ai {
namespace {

// Returns the unit vector in which to leave a lane that lies `to_lane` away: towards the ship's own
// side, unless an edge leaves no room for its hull there and the other side has more.
Vec2 lane_exit(const Space& space, const Mover& self, const Lane& lane, Vec2 to_lane,
               Vec2 own_side) {
    if (!space.has_edges()) return own_side;
    const float clear = lane.area.radius + self.radius;
    const auto room_on = [&](Vec2 side) {
        return space.edge_clearance(space.moved(self.at, side * (dot(to_lane, side) + clear)));
    };
    // An edge that runs across the lane is equally near to both sides, except for rounding.
    const float room = room_on(own_side);
    return room < self.radius && room_on(-own_side) > room + clear / 100 ? -own_side : own_side;
}

}  // namespace

std::optional<Vec2> way_out(const Space& space, const Mover& self, const Lane& lane, float margin) {
    const Segment line = lane.area.line;
    const float safe = lane.area.radius + self.radius + margin;
    const Vec2 outward = -offset_to(space, self.at, line);
    const Vec2 course = unit(line.span, {1, 0});
    if (length(outward) >= safe || dot(outward, course) < -lane.area.radius) return std::nullopt;
    // Always leave sideways: straight ahead, the large ship would only catch up again.
    const float aside = dot(outward, right_of(course));
    const Vec2 own_side = right_of(course) * std::copysign(1.0f, aside);
    const Vec2 out = lane_exit(space, self, lane, -outward, own_side);
    return out * (safe - dot(outward, out));
}

Point place_aside(const Space& space, const Mover& self, Point place, const Lane& lane,
                  float margin) {
    const Segment line = lane.area.line;
    const Vec2 to_lane = offset_to(space, self.at, line);
    const Vec2 right = right_of(unit(line.span, {1, 0}));
    const Vec2 out =
        lane_exit(space, self, lane, to_lane, dot(to_lane, right) > 0 ? -right : right);
    const float wrong_side = std::max(0.0f, dot(offset_to(space, place, line), out));
    return space.clamped(
        space.moved(place, out * (lane.area.radius + self.radius + margin + wrong_side)),
        self.radius);
}

}  // namespace toroids::ai
