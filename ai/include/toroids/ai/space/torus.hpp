// Toroidal space: a world that wraps on both axes, as in Asteroids.
#pragma once

#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

/// A Space that wraps on both axes.
struct Torus : Space {
    explicit Torus(Vec2 extent) : Space(extent, Wrap::Both) {}
};

}  // namespace toroids::ai
