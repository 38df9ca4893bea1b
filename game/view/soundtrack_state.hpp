// The sound that goes on from one tick to the next, as plain data: the voice and the music.
#pragma once

#include <optional>

#include "view/frame.hpp"

namespace toroids {

/// Each from 0, which is silent, to `full`.
struct Volumes {
    static constexpr int full = 10;

    int effects = 8;
    int voice = 8;
    int music = 8;
};

struct SoundtrackState {
    std::optional<RadioLineView> line;
    std::optional<float> intensity;  ///< from 0 to 1; with none, the music waits
    bool held = false;               ///< the line waits, to go on from where it is
    Volumes volumes;
};

}  // namespace toroids
