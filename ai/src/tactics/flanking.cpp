#include "toroids/ai/tactics/flanking.hpp"

namespace toroids::ai {

Vec2 ring_axis(const Space& space, Point target, Point from) {
    const Vec2 axis = space.size().x >= space.size().y ? Vec2{1, 0} : Vec2{0, 1};
    return dot(space.displacement(target, from), axis) < 0 ? -axis : axis;
}

Vec2 way_without_passing(const Space& space, Point from, Point target, Vec2 offset, Vec2 axis) {
    const float ring = std::abs(dot(space.size(), axis));
    const auto round_the_ring = [&](Vec2 from_target) {
        const float along_axis = dot(from_target, axis);
        return along_axis < 0 ? along_axis + ring : along_axis;
    };
    const Vec2 side = right_of(axis);
    const Vec2 shortest = space.displacement(from, space.moved(target, offset));
    return axis * (round_the_ring(offset) - round_the_ring(space.displacement(target, from))) +
           side * dot(shortest, side);
}

}  // namespace toroids::ai
