#include "platform/audio_buffer.hpp"

namespace toroids::platform {

// SDL mixes on a thread of its own, so 12 ms is enough.
int audio_buffer_frames() { return 512; }

}  // namespace toroids::platform
