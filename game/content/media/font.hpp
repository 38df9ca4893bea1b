// The stroke font, from assets/font.toml. Glyphs are measured in capital heights, with y running
// down from the top of a capital: the baseline is at 1.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "content/toml/toml_node.hpp"

namespace toroids {

struct Glyph {
    std::vector<Polyline> strokes;
    float advance = 0;
};

struct Font {
    /// The space after each glyph, which its advance includes.
    static constexpr float tracking = 0.3f;

    std::map<char32_t, Glyph> glyphs;

    /// A character that the font lacks is drawn as U+FFFD, an empty box.
    const Glyph& operator[](char32_t character) const;
};

Font read_font(const TomlNode& root);

/// Decodes a malformed sequence as U+FFFD.
std::u32string decode_utf8(std::string_view text);

}  // namespace toroids
