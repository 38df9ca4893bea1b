#include "brains/situation.hpp"

namespace toroids {

ai::Limits Situation::limits(float share_of_top_speed) const {
    // A ship that must turn before it can push needs a gentler hand.
    const ai::Motor& motor = type.handling.motor;
    return {.speed = type.handling.top_speed * share_of_top_speed,
            .acceleration = motor.forward,
            .response = motor.can_strafe() ? 0.25f : 0.35f};
}

Mover Situation::current(const Mover& sighted) const {
    return advanced(torus, sighted, to_seconds(now - mind.percept.taken));
}

Situation::Hazards Situation::solids() const {
    Hazards hazards;
    for (const Mover& solid : mind.percept.solids) hazards.push_back(current(solid));
    return hazards;
}

Situation::Hazards Situation::shots() const {
    Hazards hazards;
    for (const Mover& shot : mind.percept.shots) hazards.push_back(current(shot));
    return hazards;
}

std::optional<Mover> Situation::enemy() const {
    constexpr Ticks course_trusted{ticks_a_second};
    if (mind.enemy.latest() < now - senses.memory) return std::nullopt;
    return mind.enemy.estimate(torus, now, course_trusted, tick_seconds);
}

std::optional<Mover> Situation::target() const {
    return mind.percept.rock ? current(mind.percept.rock->mover) : enemy();
}

std::optional<Mover> Situation::pickup() const {
    return mind.percept.pickup ? std::optional(current(mind.percept.pickup->mover)) : std::nullopt;
}

}  // namespace toroids
