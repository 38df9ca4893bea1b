// Draws a finished game as one SVG: the level, what the agents drew, and the numbered events.
#pragma once

#include <string>

#include "world.hpp"

namespace stealth {

std::string picture_of(const World& world);

}  // namespace stealth
