// Scratch memory for step(), kept between ticks to avoid allocation. No result depends on what an
// earlier step left here.
#pragma once

#include "sim/combat/shot_catcher.hpp"
#include "sim/combat/shot_target_index.hpp"
#include "sim/physics/collisions.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

struct StepScratch {
    explicit StepScratch(const Torus& torus)
        : census(torus), catcher(torus), targets(torus), crashes(torus) {}

    ShipIndex census;  ///< Up to date when step() returns.
    ShotCatcher catcher;
    ShotTargetIndex targets;
    CollisionScratch crashes;
};

}  // namespace toroids
