// Opens a file that has been dropped on the window.
#pragma once

#include "client/screens/client_context.hpp"

namespace toroids {

/// Shows a replay, or plays a level. The game that was under way is left as quitting leaves it. Any
/// other file gives a message, and changes nothing.
void open_dropped_file(ClientContext& context, const std::filesystem::path& file);

}  // namespace toroids
