#include "content/ships/radio_persona.hpp"

#include "content/toml/table_reader.hpp"

namespace toroids {

void read_voice_params(TableReader& table, VoiceParams& voice) {
    static const std::array<std::string, 4> voice_names{"kal", "slt", "rms", "awb"};
    table.read("voice", voice.voice, voice_names);
    table.read("pitch", voice.pitch, {-12, 12});
    table.read("pace", voice.pace, {0.5f, 2});
    table.read("grit", voice.grit, {0, 1});
    table.read("ring", voice.ring, {0, 1000});
}

void read_persona(TableReader& table, RadioPersona& persona) {
    constexpr std::size_t max_call_signs = 100;
    constexpr std::size_t max_call_sign_length = 20;
    table.read("speaks", persona.speaks);
    table.read("crew", persona.crew);
    read_voice_params(table, persona.voice_params);
    const TomlNode* signs = table.find("call_signs");
    if (!signs) return;
    persona.call_signs.clear();
    for (const TomlNode& sign : signs->list(max_call_signs)) {
        if (sign.text().empty() || ai::count_characters(sign.text()) > max_call_sign_length)
            sign.fail("a call sign has 1 to 20 characters");
        persona.call_signs.push_back(sign.text());
    }
    if (persona.call_signs.empty()) signs->fail("there are no call signs here; add one");
}

}  // namespace toroids
