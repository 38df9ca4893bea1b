#include "tokenizer.hpp"

#include <algorithm>

#include "toroids/ai/core/names.hpp"

namespace toroids::ai {
namespace {

bool is_symbol(char c) { return std::string_view("<>=!&|").find(c) != std::string_view::npos; }

// Returns the length of the first token in a run of word characters.
std::size_t first_word_length(std::string_view run, std::string_view separators,
                              std::span<const std::string> names) {
    const auto end_from = [&](std::size_t at) {
        return std::min(run.find_first_of(separators, at), run.size());
    };
    std::size_t length = end_from(0);
    if (length == 0) return 1;
    if (length == run.size()) return length;
    if (!is_letter(run.front())) {
        const bool has_exponent = same_name(run.substr(length - 1, 2), "e-") ||
                                  same_name(run.substr(length - 1, 2), "e+");
        return has_exponent ? end_from(length + 1) : length;
    }
    for (const std::string& name : names) {
        if (name.size() > length && same_name(run.substr(0, name.size()), name) &&
            end_from(name.size()) == name.size())
            length = name.size();
    }
    return length;
}

}  // namespace

bool is_word(char c) { return !is_symbol(c) && !is_space(c) && c != '(' && c != ')'; }

std::string_view first_token(std::string_view text, std::string_view separators,
                             std::span<const std::string> names) {
    if (text.empty() || text.front() == '(' || text.front() == ')') return text.substr(0, 1);
    const bool is_symbols = is_symbol(text.front());
    const std::string_view run(text.begin(),
                               std::ranges::find_if_not(text, is_symbols ? is_symbol : is_word));
    return is_symbols ? run : run.substr(0, first_word_length(run, separators, names));
}

}  // namespace toroids::ai
