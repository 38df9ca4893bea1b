#include "platform/capabilities.hpp"

namespace toroids::platform {

// SDL mixes on a thread of its own, so 12 ms is enough.
int audio_buffer_frames() { return 512; }

bool has_shared_files() { return true; }

}  // namespace toroids::platform
