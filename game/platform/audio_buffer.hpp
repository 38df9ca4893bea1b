// The size of the audio device's buffer: the smallest that the system keeps filled.
#pragma once

namespace toroids::platform {

/// Returns the buffer's length in stereo frames.
int audio_buffer_frames();

}  // namespace toroids::platform
