// Runs the game's frames. A desktop program loops, but a page must return to the browser, which
// then calls it for each frame.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

namespace toroids::platform {

using Seconds = std::chrono::duration<double>;

/// Runs one frame. Returns how long to wait before the next, or nothing if that was the last.
using FrameFunction = std::function<std::optional<Seconds>()>;

/// On a desktop this returns after the last frame. In a browser it returns before the first, so
/// `frame` must own all that it uses.
void run_main_loop(const FrameFunction& frame);

}  // namespace toroids::platform
