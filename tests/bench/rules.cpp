#include "bench/rules.hpp"

#include <fmt/format.h>

#include <chrono>
#include <map>
#include <numeric>
#include <ranges>
#include <stdexcept>

#include "ai/naive_matcher.hpp"
#include "support/radio_metrics.hpp"
#include "toroids/ai/barks/book.hpp"
#include "toroids/ai/rules/rete.hpp"

namespace toroids::bench {
namespace {

using namespace ai;

// Returns the best time of five runs.
template <class Work>
double best_microseconds(Work work) {
    double best = 1e18;
    for (int round = 0; round < 5; ++round) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best = std::min(best, std::chrono::duration<double, std::micro>(
                                  std::chrono::steady_clock::now() - start)
                                  .count());
    }
    return best;
}

// Generates random rules about ships that have numbers and links. The rules are shaped like a
// squad's: a threshold, one or two joins with thresholds of their own, and sometimes a negation.
struct RuleGenerator {
    static constexpr std::uint32_t ships = 250;
    static constexpr std::uint32_t numbers = 15;
    static constexpr std::uint32_t links = 5;  // This makes 5,000 facts in all.

    Random random;

    Attribute number() { return static_cast<Attribute>(random.below(numbers)); }
    Attribute link() { return static_cast<Attribute>(numbers + random.below(links)); }
    Value percent(std::uint32_t below) {
        return Value::number(static_cast<float>(random.below(below)));
    }
    Value value_for(Attribute attribute) {
        return static_cast<std::uint32_t>(attribute) < numbers
                   ? percent(100)
                   : Value::thing(static_cast<std::uint32_t>(random.below(ships)));
    }

    Rule rule() {
        Rule result{.when = {{Variable{0}, number(), ComparisonOperator::Less, percent(30)}}};
        const auto joins = static_cast<std::uint8_t>(1 + random.below(2));
        for (std::uint8_t i = 0; i < joins; ++i) {
            const auto next = static_cast<Variable>(i + 1);
            result.when.push_back({next, link(), ComparisonOperator::Equal, Variable{i}});
            result.when.push_back({next, number(), ComparisonOperator::Greater, percent(100)});
        }
        if (random.chance(0.4f))
            result.when.push_back({static_cast<Variable>(joins + 1), link(),
                                   ComparisonOperator::Equal, Variable{1}, true});
        return result;
    }
};

bool rete_row(std::uint64_t seed) {
    constexpr int changes = 2000;
    RuleGenerator generator{Random{seed}};
    std::vector<Rule> rules(1000);
    for (Rule& rule : rules) rule = generator.rule();
    std::vector<Triple> facts;
    for (std::uint32_t ship = 0; ship < RuleGenerator::ships; ++ship) {
        for (std::uint32_t i = 0; i < RuleGenerator::numbers + RuleGenerator::links; ++i) {
            const auto attribute = static_cast<Attribute>(i);
            facts.push_back({Value::thing(ship), attribute, generator.value_for(attribute)});
        }
    }

    const auto network = std::make_shared<const ReteNetwork>(rules);
    WorkingMemory memory(network);
    const double refill = best_microseconds([&] {
        memory = WorkingMemory(network);
        for (const Triple& fact : facts) memory.add(fact);
    });
    const double change = best_microseconds([&] {
                              for (int i = 0; i < changes; ++i) {
                                  Triple& fact = facts[generator.random.below(facts.size())];
                                  memory.remove(fact);
                                  fact.value = generator.value_for(fact.attribute);
                                  memory.add(fact);
                              }
                          }) /
                          changes;
    std::set<RuleMatch> expected;
    const double naive = best_microseconds(
        [&] { expected = testing::NaiveMatcher(rules, memory.facts()).matches(); });
    if (!std::ranges::equal(expected, std::views::keys(memory.matches())))
        throw std::runtime_error("Rete and the naive matcher disagree");

    const double ratio = std::min(naive, refill) / change;
    fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.0f} | {:.0f} |\n", seed, expected.size(), change,
               naive, refill, ratio);
    return ratio >= 100;
}

// Generates random barks and queries, with facts like the game's: a concept, a speaker, a sector,
// flags and numbers.
struct BarkGenerator {
    static constexpr std::uint32_t words = 3;
    static constexpr std::uint32_t flags = 6;
    static constexpr std::uint32_t numbers = 5;
    static constexpr std::array<std::uint32_t, words> choices{30, 12, 8};

    Random random;

    Value value_for(std::uint32_t fact) {
        if (fact < words) return Value::word(static_cast<Word>(random.below(choices.at(fact))));
        return fact < words + flags ? Value{}
                                    : Value::number(static_cast<float>(random.below(100)));
    }

    Bark bark() {
        Bark result{.lines = {LineKey{}}};
        for (std::uint32_t fact = 0; fact < words + flags + numbers; ++fact) {
            if (fact > 0 && !random.chance(fact < words ? 0.5f : 0.2f)) continue;
            const bool is_number = fact >= words + flags;
            result.rule.when.push_back(
                {.attribute = static_cast<Attribute>(fact),
                 .relation = is_number ? ComparisonOperator::Less : ComparisonOperator::Equal,
                 .value = value_for(fact),
                 .negated = fact >= words && random.chance(0.3f)});
        }
        return result;
    }

    Query query() {
        Query result;
        for (std::uint32_t fact = 0; fact < words + flags + numbers; ++fact) {
            const bool is_flag = fact >= words && fact < words + flags;
            if (!is_flag || random.chance(0.5f))
                result.set({static_cast<Attribute>(fact), value_for(fact)});
        }
        return result;
    }
};

bool bark_row(std::uint64_t seed) {
    BarkGenerator generator{Random{seed}};
    std::vector<Bark> barks(10000);
    for (Bark& bark : barks) bark = generator.bark();
    std::vector<Query> queries(1000);
    for (Query& query : queries) query = generator.query();
    const BarkBook book(barks, {Line("Contact.", bark_lexicon(), {})});

    std::vector<std::vector<RuleKey>> indexed(queries.size());
    std::vector<std::vector<RuleKey>> scanned(queries.size());
    const auto count = static_cast<double>(queries.size());
    const double index = best_microseconds([&] {
        for (std::size_t i = 0; i < queries.size(); ++i) book.match(queries[i], indexed[i]);
    });
    const double scan = best_microseconds([&] {
        for (std::size_t i = 0; i < queries.size(); ++i) {
            scanned[i].clear();
            for (std::size_t key = 0; key < barks.size(); ++key) {
                if (queries[i].satisfies(book.barks()[key].rule.when))
                    scanned[i].push_back(static_cast<RuleKey>(key));
            }
        }
    });
    if (indexed != scanned) throw std::runtime_error("the bark index and the scan disagree");

    // A second baseline is the obvious optimisation: one list of barks for each concept.
    std::map<Value, std::vector<const Bark*>> by_concept;
    for (const Bark& bark : book.barks())
        by_concept[std::get<Value>(bark.rule.when[0].value)].push_back(&bark);
    std::ptrdiff_t listed = 0;
    const double lists = best_microseconds([&] {
        listed = 0;
        for (const Query& query : queries)
            listed += std::ranges::count_if(
                by_concept[*query.value(bark_fact::topic)],
                [&](const Bark* bark) { return query.satisfies(bark->rule.when); });
    });

    if (listed != std::ranges::distance(std::views::join(indexed)))
        throw std::runtime_error("the bark index and the lists disagree");
    const auto matched = static_cast<double>(listed);
    fmt::print("| {} | {:.0f} | {:.1f} | {:.0f} | {:.0f} | {:.1f} |\n", seed, matched / count,
               index / count, scan / count, scan / index, lists / count);
    return scan / index >= 20;
}

}  // namespace

bool bench_rules() {
    constexpr std::array<std::uint64_t, 3> seeds{5000, 5001, 5002};
    fmt::print(
        "\n1,000 rules and 5,000 facts, in microseconds\n\n| Seed | Matches | One changed fact | "
        "Afresh, naively | Afresh, by Rete | Ratio to the quicker |\n|---|---|---|---|---|---|\n");
    bool met = true;
    for (const std::uint64_t seed : seeds) met = rete_row(seed) && met;
    fmt::print(
        "\nA query over 10,000 barks, in microseconds\n\n| Seed | Matches | Index | Linear scan | "
        "Ratio | A list for each concept |\n|---|---|---|---|---|---|\n");
    for (const std::uint64_t seed : seeds) met = bark_row(seed) && met;
    return met;
}

namespace {

// Prints a table row, and returns whether no joke is told in more than half of the runs.
bool bench_jokes(const char* mode, const std::vector<std::string>& levels, float seconds) {
    constexpr int runs = 60;
    std::map<std::string, int> runs_with_joke;
    std::size_t told = 0;
    for (std::uint64_t seed = 5000; seed < 5000 + runs; ++seed) {
        for (const std::string& joke : test::jokes_told_in_run(levels, seconds, seed)) {
            ++runs_with_joke[joke];
            ++told;
        }
    }
    if (told == 0) return false;
    const auto& [joke, count] = *std::ranges::max_element(
        runs_with_joke, {}, [](const auto& entry) { return entry.second; });
    fmt::print("| {} | {} | {:.1f} | {} | {}% | {} |\n", mode, runs,
               static_cast<double>(told) / runs, runs_with_joke.size(), 100 * count / runs, joke);
    return 2 * count <= runs;
}

}  // namespace

bool bench_radio() {
    constexpr std::uint64_t runs = 20;
    fmt::print(
        "\nThe radio in ten minutes of endless, {} seeds from 5000\n\n| Pilot | Calls out | "
        "Minutes "
        "of combat | Lines a minute: least, mean, most | Orders | Drowned | Replies | Faults "
        "|\n|---|---|---|---|---|---|---|---|\n",
        runs);
    bool met = true;
    for (const auto& [pilot, calls_out] : {std::pair("fsm", false), std::pair("novice", false),
                                           std::pair("idle", false), std::pair("novice", true)}) {
        test::RadioMetrics sum;
        std::vector<int>& minutes = sum.lines_per_minute;
        for (std::uint64_t seed = 5000; seed < 5000 + runs; ++seed) {
            const test::RadioMetrics run = test::measure_radio(seed, pilot, calls_out);
            minutes.insert(minutes.end(), run.lines_per_minute.begin(), run.lines_per_minute.end());
            sum.orders += run.orders;
            sum.orders_preempted += run.orders_preempted;
            sum.replies += run.replies;
            sum.faults.insert(sum.faults.end(), run.faults.begin(), run.faults.end());
            for (const std::string& fault : run.faults) fmt::print("seed {}, {}\n", seed, fault);
        }
        const auto [least, most] = std::ranges::minmax(minutes);
        fmt::print("| {} | {} | {} | {}, {:.1f}, {} | {} | {} | {} | {} |\n", pilot,
                   calls_out ? "yes" : "no", minutes.size(), least,
                   std::accumulate(minutes.begin(), minutes.end(), 0.0) /
                       static_cast<double>(minutes.size()),
                   most, sum.orders, sum.orders_preempted, sum.replies, sum.faults.size());
        met = met && least >= 6 && most <= 20 && sum.faults.empty();
    }
    fmt::print(
        "\n| Mode | Runs | Different jokes in a run | In all runs | Share of runs with the "
        "commonest | The commonest |\n|---|---|---|---|---|---|\n");
    met = bench_jokes("campaign", test::campaign_levels(), 300) && met;
    return bench_jokes("endless", {"endless"}, 600) && met;
}

}  // namespace toroids::bench
