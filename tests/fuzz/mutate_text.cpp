// The structure-aware mutator that the text fuzz targets share.
#include <cctype>

#include "fuzz/fuzz_targets.hpp"

namespace toroids::fuzz {
namespace {

constexpr auto edge_case_numbers = std::to_array<std::string_view>(
    {"0",    "0",     "1",   "-1",    "0.001", "0.5",        "2",    "3",    "16",
     "60",   "100",   "180", "200",   "255",   "256",        "360",  "1000", "2000",
     "5000", "65536", "1e6", "1e-30", "1e39",  "4294967296", "-0.0", "nan",  "inf"});
constexpr auto edge_case_values =
    std::to_array<std::string_view>({"[]", "{}", "''", "true", "false", "[[]]", "[{}]", "[0, 0]",
                                     "'%s {} {'", "1979-05-27", "not", "(", "?a"});

struct TextRange {
    std::size_t first = 0;
    std::size_t size = 0;
};

template <class Predicate>
std::vector<TextRange> find_runs(std::string_view text, Predicate is_in_run) {
    std::vector<TextRange> runs;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!is_in_run(static_cast<unsigned char>(text[i]))) continue;
        if (runs.empty() || runs.back().first + runs.back().size != i) runs.push_back({i, 0});
        ++runs.back().size;
    }
    return runs;
}

// Returns a random run of matching characters, or an empty range at the start if there is none.
template <class Predicate>
TextRange random_run(std::string_view text, Predicate is_in_run, ai::Random& random) {
    const std::vector<TextRange> runs = find_runs(text, is_in_run);
    return runs.empty() ? TextRange{} : runs[random.below(runs.size())];
}

}  // namespace

std::string mutate_text(std::string text, std::string_view donor, ai::Random& random) {
    const auto in_number = [](unsigned char c) { return std::isdigit(c) != 0 || c == '.'; };
    const auto in_word = [](unsigned char c) { return std::isalpha(c) != 0 || c == '_'; };
    const auto in_line = [](unsigned char c) { return c != '\n'; };
    const auto replace = [&](auto is_in_run, std::string_view with) {
        const TextRange old = random_run(text, is_in_run, random);
        return text.replace(old.first, old.size, with);
    };
    const auto random_token = [&](auto is_in_run) {
        const std::string_view from = random.chance(0.5f) ? donor : text;
        const TextRange part = random_run(from, is_in_run, random);
        return std::string(from.substr(part.first, part.size));
    };
    switch (random.below(8)) {
        case 0: return replace(in_line, "");
        case 1:
            return text.insert(random_run(text, in_line, random).first,
                               random_token(in_line) + '\n');
        case 2:
        case 3: return replace(in_word, random_token(in_word));
        case 4: {
            const std::string_view value =
                edge_case_values.at(random.below(edge_case_values.size()));
            return random.chance(0.5f) ? replace(in_number, value) : replace(in_word, value);
        }
        default:
            return replace(in_number, edge_case_numbers.at(random.below(edge_case_numbers.size())));
    }
}

}  // namespace toroids::fuzz
