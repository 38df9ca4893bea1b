// A ship type's call signs and text-to-speech voice, from its `[radio]` table.
#pragma once

#include <string>
#include <vector>

#include "content/units.hpp"

namespace toroids {

class TableReader;

/// One of the voices of the flite speech synthesiser.
enum class TtsVoice : std::uint8_t { Kal, Slt, Rms, Awb };

struct VoiceParams {
    TtsVoice voice = TtsVoice::Kal;
    float pitch = 0;    ///< The pitch shift, in semitones.
    float pace = 1;     ///< Multiplies the speed of speech.
    float grit = 0.3f;  ///< The amount of radio distortion, from 0 to 1.
    float ring = 0;     ///< The frequency in hertz of a ring modulator, for a robotic voice.
};

struct RadioPersona {
    std::vector<std::string> call_signs;  ///< Never empty.
    bool speaks = true;
    bool crew = true;  ///< Whether the ship uses the common pilot barks and joins conversations.
    VoiceParams voice_params;

    /// Returns call sign `number`. When the list runs out, it repeats with a suffix: "Kite 2".
    std::string call_sign(std::size_t number) const {
        const std::size_t cycle = number / call_signs.size();
        const std::string& name = call_signs[number % call_signs.size()];
        return cycle == 0 ? name : name + " " + std::to_string(cycle + 1);
    }
};

void read_voice_params(TableReader& table, VoiceParams& voice);
void read_persona(TableReader& table, RadioPersona& persona);

}  // namespace toroids
