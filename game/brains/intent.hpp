// What a ship intends to do on this update. The actions of the active states run from outermost to
// innermost and all write to one Intent, so a parent state can aim while its child steers.
#pragma once

#include "sim/world/command.hpp"
#include "toroids/ai/core/status.hpp"
#include "toroids/ai/groups/gates.hpp"

namespace toroids {

struct Intent {
    Vec2 steering;  ///< The desired acceleration.
    /// If set, these replace `steering`. The steering pipeline and the look-ahead set them.
    std::optional<ai::Controls> controls;
    std::optional<Angle> facing;  ///< The desired heading, if it is not along `steering`.
    std::optional<Angle> aim;
    /// The object that the action is attending to. The overlays draw it.
    std::optional<Mover> focus;
    /// The offset to where the action means to take the ship, which may be the long way round the
    /// torus. Empty if the action only steers. The `intent` overlay draws it.
    std::optional<Vec2> destination;
    bool follows_squad = false;  ///< `destination` is the slot or the post that the squad gave.
    bool free_aim = false;
    bool fire = false;
    bool sprint = false;
    /// The ship wants to attack the enemy, which may need an attack token.
    bool engaging = false;
    bool in_manoeuvre = false;     ///< An active behaviour is `breakable`.
    bool steering_locked = false;  ///< Later actions must add nothing to `steering`.
    bool travelling = false;       ///< The ship is following its navigator's route.
    /// The ship wants to reserve its next cell at this gate.
    std::optional<ai::Crossing> crossing;
    /// The offset to a breakable wall that blocks the ship's only route.
    std::optional<Vec2> wall_to_breach;
    ShipAbility ability = ShipAbility::None;
    std::optional<GadgetUse> gadget_use;

    // The progress of the action that ran last. See ai::ActionProgress (planning/processor.hpp).
    ai::Status status = ai::Status::Running;
    std::optional<float> to_go;
    bool waiting = false;
};

}  // namespace toroids
