// Measures how load time grows with ten times the content, and how soon too much is rejected.
#include <fmt/format.h>

#include <chrono>

#include "bench/benchmarks.hpp"
#include "brains/think.hpp"
#include "support/test_match.hpp"

namespace toroids::bench {
namespace {

constexpr double max_load_time_ratio = 15;
constexpr double max_rejection_ms = 1000;

// In `item_format`, {0} is the item's number, {1} is a position, and {2} is the previous number.
struct BenchmarkContentKind {
    const char* name;
    int max_count;
    const char* preamble;
    const char* item_format;

    std::string text(int count) const {
        std::string all = preamble;
        for (int i = 0; i < count; ++i)
            all += fmt::format(fmt::runtime(item_format), i,
                               fmt::format("[{}, {}]", 200 * (i % 90), 200 * (i / 90 % 90)),
                               std::max(0, i - 1));
        return all;
    }
};

constexpr auto content_kinds = std::to_array<BenchmarkContentKind>({
    {"Rocks", 5000, "size = [20000, 20000]\n", "[[rock]]\nat = {1}\n"},
    {"Ships", 5000, "size = [20000, 20000]\n", "[[ship]]\ntype = 'raider'\nat = {1}\n"},
    {"Squads", 500, "size = [20000, 20000]\n",
     "[[squad]]\nname = 's{0}'\nships = {{ raider = 3 }}\nat = {1}\n"},
    {"Triggers", 200, "", "[[trigger]]\nname = 't{0}'\nafter = {0}\ndo = [{{ arm = 't{2}' }}]\n"},
    {"States", 250, "",
     "[[state]]\nname = 'S{0}'\ntransitions = [{{ to = 'S{2}', when = 'speed > {0}' }}]\n"},
    {"Rules", 1000, "",
     "[[rule]]\nname = 'r{0}'\nwhen = '?a health < {0} and ?b near ?a'\ndo = ['cover ?b ?a']\n"},
    {"Barks", 1500, "",
     "[[bark]]\nconcept = 'bomb_run'\nwhen = 'health == {0}'\nlines = ['Line {0}.']\n"},
});

// Returns the best time of `tries` in milliseconds, and the error message if there was one.
std::pair<double, std::string> time_to_check(const std::string& text, int tries) {
    double best_ms = INFINITY;
    std::string error_text;
    for (int i = 0; i < tries; ++i) {
        const auto start = std::chrono::steady_clock::now();
        try {
            check_file(parse_toml(text, "many.toml"), test::shipped_assets(), vocabulary());
        } catch (const ContentError& error) {
            error_text = error.what();
        }
        best_ms = std::min(best_ms, std::chrono::duration<double, std::milli>(
                                        std::chrono::steady_clock::now() - start)
                                        .count());
    }
    return {best_ms, error_text};
}

bool loading_row(const BenchmarkContentKind& kind) {
    constexpr std::size_t max_file_bytes = 2000000;
    const auto [few, few_error] = time_to_check(kind.text(kind.max_count / 10), 7);
    const auto [many, many_error] = time_to_check(kind.text(kind.max_count), 7);
    if (!few_error.empty() || !many_error.empty()) throw std::runtime_error(few_error + many_error);
    const std::size_t bytes_each =
        kind.text(kind.max_count).size() / static_cast<std::size_t>(kind.max_count) + 8;
    const auto [rejection_ms, rejection] =
        time_to_check(kind.text(static_cast<int>(max_file_bytes / bytes_each)), 1);
    fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.1f} | {:.0f} |\n", kind.name, kind.max_count, few,
               many, many / few, rejection_ms);
    return many <= max_load_time_ratio * few && !rejection.empty() &&
           rejection_ms < max_rejection_ms;
}

}  // namespace

bool bench_loading() {
    fmt::print(
        "\nChecking one file, in ms (targets: a ratio of {}, and {} ms to refuse)\n\n"
        "| Content | Count | A tenth of them | All | Ratio | Refusing a file full of them "
        "|\n|---|---|---|---|---|---|\n",
        max_load_time_ratio, max_rejection_ms);
    bool met = true;
    for (const BenchmarkContentKind& kind : content_kinds) met = loading_row(kind) && met;
    return met;
}

}  // namespace toroids::bench
