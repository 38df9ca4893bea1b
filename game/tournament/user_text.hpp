// Keeps entries' names and error messages as text, wherever they are shown.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace toroids::tournament {

/// Replaces bytes that are not UTF-8 with U+FFFD.
std::string valid_utf8(const std::string& text);

/// If UTF-8 text has more than `max_characters`, replaces its middle with an ellipsis.
std::string shortened(std::string_view text, std::size_t max_characters);

/// The result is safe as text or as an attribute's value, in HTML and in SVG.
std::string escape_markup(std::string_view text);

}  // namespace toroids::tournament
