#include "platform/main_loop.hpp"

#include <iostream>

#include "platform/web/page_calls.hpp"

namespace toroids::platform {
namespace {

// It outlives main().
FrameFunction& registered_frame() {
    static FrameFunction frame;
    return frame;
}

}  // namespace

void run_main_loop(const FrameFunction& frame) {
    registered_frame() = frame;
    page_start_frames();
}

}  // namespace toroids::platform

// The browser paces the frames, so the wait that a frame asks for is not used.
int toroids_run_frame() {
    toroids::platform::FrameFunction& frame = toroids::platform::registered_frame();
    int status = EXIT_SUCCESS;
    try {
        if (frame()) return -1;
    } catch (const std::exception& error) {
        std::cerr << "toroids: " << error.what() << '\n';
        status = EXIT_FAILURE;
    }
    frame = nullptr;
    return status;
}
