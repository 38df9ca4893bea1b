#include "platform/environment.hpp"

#include <unistd.h>

#include <cstdlib>
#include <iostream>

namespace toroids::platform {

std::filesystem::path user_data_folder() {
    using std::filesystem::path;
    const char* data = std::getenv("XDG_DATA_HOME");
    const char* home = std::getenv("HOME");
    return (data != nullptr && *data != 0 ? path(data) : path(home ? home : "/") / ".local/share") /
           "toroids";
}

std::ostream* standard_stream_at(const std::filesystem::path& path) {
    if (path == "/dev/stdout" || path == "/dev/fd/1") return &std::cout;
    return path == "/dev/stderr" || path == "/dev/fd/2" ? &std::cerr : nullptr;
}

bool is_stderr_a_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace toroids::platform
