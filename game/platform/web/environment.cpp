#include "platform/environment.hpp"

#include <iostream>

namespace toroids::platform {

// The page keeps this folder in the browser's storage.
std::filesystem::path user_data_folder() { return "/data"; }

std::ostream* standard_stream_at(const std::filesystem::path& path) {
    return path == "/dev/stdout" ? &std::cout : nullptr;
}

bool is_stderr_a_terminal() { return false; }

}  // namespace toroids::platform
