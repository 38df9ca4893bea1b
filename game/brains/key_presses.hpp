// Turns a pilot's command into the key presses of a person (HumanLimits). Each control is fully on
// or off, and stays as it is for a minimum time. The gun fires along the nose.
#pragma once

#include "brains/mind.hpp"

namespace toroids {

Command press_keys(const Command& wanted, const HumanLimits& limits, Ticks now, Mind& mind);

}  // namespace toroids
