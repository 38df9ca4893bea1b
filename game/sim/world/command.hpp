// A ship's input for one tick, from a player or a brain. It is the only way to control a ship, and
// the ship's type decides which parts take effect.
#pragma once

#include <optional>
#include <variant>

#include "content/game_rules.hpp"
#include "sim/world/ids.hpp"
#include "toroids/ai/steering/motor.hpp"

namespace toroids {

enum class ShipAbility : std::uint8_t { None, Shield, Hyperspace, Reload, Leave };

/// A rock, a ship, a pickup, a point, or no target.
using Target = std::variant<std::monostate, RockId, ShipId, PickupId, Point>;

struct GadgetUse {
    Gadget gadget{};
    Target target;
};

struct Command {
    ai::Controls controls;
    /// A world bearing. The gun turns towards it within its arc.
    std::optional<Angle> aim;
    /// A player aims separately from steering, so the gun may swivel.
    bool free_aim = false;
    bool fire = false;    ///< Acts for as long as it is held.
    bool sprint = false;  ///< Acts while held, except when the gun is attacking.
    ShipAbility ability = ShipAbility::None;  ///< Acts for as long as it is held.
    bool leads_squad = false;                 ///< Set on every tick by the leader of a squad.
    /// Set on every tick by a ship whose loss would break up a manoeuvre, its own or its squad's.
    bool in_manoeuvre = false;
    std::optional<GadgetUse> gadget_use;  ///< Must be held throughout the wind-up.
    bool call_out = false;                ///< Set for one tick. Only players can call out.
    /// Set for one tick: an index into the player's UpgradeOffer.
    std::optional<std::uint8_t> upgrade_pick;
};

}  // namespace toroids
