#include "pilots/pilot_command.hpp"
#include <utility>

namespace toroids {
namespace {

bool is_one_of(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

// Whether a backslash escapes `next`, inside the given quote or outside any.
bool is_escapable(char next, std::optional<char> quote) {
    return !quote || (quote == '"' && is_one_of(next, "\"\\$`\n"));
}

}  // namespace

std::vector<std::string> split_command(std::string_view command) {
    std::vector<std::string> words;
    bool is_in_word = false;
    const auto word = [&]() -> std::string& {
        return std::exchange(is_in_word, true) ? words.back() : words.emplace_back();
    };
    std::optional<char> quote;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const char letter = command[i];
        if (letter == '\\' && i + 1 < command.size() && is_escapable(command[i + 1], quote)) {
            if (command[++i] != '\n') word() += command[i];
        } else if (letter == quote) {
            quote.reset();
        } else if (!quote && is_one_of(letter, "'\"")) {
            quote = letter;
            word();
        } else if (!quote && is_one_of(letter, " \t\r\n")) {
            is_in_word = false;
        } else {
            word() += letter;
        }
    }
    if (quote) throw std::invalid_argument(std::string("a quote (") + *quote + ") is not closed");
    return words;
}

}  // namespace toroids
