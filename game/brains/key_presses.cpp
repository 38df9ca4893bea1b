#include "brains/key_presses.hpp"

namespace toroids {
namespace {

/// A key, or a pair of opposite keys.
struct HeldKey {
    float value = 0;  ///< -1, 0 or 1.
    Ticks until;      ///< The value cannot change before this time.
};

struct HeldKeys {
    HeldKey turn;
    HeldKey thrust;
    HeldKey fire;
    HeldKey shield;
    HeldKey jump;
};

float key_value(float control, float threshold) {
    return std::abs(control) >= threshold ? std::copysign(1.0f, control) : 0;
}

}  // namespace

Command press_keys(const Command& wanted, const HumanLimits& limits, Ticks now, Mind& mind) {
    // A turn of less than one tick is too small to make with a key.
    constexpr float turn_threshold = 1;
    constexpr float thrust_threshold = 0.35f;
    const auto press = [&](HeldKey& key, float value, Ticks least_hold = {}) {
        if (value == key.value || now < key.until) return key.value;
        const float seconds = mind.random.between(limits.key_hold.low, limits.key_hold.high);
        const Ticks hold{static_cast<int>(std::ceil(seconds * ticks_per_second))};
        key = {value, now + std::max(hold, value != 0 ? least_hold : Ticks{})};
        return value;
    };
    const auto is_down = [&](HeldKey& key, bool is_wanted, Ticks least_hold = {}) {
        return press(key, is_wanted ? 1 : 0, least_hold) != 0;
    };
    auto& keys = mind.action_states.edit<HeldKeys>();
    Command command;
    command.controls.turn = press(keys.turn, key_value(wanted.controls.turn, turn_threshold));
    command.controls.thrust =
        press(keys.thrust, key_value(wanted.controls.thrust, thrust_threshold));
    command.fire = is_down(keys.fire, wanted.fire, limits.fire_hold);
    if (is_down(keys.shield, wanted.ability == ShipAbility::Shield, limits.shield_hold))
        command.ability = ShipAbility::Shield;
    if (is_down(keys.jump, wanted.ability == ShipAbility::Hyperspace))
        command.ability = ShipAbility::Hyperspace;
    return command;
}

}  // namespace toroids
