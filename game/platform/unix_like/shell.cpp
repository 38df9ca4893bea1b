#include "platform/shell.hpp"

#include <optional>
#include <stdexcept>
#include <utility>

namespace toroids::platform {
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

std::string shell_word(const std::filesystem::path& path) {
    std::string text = path.string();
    if (text.find_first_of(" \t\n'\"\\$`!*?#&;|<>()[]{}~") == std::string::npos) return text;
    std::string quoted = "'";
    for (const char c : text) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return quoted + '\'';
}

bool is_same_path(const std::filesystem::path& a, const std::filesystem::path& b) { return a == b; }

ShellExamples shell_examples() {
    return {"~/.local/share/toroids", "$XDG_DATA_HOME", "'exec:python3 me.py'"};
}

}  // namespace toroids::platform
