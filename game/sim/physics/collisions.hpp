// Runs the physics on the rocks and ships, and turns hard impacts into damage.
#pragma once

#include "sim/physics/physics_engine.hpp"
#include "sim/step_context.hpp"

namespace toroids {

/// The entity that a collider belongs to. If neither pointer is set, it is a wall.
struct ColliderOwner {
    Rock* rock = nullptr;
    Ship* ship = nullptr;

    DamageCause cause() const;
    std::optional<ShipIdentity> source() const;
};

struct CollisionScratch {
    explicit CollisionScratch(const Space& space) : engine(space) {}

    physics::PhysicsEngine engine;
    std::vector<physics::Collider> colliders;
    std::vector<ColliderOwner> owners;
};

void move_bodies(const StepContext& context, CollisionScratch& scratch);

}  // namespace toroids
