// A ship's engines, shield and hyperspace drive.
#pragma once

#include "sim/command.hpp"
#include "sim/stage.hpp"

namespace toroids {

void fly(const Stage& stage, Ship& ship, const Command& command);

}  // namespace toroids
