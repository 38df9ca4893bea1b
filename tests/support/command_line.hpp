// Runs the real program as a script would: from another folder, and with no display.
#pragma once

#include "support/process.hpp"

namespace toroids::test {

struct CommandResult {
    int status;
    std::string out;
    std::string err;
};

inline CommandResult toroids_with(Arguments setting, const Arguments& arguments) {
    setting.insert(setting.begin(), {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u",
                                     "SDL_VIDEODRIVER", "-u", "XDG_RUNTIME_DIR"});
    setting.insert(setting.end(), arguments.begin(), arguments.end());
    Process process(setting);
    const int status = process.wait();
    return {status, process.out(), process.err()};
}

inline CommandResult run(const Arguments& arguments) {
    return toroids_with({program()}, arguments);
}

}  // namespace toroids::test
