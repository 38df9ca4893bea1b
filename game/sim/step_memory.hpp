// What step() works in, kept from tick to tick so that it need not allocate. No result depends on
// what an earlier step left here.
#pragma once

#include "sim/census.hpp"
#include "sim/collisions.hpp"
#include "sim/shot_catcher.hpp"
#include "sim/targets.hpp"

namespace toroids {

struct StepMemory {
    explicit StepMemory(const Torus& torus)
        : census(torus), catcher(torus), targets(torus), crashes(torus) {}

    Census census;  ///< it is current when step() returns
    ShotCatcher catcher;
    Targets targets;
    CrashMemory crashes;
};

}  // namespace toroids
