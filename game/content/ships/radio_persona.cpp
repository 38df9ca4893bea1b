#include "content/ships/radio_persona.hpp"

#include "content/toml/table_reader.hpp"

namespace toroids {

void read_timbre(TableReader& table, VoiceParams& timbre) {
    static const std::array<std::string, 4> voices{"kal", "slt", "rms", "awb"};
    table.read("voice", timbre.larynx, voices);
    table.read("pitch", timbre.pitch, {-12, 12});
    table.read("pace", timbre.pace, {0.5f, 2});
    table.read("grit", timbre.grit, {0, 1});
    table.read("ring", timbre.ring, {0, 1000});
}

void read_persona(TableReader& table, RadioPersona& persona) {
    constexpr std::size_t most_signs = 100;
    constexpr std::size_t longest_sign = 20;
    table.read("speaks", persona.speaks);
    table.read("crew", persona.crew);
    read_timbre(table, persona.timbre);
    const TomlNode* signs = table.find("call_signs");
    if (!signs) return;
    persona.call_signs.clear();
    for (const TomlNode& sign : signs->list(most_signs)) {
        if (sign.text().empty() || ai::count_characters(sign.text()) > longest_sign)
            sign.fail("a call sign has 1 to 20 characters");
        persona.call_signs.push_back(sign.text());
    }
    if (persona.call_signs.empty()) signs->fail("there are no call signs here; add one");
}

}  // namespace toroids
