#include "toroids/ai/core/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace toroids::ai {

std::size_t count_characters(std::string_view text) {
    const auto is_lead_byte = [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; };
    return static_cast<std::size_t>(std::ranges::count_if(text, is_lead_byte));
}

std::string printable(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    const auto byte = [&](std::size_t i) {
        return i < text.size() ? unsigned{static_cast<unsigned char>(text[i])} : 0U;
    };
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i) {
        // U+0080 to U+009F are control characters too. Their second UTF-8 byte is their code point.
        const bool is_c1 = byte(i) == 0xc2 && byte(i + 1) >= 0x80 && byte(i + 1) < 0xa0;
        if (is_c1) ++i;
        if (text[i] == '\n') {
            escaped += "\\n";
        } else if (is_c1 || byte(i) < 0x20 || byte(i) == 0x7f) {
            escaped.append("\\u00").append(1, hex[byte(i) / 16]).append(1, hex[byte(i) % 16]);
        } else {
            escaped += text[i];
        }
    }
    return escaped;
}

std::string number_text(double number) {
    std::array<char, 32> buffer{};
    char* const begin = buffer.data();
    return {begin,
            std::to_chars(begin, begin + buffer.size(), number, std::chars_format::general, 6).ptr};
}

}  // namespace toroids::ai
