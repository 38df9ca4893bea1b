#include "tournament/user_text.hpp"

#include <vector>

#include "toroids/ai/core/text.hpp"
#include "tournament/json_line.hpp"

namespace toroids::tournament {

std::string valid_utf8(const std::string& text) {
    return Json::parse(json_line(text)).get<std::string>();
}

std::string shortened(std::string_view text, std::size_t max_characters) {
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if ((static_cast<unsigned char>(text[i]) & 0xc0U) != 0x80U) starts.push_back(i);
    }
    if (starts.size() <= max_characters) return std::string(text);
    const std::size_t head = max_characters / 3;
    const std::size_t tail = max_characters - head - 1;
    return std::string(text.substr(0, starts[head])) + "\u2026" +
           std::string(text.substr(starts[starts.size() - tail]));
}

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char c : ai::printable(text)) {
        switch (c) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            default: escaped += c;
        }
    }
    return escaped;
}

}  // namespace toroids::tournament
