// Steps bodies on a torus, as physics.hpp describes. An Engine holds only working memory.
#pragma once

#include <memory>

#include "sim/physics/physics.hpp"

namespace toroids::physics {

class PhysicsEngine {
public:
    explicit PhysicsEngine(const Torus& torus);
    ~PhysicsEngine();
    PhysicsEngine(const PhysicsEngine&) = delete;
    PhysicsEngine& operator=(const PhysicsEngine&) = delete;
    PhysicsEngine(PhysicsEngine&&) = delete;
    PhysicsEngine& operator=(PhysicsEngine&&) = delete;

    /// Moves the bodies on by one tick. Impacts come in the order of their colliders, one for a
    /// pair, and last until the next call.
    std::span<const Impact> advance(std::span<const Collider> colliders,
                                    std::span<const WallPiece> walls = {});

private:
    struct Box2dScratch;
    std::unique_ptr<Box2dScratch> memory_;
};

}  // namespace toroids::physics
