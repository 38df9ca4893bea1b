// Splits the text of a condition (condition.hpp) into tokens.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace toroids::ai {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
constexpr bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
/// Whether `c` can be part of a name, a variable or a number.
bool is_word(char c);

/// Returns the token at the start of `text`, which is empty or starts with no space.
///
/// A word also ends at any of `separators`, and each of those is a token. A separator does not
/// split a number's exponent, as in `1e-3`, or one of `names`, such as `has-key`.
std::string_view first_token(std::string_view text, std::string_view separators,
                             std::span<const std::string> names);

}  // namespace toroids::ai
