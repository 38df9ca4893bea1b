// A line as it sounds over the radio.
#pragma once

#include <string_view>
#include <vector>

#include "content/ships/radio_persona.hpp"

namespace toroids {

/// Mono, at the synthesiser's rate, and never longer than `seconds`: a line is hurried to fit its
/// time on the air. What cannot be pronounced is chirped. Call it from one thread at a time.
std::vector<float> speak(std::string_view text, const VoiceParams& timbre, float seconds);

/// A run of notes in the rhythm of the words, before the radio.
std::vector<float> chirp(std::string_view text, const VoiceParams& timbre, float seconds);

}  // namespace toroids
