// Text to plain speech, by flite. It is the only part that knows whether the build has flite.
#pragma once

#include <string_view>
#include <vector>

#include "content/ships/radio_persona.hpp"

namespace toroids {

struct SpeechSamples {
    std::vector<float> samples;  ///< with no silence at either end
    float rate = 1;              ///< samples a second
};

bool can_pronounce();

/// `stretch` is how many times longer than usual it is to take. It gives no samples without flite,
/// or for text that has no Latin letter or digit. It takes up to a tenth of a second, and flite
/// allows only one call at a time.
SpeechSamples pronounce(std::string_view text, TtsVoice larynx, float stretch);

}  // namespace toroids
