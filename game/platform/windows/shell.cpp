#include "platform/shell.hpp"

#include <optional>
#include <stdexcept>
#include <utility>

#include "platform/windows/win32.hpp"

namespace toroids::platform {

// A backslash is part of a path, and escapes nothing. Single quotes work as well as double ones,
// because they are easier to put inside an argument. They count only at the two ends of a word, so
// that a path such as C:\Users\O'Neil needs no care.
std::vector<std::string> split_command(std::string_view command) {
    const auto is_gap = [&](std::size_t i) {
        return i == command.size() ||
               std::string_view(" \t\r\n").find(command[i]) != std::string_view::npos;
    };
    std::vector<std::string> words;
    bool is_in_word = false;
    const auto word = [&]() -> std::string& {
        return std::exchange(is_in_word, true) ? words.back() : words.emplace_back();
    };
    std::optional<char> quote;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const char letter = command[i];
        if (letter == quote && (letter == '"' || is_gap(i + 1))) {
            quote.reset();
        } else if (!quote && (letter == '"' || (letter == '\'' && !is_in_word))) {
            quote = letter;
            word();
        } else if (!quote && is_gap(i)) {
            is_in_word = false;
        } else {
            word() += letter;
        }
    }
    if (quote) throw std::invalid_argument(std::string("a quote (") + *quote + ") is not closed");
    return words;
}

// Double quotes are the only kind that cmd and PowerShell share, and no file's name can hold one.
std::string shell_word(const std::filesystem::path& path) {
    const std::string text = path.string();
    const bool is_plain = text.find_first_of(" \t'`$%^&#@,;=|<>()[]{}") == std::string::npos;
    // A backslash before the closing quote would escape it.
    return is_plain ? text : '"' + text + (text.ends_with('\\') ? "\\\"" : "\"");
}

bool is_same_path(const std::filesystem::path& a, const std::filesystem::path& b) {
    return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_EQUAL;
}

ShellExamples shell_examples() {
    return {R"(%APPDATA%\toroids)", "setting APPDATA", R"("exec:python me.py")"};
}

}  // namespace toroids::platform
