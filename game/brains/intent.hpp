// What a ship means to do this tick. The active states' actions run outer to inner and add to one
// Intent, so a parent can aim while its child steers.
#pragma once

#include "sim/world/command.hpp"
#include "toroids/ai/core/status.hpp"
#include "toroids/ai/groups/gates.hpp"

namespace toroids {

struct Intent {
    Vec2 steering;  ///< the acceleration wanted
    std::optional<ai::Controls>
        controls;               ///< in its place, from the pipeline or from looking ahead
    std::optional<Angle> face;  ///< where to point, if not along the steering
    std::optional<Angle> aim;
    std::optional<Mover> focus;  ///< what this is all about, for the overlays
    bool free_aim = false;
    bool fire = false;
    bool sprint = false;
    bool engaging = false;                 ///< wants to attack the enemy, which may take a token
    bool committed = false;                ///< nothing is to be added to the steering
    bool travelling = false;               ///< its navigator is in use
    std::optional<ai::Crossing> crossing;  ///< it wants its next cell at this gate
    Ability ability = Ability::None;
    std::optional<GadgetUse> use;

    // How the action that ran last is getting on (planning/processor.hpp).
    ai::Status status = ai::Status::Running;
    std::optional<float> to_go;
    bool waiting = false;
};

}  // namespace toroids
