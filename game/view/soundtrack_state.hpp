// The state of the audio that continues across ticks (speech and music), as plain data.
#pragma once

#include <optional>

#include "view/frame.hpp"

namespace toroids {

/// Each volume ranges from 0 (silent) to `full`.
struct Volumes {
    static constexpr int full = 10;

    int effects = 8;
    int voice = 8;
    int music = 8;
};

struct SoundtrackState {
    std::optional<RadioLineView> line;
    std::optional<float> intensity;  ///< From 0 to 1. If empty, the music is paused.
    bool speech_paused = false;      ///< The line will resume from where it stopped.
    Volumes volumes;
};

}  // namespace toroids
