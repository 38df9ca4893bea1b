#include "content/media/font.hpp"

#include <bit>
#include <sstream>
#include <utility>

#include "content/toml/table_reader.hpp"

namespace toroids {
namespace {

constexpr char32_t replacement_character = 0xfffd;
// Measurements in cells of the grid that font.toml is drawn on.
constexpr float cap_top = 3;
constexpr float cap_height = 9;
constexpr float space_width = 3;

std::vector<Polyline> read_strokes(const TomlNode& node) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::vector<Polyline> strokes;
    std::istringstream words(node.text());
    bool pen_down = false;
    for (std::string word; words >> word;) {
        if (word == "/") {
            pen_down = false;
            continue;
        }
        if (word.size() != 2 || word.find_first_not_of(digits) != std::string::npos) {
            node.fail("'" + word +
                      "' is not a point; write two hex digits, x then y, or '/' to lift the pen");
        }
        if (!std::exchange(pen_down, true)) strokes.emplace_back();
        const Vec2 on_grid{static_cast<float>(digits.find(word[0])),
                           static_cast<float>(digits.find(word[1]))};
        strokes.back().push_back((on_grid - Vec2{0, cap_top}) / cap_height);
    }
    return strokes;
}

float width_of(const std::vector<Polyline>& strokes) {
    float width = strokes.empty() ? space_width / cap_height : 0;
    for (const Polyline& stroke : strokes) {
        for (const Vec2 point : stroke) width = std::max(width, point.x);
    }
    return width;
}

void read_accent(TableReader& table, Font& font) {
    const std::vector<Polyline> mark = read_strokes(table.get("strokes"));
    const std::u32string bases = decode_utf8(table.get("on").text());
    const TomlNode& makes = table.get("makes");
    const std::u32string results = decode_utf8(makes.text());
    if (bases.size() != results.size()) makes.fail("'makes' needs one letter for each in 'on'");
    for (std::size_t i = 0; i < bases.size(); ++i) {
        Glyph glyph = font[bases[i]];
        const bool capital = bases[i] >= 'A' && bases[i] <= 'Z';
        const float centring = (width_of(glyph.strokes) - width_of(mark)) / 2;
        for (Polyline stroke : mark) {
            for (Vec2& point : stroke)
                point += {centring, capital && point.y < 1 ? -cap_top / cap_height : 0};
            glyph.strokes.push_back(stroke);
        }
        font.glyphs[results[i]] = glyph;
    }
}

}  // namespace

const Glyph& Font::operator[](char32_t character) const {
    const auto found = glyphs.find(character);
    return found != glyphs.end() ? found->second : glyphs.at(replacement_character);
}

Font read_font(const TomlNode& root) {
    Font font;
    TableReader::open_file(root, [&](TableReader& file) {
        const TomlNode& glyphs = file.get("glyphs");
        for (const TomlNode& entry : glyphs.entries()) {
            const std::u32string character = decode_utf8(entry.key);
            if (character.size() != 1)
                entry.key_location.fail("'" + entry.key + "' is not one character");
            const std::vector<Polyline> strokes = read_strokes(entry);
            font.glyphs[character[0]] = {strokes, width_of(strokes) + Font::tracking};
        }
        if (!font.glyphs.contains(replacement_character))
            glyphs.fail(R"(there is no glyph for missing characters; add "\uFFFD")");
        file.for_each_table("accent", 64, [&](TableReader& accent) { read_accent(accent, font); });
    });
    return font;
}

std::u32string decode_utf8(std::string_view text) {
    std::u32string decoded;
    for (std::size_t i = 0; i < text.size();) {
        const auto lead = static_cast<unsigned char>(text[i++]);
        const int bytes = std::countl_one(lead);
        char32_t character = lead & (0x7fU >> static_cast<unsigned>(bytes));
        int read = 1;
        for (; read < bytes && i < text.size() &&
               (static_cast<unsigned char>(text[i]) & 0xc0U) == 0x80U;
             ++read) {
            character = character << 6U | (static_cast<unsigned char>(text[i++]) & 0x3fU);
        }
        decoded += bytes == 0 || (bytes > 1 && read == bytes) ? character : replacement_character;
    }
    return decoded;
}

}  // namespace toroids
