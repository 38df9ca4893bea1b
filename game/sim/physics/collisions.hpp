// Hands the rocks and ships to the physics, and turns hard impacts into harm.
#pragma once

#include "sim/physics/physics_engine.hpp"
#include "sim/step_context.hpp"

namespace toroids {

/// What a collider stands for. With neither set, it is a wall.
struct ColliderOwner {
    Rock* rock = nullptr;
    Ship* ship = nullptr;

    DamageCause cause() const;
    std::optional<ShipIdentity> source() const;
};

struct CollisionScratch {
    explicit CollisionScratch(const Torus& torus) : engine(torus) {}

    physics::PhysicsEngine engine;
    std::vector<physics::Collider> colliders;
    std::vector<ColliderOwner> parties;
};

void move_bodies(const StepContext& stage, CollisionScratch& memory);

}  // namespace toroids
