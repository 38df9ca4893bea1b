#include "toroids/ai/steering/right_of_way.hpp"

namespace toroids::ai {

std::optional<Vec2> way_out(const Space& space, const Mover& self, const Lane& lane, float margin) {
    const Segment line = lane.area.line;
    const float safe = lane.area.radius + self.radius + margin;
    const Vec2 outward = -offset_to(space, self.at, line);
    const Vec2 course = unit(line.span, {1, 0});
    if (length(outward) >= safe || dot(outward, course) < -lane.area.radius) return std::nullopt;
    // Always leave sideways: straight ahead, the large ship would only catch up again.
    const float aside = dot(outward, right_of(course));
    return right_of(course) * (std::copysign(safe, aside) - aside);
}

Point place_aside(const Space& space, const Mover& self, Point place, const Lane& lane,
                  float margin) {
    const Segment line = lane.area.line;
    Vec2 out = right_of(unit(line.span, {1, 0}));
    if (dot(offset_to(space, self.at, line), out) > 0) out = -out;
    const float wrong_side = std::max(0.0f, dot(offset_to(space, place, line), out));
    return space.moved(place, out * (lane.area.radius + self.radius + margin + wrong_side));
}

}  // namespace toroids::ai
