// Synthesises a radio line: text-to-speech, or chirps as a fallback, through a radio effect.
#pragma once

#include <string_view>
#include <vector>

#include "content/ships/radio_persona.hpp"

namespace toroids {

/// Returns mono samples at `sample_rate`, lasting at most `seconds`: a longer line is sped up to
/// fit. Text that text-to-speech cannot say becomes chirps. Call it from one thread at a time.
std::vector<float> synthesise_radio_line(std::string_view text, const VoiceParams& params,
                                         float seconds);

/// Returns a run of notes in the rhythm of the words, without the radio effect.
std::vector<float> synthesise_chirps(std::string_view text, const VoiceParams& params,
                                     float seconds);

}  // namespace toroids
