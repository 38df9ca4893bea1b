// Helpers for user-written UTF-8 text: measuring it, and quoting it safely in a message.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace toroids::ai {

/// Counts code points.
std::size_t count_characters(std::string_view text);

/// Writes each control character as an escape, such as `\n` or `\u0000`. The result is one line,
/// and cannot drive a terminal.
std::string printable(std::string_view text);

/// Writes a number to six significant digits, whatever the locale: "0.5", "12" or "1e+09".
std::string number_text(double number);

}  // namespace toroids::ai
