// The score, from assets/music.toml: layers over one round of chords, each of which plays within a
// band of the fight's intensity.
#pragma once

#include "content/media/sound_defs.hpp"

namespace toroids {

struct MusicDef {
    struct MusicNote {
        float bar = 0;  ///< when it begins, from the start of the round
        int semitones = 0;
        float level = 1;
    };

    struct MusicLayer {
        SoundDef instrument;
        std::vector<MusicNote> notes;
        FloatRange intensity{0, 1};
        float pan = 0;
        float echo = 0;  ///< the share of it that is sent to the delay
    };

    float bar_seconds = 2;
    std::size_t bars = 1;
    std::vector<MusicLayer> layers;
};

MusicDef read_music(const TomlNode& root);

}  // namespace toroids
