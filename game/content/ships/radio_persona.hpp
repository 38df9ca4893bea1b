// Who a type of ship is on the radio: its `[radio]` table.
#pragma once

#include <string>
#include <vector>

#include "content/units.hpp"

namespace toroids {

class TableReader;

/// One of flite's voices.
enum class TtsVoice : std::uint8_t { Kal, Slt, Rms, Awb };

struct VoiceParams {
    TtsVoice larynx = TtsVoice::Kal;
    float pitch = 0;    ///< semitones
    float pace = 1;     ///< times the usual speed
    float grit = 0.3f;  ///< how hard the radio is driven, from 0 to 1
    float ring = 0;     ///< the hertz of a ring modulator, which makes a machine of it
};

struct RadioPersona {
    std::vector<std::string> call_signs;  ///< at least one
    bool speaks = true;
    bool crew = true;  ///< it talks as any pilot would, and joins in conversations
    VoiceParams timbre;

    /// Once the list has run out it begins again: "Kite 2".
    std::string call_sign(std::size_t number) const {
        const std::size_t lap = number / call_signs.size();
        const std::string& name = call_signs[number % call_signs.size()];
        return lap == 0 ? name : name + " " + std::to_string(lap + 1);
    }
};

void read_timbre(TableReader& table, VoiceParams& timbre);
void read_persona(TableReader& table, RadioPersona& persona);

}  // namespace toroids
