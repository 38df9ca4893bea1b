// Runs the real program as a script would: from another folder, and with no display.
#pragma once

#include "support/process.hpp"

namespace toroids::test {

struct CommandResult {
    int status;
    std::string out;
    std::string err;
};

inline CommandResult run_headless(Arguments command, const Arguments& arguments) {
    command.insert(command.begin(), {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u",
                                     "SDL_VIDEODRIVER", "-u", "XDG_RUNTIME_DIR"});
    command.insert(command.end(), arguments.begin(), arguments.end());
    Process process(command);
    const int status = process.wait();
    return {status, process.out(), process.err()};
}

inline CommandResult run_toroids(const Arguments& arguments) {
    return run_headless({program_path()}, arguments);
}

}  // namespace toroids::test
