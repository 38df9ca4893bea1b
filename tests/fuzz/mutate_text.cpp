// The structure-aware mutator that the text fuzz targets share.
#include <cctype>

#include "fuzz/fuzz_targets.hpp"

namespace toroids::fuzz {
namespace {

constexpr auto awkward_numbers = std::to_array<std::string_view>(
    {"0",    "0",     "1",   "-1",    "0.001", "0.5",        "2",    "3",    "16",
     "60",   "100",   "180", "200",   "255",   "256",        "360",  "1000", "2000",
     "5000", "65536", "1e6", "1e-30", "1e39",  "4294967296", "-0.0", "nan",  "inf"});
constexpr auto awkward_values =
    std::to_array<std::string_view>({"[]", "{}", "''", "true", "false", "[[]]", "[{}]", "[0, 0]",
                                     "'%s {} {'", "1979-05-27", "not", "(", "?a"});

struct Stretch {
    std::size_t first = 0;
    std::size_t size = 0;
};

template <class Belongs>
std::vector<Stretch> runs_in(std::string_view text, Belongs belongs) {
    std::vector<Stretch> runs;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!belongs(static_cast<unsigned char>(text[i]))) continue;
        if (runs.empty() || runs.back().first + runs.back().size != i) runs.push_back({i, 0});
        ++runs.back().size;
    }
    return runs;
}

// Returns a random run of matching characters, or an empty range at the start if there is none.
template <class Belongs>
Stretch any_run(std::string_view text, Belongs belongs, ai::Random& random) {
    const std::vector<Stretch> runs = runs_in(text, belongs);
    return runs.empty() ? Stretch{} : runs[random.below(runs.size())];
}

}  // namespace

std::string mutate_text(std::string text, std::string_view donor, ai::Random& random) {
    const auto in_number = [](unsigned char c) { return std::isdigit(c) != 0 || c == '.'; };
    const auto in_word = [](unsigned char c) { return std::isalpha(c) != 0 || c == '_'; };
    const auto in_line = [](unsigned char c) { return c != '\n'; };
    const auto replace = [&](auto belongs, std::string_view with) {
        const Stretch old = any_run(text, belongs, random);
        return text.replace(old.first, old.size, with);
    };
    const auto given = [&](auto belongs) {
        const std::string_view from = random.chance(0.5f) ? donor : text;
        const Stretch part = any_run(from, belongs, random);
        return std::string(from.substr(part.first, part.size));
    };
    switch (random.below(8)) {
        case 0: return replace(in_line, "");
        case 1: return text.insert(any_run(text, in_line, random).first, given(in_line) + '\n');
        case 2:
        case 3: return replace(in_word, given(in_word));
        case 4: {
            const std::string_view value = awkward_values.at(random.below(awkward_values.size()));
            return random.chance(0.5f) ? replace(in_number, value) : replace(in_word, value);
        }
        default:
            return replace(in_number, awkward_numbers.at(random.below(awkward_numbers.size())));
    }
}

}  // namespace toroids::fuzz
