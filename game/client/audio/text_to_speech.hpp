// Text-to-speech through flite. No other module depends on whether the build has flite.
#pragma once

#include <string_view>
#include <vector>

#include "content/ships/radio_persona.hpp"

namespace toroids {

struct SpeechSamples {
    std::vector<float> samples;  ///< with no silence at either end
    float rate = 1;              ///< samples per second
};

/// `stretch` multiplies the speech's duration. Returns no samples if the build has no flite, or if
/// the text has no Latin letter or digit. A call takes up to a tenth of a second, and flite allows
/// only one call at a time.
SpeechSamples text_to_speech(std::string_view text, TtsVoice tts_voice, float stretch);

}  // namespace toroids
