// What step() works in, kept from tick to tick so that it need not allocate. No result depends on
// what an earlier step left here.
#pragma once

#include "sim/combat/shot_catcher.hpp"
#include "sim/combat/shot_target_index.hpp"
#include "sim/physics/collisions.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

struct StepScratch {
    explicit StepScratch(const Torus& torus)
        : census(torus), catcher(torus), targets(torus), crashes(torus) {}

    ShipIndex census;  ///< it is current when step() returns
    ShotCatcher catcher;
    ShotTargetIndex targets;
    CollisionScratch crashes;
};

}  // namespace toroids
