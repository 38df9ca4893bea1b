#include "platform/capabilities.hpp"

namespace toroids::platform {

// SDL mixes on the page's thread, between the game's frames, so a buffer must outlast a slow frame.
// Web Audio takes only powers of two. This is 43 ms at 48 kHz, and half of it would leave a gap
// whenever a frame took more than 21 ms.
int audio_buffer_frames() { return 2048; }

bool has_shared_files() { return false; }

}  // namespace toroids::platform
