// Toroidal space: a world that wraps on both axes. `Torus` is declared in space.hpp, with the other
// kinds of space, so every header that takes a Space provides it.
#pragma once

#include "toroids/ai/space/space.hpp"
