// The only way to fly a ship, for a person and a brain alike. The hull decides which parts work.
#pragma once

#include <optional>
#include <variant>

#include "content/game_rules.hpp"
#include "sim/world/ids.hpp"
#include "toroids/ai/steering/motor.hpp"

namespace toroids {

enum class Ability : std::uint8_t { None, Shield, Hyperspace, Reload, Leave };

/// Which rock, which ship, which pickup, or where.
using Target = std::variant<std::monostate, RockId, ShipId, PickupId, Point>;

struct GadgetUse {
    Gadget gadget{};
    Target target;
};

struct Command {
    ai::Controls controls;
    std::optional<Angle> aim;  ///< a bearing; the gun follows it as far as it can traverse
    bool free_aim = false;     ///< a player is aiming apart from steering, so the gun may swivel
    bool fire = false;         ///< held
    bool sprint = false;       ///< held; it does nothing while the gun is in use
    Ability ability = Ability::None;   ///< held
    bool pennant = false;              ///< held, by the leader of a squad
    bool manoeuvring = false;          ///< held, by a ship whose loss would break up a manoeuvre
    std::optional<GadgetUse> use;      ///< held
    bool call_out = false;             ///< for one tick; only a player can
    std::optional<std::uint8_t> pick;  ///< likewise: a place in its offer of upgrades
};

}  // namespace toroids
