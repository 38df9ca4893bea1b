// Hands the rocks and ships to the physics, and turns hard impacts into harm.
#pragma once

#include "sim/stage.hpp"

namespace toroids {

void move_bodies(const Stage& stage);

}  // namespace toroids
