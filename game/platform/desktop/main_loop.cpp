#include "platform/main_loop.hpp"

#include <thread>

namespace toroids::platform {

void run_main_loop(const FrameFunction& frame) {
    while (const std::optional<Seconds> wait = frame()) std::this_thread::sleep_for(*wait);
}

}  // namespace toroids::platform
