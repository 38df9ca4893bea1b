// What the system can do.
#pragma once

namespace toroids::platform {

/// Returns the length, in stereo frames, of the smallest audio buffer that the system keeps filled.
int audio_buffer_frames();

/// Whether the user and other programs can reach the game's files. In a browser they cannot.
bool has_shared_files();

}  // namespace toroids::platform
