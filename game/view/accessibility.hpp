// Changes to a frame for the sake of the eyes that will see it. None reaches the match.
#pragma once

#include "content/assets.hpp"
#include "view/frame.hpp"

namespace toroids {

struct AccessibilityOptions {
    /// Friends are blue, enemies orange or yellow, and rocks grey: these stay apart without red or
    /// green sight. Types of enemy are then told by their shapes.
    bool safe_colours = false;
    bool shake = true;
    bool flashes = true;
};

void adapt(Frame& frame, const Assets& assets, const AccessibilityOptions& comfort);

}  // namespace toroids
