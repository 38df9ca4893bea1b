#include "content/media/sound_defs.hpp"

#include <array>

#include "content/toml/table_reader.hpp"

namespace toroids {
namespace {

// In SoundId's order.
constexpr std::array built_in_sound_names{
    "thrust",    "rock_small",   "rock_large", "bump",  "hit",        "player_hit", "deflect",
    "explosion", "player_death", "pickup",     "fuse",  "blast",      "hyperspace", "shield",
    "mark",      "warp",         "wind_up",    "bonus", "wave",       "warning",    "victory",
    "defeat",    "beat_low",     "beat_high",  "radio", "relay",      "call_out",   "gadget",
    "mend",      "shove",        "mine",       "graze", "multiplier", "extra_life", "upgrade",
    "menu_move", "menu_pick"};
static_assert(built_in_sound_names.size() == index_of(SoundId::MenuPick) + 1);

Oscillator read_oscillator(TableReader& table) {
    static const std::array<std::string, 5> waves{"sine", "triangle", "square", "saw", "noise"};
    Oscillator oscillator;
    oscillator.wave = static_cast<Waveform>(table.get("wave").choice("wave", waves));
    table.read("pitch", oscillator.pitch, {10, 20000});
    table.read("cutoff", oscillator.cutoff, {10, 20000});
    table.read("start", oscillator.start, {0, 5});
    table.read("attack", oscillator.attack, {0.001f, 5});
    table.read("length", oscillator.length, {0.01f, 5});
    table.read("level", oscillator.level, {0.01f, 10});
    table.read("vibrato", oscillator.vibrato, {0, 200});
    return oscillator;
}

}  // namespace

SoundDef read_sound(const TomlNode& node) {
    SoundDef sound;
    TableReader::open(node, [&](TableReader& table) {
        table.read("volume", sound.volume, {0, 1});
        table.read("priority", sound.priority, {0, 9});
        table.read("variation", sound.variation, {0, 12});
        table.for_each_table("voices", 16, [&](TableReader& voice) {
            sound.voices.push_back(read_oscillator(voice));
        });
    });
    if (sound.voices.empty()) node.fail("'" + node.key + "' has no 'voices'; add at least one");
    return sound;
}

SoundDefs read_sounds(const TomlNode& root) {
    SoundDefs sounds;
    TableReader::open_file(root, [&](TableReader& file) {
        TableReader::open(file.get("sound"), [&](TableReader& table) {
            for (const char* name : built_in_sound_names)
                sounds.put(name, read_sound(table.get(name)));
            constexpr std::size_t max_sounds = 256;
            if (table.node().entries().size() > max_sounds)
                table.node().fail("there are too many sounds; the limit is 256");
            for (const TomlNode& entry : table.node().entries())
                sounds.put(entry.key, read_sound(table.get(entry.key)));
        });
    });
    return sounds;
}

}  // namespace toroids
