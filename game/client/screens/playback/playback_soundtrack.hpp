// The voice and the music of the lab and of a replay, which can both be paused and sped up.
#pragma once

#include "view/soundtrack_state.hpp"

namespace toroids {

inline SoundtrackState playback_soundtrack(const Frame& frame, float speed, bool is_stopped,
                                           const Volumes& volumes) {
    SoundtrackState track{.speech_paused = is_stopped, .volumes = volumes};
    // Speech can only be played in real time.
    if (speed == 1) track.line = frame.radio_line;
    if (!is_stopped) track.intensity = frame.intensity;
    return track;
}

}  // namespace toroids
