// The adaptive music, from assets/music.toml: layers over one looping chord progression. Each layer
// plays while the fight's intensity is within the layer's range.
#pragma once

#include "content/media/sound_defs.hpp"

namespace toroids {

struct MusicDef {
    struct MusicNote {
        float bar = 0;  ///< start time, in bars from the start of the loop
        int semitones = 0;
        float level = 1;
    };

    struct MusicLayer {
        SoundDef instrument;
        std::vector<MusicNote> notes;
        FloatRange intensity{0, 1};
        float pan = 0;
        float echo = 0;  ///< the fraction of the signal that is sent to the delay effect
    };

    float bar_seconds = 2;
    std::size_t bars = 1;
    std::vector<MusicLayer> layers;
};

MusicDef read_music(const TomlNode& root);

}  // namespace toroids
