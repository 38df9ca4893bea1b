// Scratch memory for step(), kept between ticks to avoid allocation. No result depends on what an
// earlier step left here.
#pragma once

#include "sim/combat/shot_catcher.hpp"
#include "sim/combat/shot_target_index.hpp"
#include "sim/physics/collisions.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

struct StepScratch {
    explicit StepScratch(const Space& space)
        : ship_index(space), shot_catcher(space), shot_targets(space), collisions(space) {}

    ShipSpatialIndex ship_index;  ///< Up to date when step() returns.
    ShotInterceptor shot_catcher;
    ShotTargetIndex shot_targets;
    CollisionScratch collisions;
};

}  // namespace toroids
