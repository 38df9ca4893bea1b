#include "toroids/ai/groups/emergent.hpp"

#include <array>

namespace toroids::ai {

std::optional<Mover> place_in_v(const Torus& torus, const Mover& self,
                                std::span<const Mover> neighbours, float spacing) {
    constexpr Vec2 tuck{-0.7f, 0.7f};
    Vec2 drift = self.velocity;
    for (const Mover& bird : neighbours) drift += bird.velocity;
    const Vec2 course = unit(drift, {1, 0});
    const auto ahead = [&](const Mover& bird) {
        return dot(torus.displacement(self.at, bird.at), course);
    };
    const auto point = std::ranges::max_element(neighbours, {}, ahead);
    if (point == neighbours.end() || ahead(*point) <= 0) return std::nullopt;

    struct Arm {
        const Mover* last;        // The rearmost agent of the arm.
        const Mover* last_ahead;  // The rearmost of its agents that are ahead of `self`.
        int birds = 0;
    };
    std::array<Arm, 2> arms{{{&*point, &*point}, {&*point, &*point}}};
    const auto arm_of = [&](const Mover& bird) -> std::size_t {
        return cross(course, torus.displacement(point->at, bird.at)) > 0 ? 1 : 0;
    };
    for (const Mover& bird : neighbours) {
        if (&bird == &*point) continue;
        Arm& arm = arms.at(arm_of(bird));
        ++arm.birds;
        if (ahead(bird) < ahead(*arm.last)) arm.last = &bird;
        if (ahead(bird) > 0 && ahead(bird) < ahead(*arm.last_ahead)) arm.last_ahead = &bird;
    }

    const Arm& own = arms.at(arm_of(self));
    const Arm& other = arms.at(1 - arm_of(self));
    const bool crosses = own.last == own.last_ahead && other.birds < own.birds;
    const Mover& guide = crosses ? *other.last : *own.last_ahead;
    const float side = (arm_of(self) == 1) != crosses ? 1 : -1;
    // The agent crosses behind its own arm, because moving up first would make another agent the
    // last.
    const float back = crosses ? std::min(0.0f, ahead(*own.last) - ahead(guide)) : 0;
    const Vec2 offset{tuck.x * spacing + back, tuck.y * spacing * side};
    return Mover{torus.moved(guide.at, along(course, offset)), guide.velocity, self.radius};
}

}  // namespace toroids::ai
