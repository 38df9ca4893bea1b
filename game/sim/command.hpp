// The only way to fly a ship, for a person and a brain alike. The hull decides which parts work.
#pragma once

#include <optional>

#include "content/units.hpp"
#include "toroids/ai/steering/motor.hpp"

namespace toroids {

enum class Ability : std::uint8_t { None, Shield, Hyperspace, Reload, Leave };

struct Command {
    ai::Controls controls;
    std::optional<Angle> aim;         ///< a bearing; the gun follows it as far as it can traverse
    bool fire = false;                ///< held
    Ability ability = Ability::None;  ///< held
    bool pennant = false;             ///< held, by the leader of a squad
};

}  // namespace toroids
