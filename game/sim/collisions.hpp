// Hands the rocks and ships to the physics, and turns hard impacts into harm.
#pragma once

#include "sim/physics/engine.hpp"
#include "sim/stage.hpp"

namespace toroids {

/// What a collider stands for. With neither set, it is a wall.
struct Party {
    Rock* rock = nullptr;
    Ship* ship = nullptr;

    Cause cause() const;
    std::optional<Owner> source() const;
};

struct CrashMemory {
    explicit CrashMemory(const Torus& torus) : engine(torus) {}

    physics::Engine engine;
    std::vector<physics::Collider> colliders;
    std::vector<Party> parties;
};

void move_bodies(const Stage& stage, CrashMemory& memory);

}  // namespace toroids
