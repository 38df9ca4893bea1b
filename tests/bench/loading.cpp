// Measures how load time grows with ten times the content, and how soon too much is rejected.
#include <fmt/format.h>

#include <chrono>

#include "bench/benchmarks.hpp"
#include "brains/think.hpp"
#include "support/test_match.hpp"

namespace toroids::bench {
namespace {

constexpr double most_times_dearer = 15;
constexpr double most_refusal_ms = 1000;

// In `item_format`, {0} is the item's number, {1} is a position, and {2} is the previous number.
struct Kind {
    const char* name;
    int most;
    const char* head;
    const char* each;

    std::string text(int count) const {
        std::string all = head;
        for (int i = 0; i < count; ++i)
            all += fmt::format(fmt::runtime(each), i,
                               fmt::format("[{}, {}]", 200 * (i % 90), 200 * (i / 90 % 90)),
                               std::max(0, i - 1));
        return all;
    }
};

constexpr auto kinds = std::to_array<Kind>({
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
    double least = INFINITY;
    std::string fault;
    for (int i = 0; i < tries; ++i) {
        const auto start = std::chrono::steady_clock::now();
        try {
            check_file(parse_toml(text, "many.toml"), test::shipped_assets(), vocabulary());
        } catch (const ContentError& error) {
            fault = error.what();
        }
        least = std::min(least, std::chrono::duration<double, std::milli>(
                                    std::chrono::steady_clock::now() - start)
                                    .count());
    }
    return {least, fault};
}

bool measure(const Kind& kind) {
    constexpr std::size_t largest_file = 2000000;
    const auto [few, fault_of_few] = time_to_check(kind.text(kind.most / 10), 7);
    const auto [many, fault_of_many] = time_to_check(kind.text(kind.most), 7);
    if (!fault_of_few.empty() || !fault_of_many.empty())
        throw std::runtime_error(fault_of_few + fault_of_many);
    const std::size_t bytes_each =
        kind.text(kind.most).size() / static_cast<std::size_t>(kind.most) + 8;
    const auto [refusing, refusal] =
        time_to_check(kind.text(static_cast<int>(largest_file / bytes_each)), 1);
    fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.1f} | {:.0f} |\n", kind.name, kind.most, few, many,
               many / few, refusing);
    return many <= most_times_dearer * few && !refusal.empty() && refusing < most_refusal_ms;
}

}  // namespace

bool bench_loading() {
    fmt::print(
        "\nChecking one file, in ms (targets: a ratio of {}, and {} ms to refuse)\n\n"
        "| Content | Count | A tenth of them | All | Ratio | Refusing a file full of them "
        "|\n|---|---|---|---|---|---|\n",
        most_times_dearer, most_refusal_ms);
    bool met = true;
    for (const Kind& kind : kinds) met = measure(kind) && met;
    return met;
}

}  // namespace toroids::bench
