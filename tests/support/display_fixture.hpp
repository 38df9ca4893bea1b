// An Xvfb on which this process's own SDL opens its windows.
#pragma once

#include <SDL.h>

#include "support/process.hpp"

namespace toroids::test {

struct DisplayFixture {
    VirtualDisplay display;

    DisplayFixture() {
        SDL_setenv("DISPLAY", display.name().c_str(), 1);
        SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
        SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    }
};

}  // namespace toroids::test
