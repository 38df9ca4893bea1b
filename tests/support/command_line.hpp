// Runs the real program as a script would: from another folder, and with no display.
#pragma once

#include "support/process.hpp"

namespace toroids::test {

struct ProcessExitAndOutput {
    int status;
    std::string out;
    std::string err;
};

inline ProcessExitAndOutput run_headless(ChildCommandLine command,
                                         const ChildCommandLine& arguments) {
    command.insert(command.begin(), {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u",
                                     "SDL_VIDEODRIVER", "-u", "XDG_RUNTIME_DIR"});
    command.insert(command.end(), arguments.begin(), arguments.end());
    ChildProcess process(command);
    const int status = process.wait();
    return {status, process.out(), process.err()};
}

inline ProcessExitAndOutput run_toroids(const ChildCommandLine& arguments) {
    return run_headless({program_path()}, arguments);
}

}  // namespace toroids::test
