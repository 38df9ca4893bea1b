// Steps bodies on a torus, as physics.hpp describes. An Engine holds only working memory.
#pragma once

#include <memory>

#include "sim/physics/physics.hpp"

namespace toroids::physics {

class Engine {
public:
    explicit Engine(const Torus& torus);
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    Engine(Engine&&) = delete;
    Engine& operator=(Engine&&) = delete;

    /// Moves the bodies on by one tick. Impacts come in the order of their colliders, one for a
    /// pair, and last until the next call.
    std::span<const Impact> advance(std::span<const Collider> colliders,
                                    std::span<const WallPiece> walls = {});

private:
    struct Memory;
    std::unique_ptr<Memory> memory_;
};

}  // namespace toroids::physics
