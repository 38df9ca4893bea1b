// Steps bodies on a torus, as physics.hpp describes. A PhysicsEngine holds only scratch memory.
#pragma once

#include <memory>

#include "sim/physics/physics.hpp"

namespace toroids::physics {

class PhysicsEngine {
public:
    explicit PhysicsEngine(const Space& space);
    ~PhysicsEngine();
    PhysicsEngine(const PhysicsEngine&) = delete;
    PhysicsEngine& operator=(const PhysicsEngine&) = delete;
    PhysicsEngine(PhysicsEngine&&) = delete;
    PhysicsEngine& operator=(PhysicsEngine&&) = delete;

    /// Advances the bodies by one tick. Returns one impact for each colliding pair, in collider
    /// order. The result is valid until the next call.
    std::span<const CollisionImpact> advance(std::span<const Collider> colliders,
                                             std::span<const WallPiece> walls = {});

private:
    struct Box2dScratch;
    std::unique_ptr<Box2dScratch> scratch_;
};

}  // namespace toroids::physics
