#include "platform/environment.hpp"

namespace toroids::platform {

// The page keeps this folder in the browser's storage.
std::filesystem::path user_data_folder() { return "/data"; }

std::ostream* standard_stream_at(const std::filesystem::path& /*path*/) { return nullptr; }

bool is_stderr_a_terminal() { return false; }

}  // namespace toroids::platform
