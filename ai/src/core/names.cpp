#include "toroids/ai/core/names.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace toroids::ai {
namespace {

char to_lower_ascii(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Levenshtein distance, ignoring case. Inputs are truncated to a length that no real name exceeds.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    constexpr std::size_t max_length = 64;
    a = a.substr(0, max_length);
    b = b.substr(0, max_length);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char envelope : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced =
                diagonal + (to_lower_ascii(envelope) == to_lower_ascii(b[j]) ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string fold_case(std::string_view name) {
    std::string folded(name);
    std::ranges::transform(folded, folded.begin(), to_lower_ascii);
    return folded;
}

bool same_name(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, to_lower_ascii, to_lower_ascii);
}

std::optional<std::size_t> find_name(std::span<const std::string> known, std::string_view name) {
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (same_name(known[i], name)) return i;
    }
    return std::nullopt;
}

bool looks_like(std::string_view typed, std::string_view meant) {
    // Two edits would turn any short name into any other, unless they only swap its letters.
    const bool allow_two =
        meant.size() > 3 ||
        std::ranges::is_permutation(typed, meant, {}, to_lower_ascii, to_lower_ascii);
    return edit_distance(typed, meant) <= (allow_two ? 2 : 1);
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string> known) {
    std::string message = "unknown " + std::string(kind) + " '" + std::string(name) + "'";
    if (known.empty()) return message + "; none is defined";
    const std::string& nearest = *std::ranges::min_element(
        known, {}, [&](const std::string& other) { return edit_distance(name, other); });
    if (looks_like(name, nearest)) return message + "; did you mean '" + nearest + "'?";
    message += "; the choices are";
    for (const std::string& other : known)
        message += (&other == known.data() ? ": " : ", ") + other;
    return message;
}

}  // namespace toroids::ai
