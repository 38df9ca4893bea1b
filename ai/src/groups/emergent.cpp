#include "toroids/ai/groups/emergent.hpp"

#include <array>

namespace toroids::ai {

std::optional<Mover> place_in_v(const Space& space, const Mover& self,
                                std::span<const Mover> neighbours, float spacing) {
    constexpr Vec2 slot_offset{-0.7f, 0.7f};
    Vec2 velocity_sum = self.velocity;
    for (const Mover& neighbour : neighbours) velocity_sum += neighbour.velocity;
    const Vec2 course = unit(velocity_sum, {1, 0});
    const auto ahead = [&](const Mover& neighbour) {
        return dot(space.displacement(self.at, neighbour.at), course);
    };
    const auto apex = std::ranges::max_element(neighbours, {}, ahead);
    if (apex == neighbours.end() || ahead(*apex) <= 0) return std::nullopt;

    struct WedgeArm {
        const Mover* last;        // The rearmost agent of the arm.
        const Mover* last_ahead;  // The rearmost of its agents that are ahead of `self`.
        int count = 0;
    };
    std::array<WedgeArm, 2> arms{{{&*apex, &*apex}, {&*apex, &*apex}}};
    const auto arm_of = [&](const Mover& neighbour) -> std::size_t {
        return cross(course, space.displacement(apex->at, neighbour.at)) > 0 ? 1 : 0;
    };
    for (const Mover& neighbour : neighbours) {
        if (&neighbour == &*apex) continue;
        WedgeArm& arm = arms.at(arm_of(neighbour));
        ++arm.count;
        if (ahead(neighbour) < ahead(*arm.last)) arm.last = &neighbour;
        if (ahead(neighbour) > 0 && ahead(neighbour) < ahead(*arm.last_ahead))
            arm.last_ahead = &neighbour;
    }

    const WedgeArm& own = arms.at(arm_of(self));
    const WedgeArm& other = arms.at(1 - arm_of(self));
    const bool crosses = own.last == own.last_ahead && other.count < own.count;
    const Mover& followed = crosses ? *other.last : *own.last_ahead;
    const float side = (arm_of(self) == 1) != crosses ? 1 : -1;
    // The agent crosses behind its own arm, because moving up first would make another agent the
    // last.
    const float back = crosses ? std::min(0.0f, ahead(*own.last) - ahead(followed)) : 0;
    const Vec2 offset{slot_offset.x * spacing + back, slot_offset.y * spacing * side};
    return kept_inside(
        space, {space.moved(followed.at, along(course, offset)), followed.velocity, self.radius});
}

}  // namespace toroids::ai
