#include "content/media/music_def.hpp"

#include <charconv>
#include <sstream>

#include "content/toml/table_reader.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_bars = 64;
constexpr std::size_t max_layers = 12;
constexpr std::size_t max_bar_slots = 32;  // in a bar
constexpr std::size_t max_notes = 1024;    // in a layer, over the whole loop
constexpr int max_scale_degree = 21;
constexpr float soft_note_level = 0.45f;

struct ChordProgression {
    std::vector<int> scale;   // semitones above the key note
    std::vector<int> chords;  // for each bar, the scale degree of the chord's root

    int semitones(int degree) const {
        const int steps = static_cast<int>(scale.size());
        const int within = (degree % steps + steps) % steps;
        return 12 * ((degree - within) / steps) + scale[static_cast<std::size_t>(within)];
    }
};

std::vector<int> read_numbers(const TomlNode& list, std::size_t max_count, FloatRange range) {
    std::vector<int> numbers;
    for (const TomlNode& number : list.list(max_count)) numbers.push_back(number.integer(range));
    if (numbers.empty()) list.fail("'" + list.key + "' is empty; add a number");
    return numbers;
}

// Parses one bar, whose slots divide it evenly. "0+4 . 2' ." is a chord, a rest, a soft note and a
// rest.
void read_bar(const TomlNode& text, std::size_t bar, int root, const ChordProgression& harmony,
              std::vector<MusicDef::MusicNote>& notes) {
    std::vector<std::string> slots;
    std::istringstream stream(text.text());
    for (std::string slot; stream >> slot;) slots.push_back(slot);
    if (slots.size() > max_bar_slots) text.fail("a bar has at most 32 notes and rests");
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (slots[i] == ".") continue;
        std::istringstream chord(slots[i]);
        for (std::string note; std::getline(chord, note, '+');) {
            const bool is_soft = note.ends_with('\'');
            const char* const last = note.data() + note.size() - (is_soft ? 1 : 0);
            int degree = 0;
            const auto [end, error] = std::from_chars(note.data(), last, degree);
            if (error != std::errc{} || end != last || degree < -max_scale_degree ||
                degree > max_scale_degree)
                text.fail("'" + slots[i] +
                          "' is not a note; write a degree from -21 to 21, or '.'");
            if (notes.size() == max_notes)
                text.fail("a layer has at most 1,024 notes in the round; thin it out");
            notes.push_back(
                {static_cast<float>(bar) + static_cast<float>(i) / static_cast<float>(slots.size()),
                 harmony.semitones(root + degree), is_soft ? soft_note_level : 1});
        }
    }
}

MusicDef::MusicLayer read_music_layer(TableReader& table, const ChordProgression& harmony) {
    MusicDef::MusicLayer layer{.instrument = read_sound(table.get("instrument"))};
    table.read("intensity", layer.intensity, {0, 1});
    table.read("pan", layer.pan, {-1, 1});
    table.read("echo", layer.echo, {0, 1});
    bool follows = true;
    table.read("follows", follows);
    const TomlNode& list = table.get("bars");
    const std::span<const TomlNode> bars = list.list(max_bars);
    if (bars.empty() || harmony.chords.size() % bars.size() != 0)
        list.fail("these bars do not go evenly into the round of 'chords'; add or remove some");
    for (std::size_t bar = 0; bar < harmony.chords.size(); ++bar)
        read_bar(bars[bar % bars.size()], bar, follows ? harmony.chords[bar] : 0, harmony,
                 layer.notes);
    return layer;
}

}  // namespace

MusicDef read_music(const TomlNode& root) {
    MusicDef music;
    TableReader::open_file(root, [&](TableReader& file) {
        music.bar_seconds = 4 * 60 / file.get("tempo").number({40, 240});
        const ChordProgression harmony{read_numbers(file.get("scale"), 12, {0, 11}),
                                       read_numbers(file.get("chords"), max_bars, {-7, 7})};
        music.bars = harmony.chords.size();
        file.for_each_table("layer", max_layers, [&](TableReader& table) {
            music.layers.push_back(read_music_layer(table, harmony));
        });
    });
    return music;
}

}  // namespace toroids
