// Parses JSON Lines text, such as the game's event log.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace toroids::test {

using ParsedJson = nlohmann::json;

/// Parses each complete line. A last line with no newline is still being written, and is skipped.
inline std::vector<ParsedJson> json_lines(const std::string& text) {
    std::vector<ParsedJson> lines;
    for (std::size_t start = 0, end = 0; (end = text.find('\n', start)) != std::string::npos;
         start = end + 1) {
        lines.push_back(ParsedJson::parse(text.substr(start, end - start)));
    }
    return lines;
}

}  // namespace toroids::test
