// Makes the parts of random definitions. Most values are ordinary, and a few are the extreme or
// meaningless ones that a user might supply by mistake.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai::testing {

struct DefinitionGenerator {
    explicit DefinitionGenerator(std::uint64_t seed) : random{seed} {
        for (const char* name : {"armed", "seen"}) schema.add_flag(name);
        schema.add_number("health", zero_to_hundred);
        schema.add_number("range", non_negative);
    }

    Random random;
    Schema schema;
    /// The chance that a value is odd. It varies, so that large definitions are often valid too.
    float odd_chance = one_of({0.002f, 0.03f, 0.3f});

    bool is_odd() { return random.chance(odd_chance); }
    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[random.below(choices.size())];
    }

    float number(float low, float high) {
        using Limits = std::numeric_limits<float>;
        if (!is_odd()) return random.between(low, high);
        return one_of({0.0f, -1.0f, Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(),
                       Limits::max(), Limits::denorm_min(), 1e12f});
    }
    int integer(std::size_t below) {
        using Limits = std::numeric_limits<int>;
        if (!is_odd()) return static_cast<int>(random.below(below));
        return one_of({0, -1, Limits::min(), Limits::max()});
    }
    Ticks ticks(std::size_t below) { return {integer(below)}; }
    /// From 1 to `most`, or oddly 0.
    std::size_t count(std::size_t most) { return is_odd() ? 0 : 1 + random.below(most); }
    /// Below `size`, or oddly beyond it.
    template <class Key = std::size_t>
    Key key(std::size_t size) {
        return static_cast<Key>(size > 0 && !is_odd() ? random.below(size)
                                                      : size + one_of<std::size_t>({0, 1, 150}));
    }

    /// One of `choices`, or oddly a token that does not belong there.
    std::string token(std::initializer_list<const char*> choices) {
        return is_odd() ? one_of({"", "(", ")", "not", "or", "?", "?z", "%", "1e99", "3e38%", "nan",
                                  "=", "ghost", "armed", "\xff", "{", "}"})
                        : one_of(choices);
    }
    /// Joins one token from each list with spaces.
    std::string phrase(std::initializer_list<std::initializer_list<const char*>> lists) {
        std::string text;
        for (const auto choices : lists) text.append(token(choices)).append(" ");
        return text;
    }
    std::string condition_text(int depth) {
        if (depth > 0 && random.chance(0.6f)) {
            std::string text = phrase({{"not", ""}, {"("}});
            text += condition_text(depth - 1);
            text += phrase({{"and", "or"}});
            text += condition_text(depth - 1);
            return text + phrase({{")"}});
        }
        if (random.chance(0.5f)) return phrase({{"armed", "seen", "true", "false"}});
        return phrase({{"health"}, {"<", ">=", "==", "!="}, {"50%", "7", "range"}});
    }
    Condition condition() {
        return random.chance(0.4f) ? Condition() : Condition(condition_text(1), schema);
    }
    Blackboard facts() { return {{random.below(4)}, {number(0, 100), number(0, 100)}}; }
};

/// Calls `test(DefinitionGenerator&)` for 300 seeds, or as many as TOROIDS_DEFINITION_SEEDS says.
template <class Test>
int for_each_definition_seed(Test test) {
    const char* wanted = std::getenv("TOROIDS_DEFINITION_SEEDS");
    const int seeds = wanted != nullptr ? std::stoi(wanted) : 300;
    for (int seed = 0; seed < seeds; ++seed) {
        INFO("seed " << seed);
        DefinitionGenerator generator(static_cast<std::uint64_t>(seed));
        test(generator);
    }
    return seeds;
}

/// For each seed, `build(generator)` must either throw std::invalid_argument, or return a
/// definition with which `run(generator, definition)` throws nothing. Both outcomes must be common.
template <class Build, class Run>
void require_rejected_or_runs(Build build, Run run) {
    int rejected = 0;
    const int seeds = for_each_definition_seed([&](DefinitionGenerator& generator) {
        std::optional<decltype(build(generator))> definition;
        try {
            definition.emplace(build(generator));
        } catch (const std::invalid_argument&) {
            ++rejected;
        }
        if (definition) run(generator, *definition);
    });
    CHECK(rejected > seeds / 10);
    CHECK(seeds - rejected > seeds / 5);
}

/// For plain settings, which have no build step: `run` must be safe with all that `build` makes,
/// and `validate` must commonly accept them and commonly throw std::invalid_argument.
template <class Build, class Validate, class Run>
void require_any_runs(Build build, Validate validate, Run run) {
    require_rejected_or_runs(
        [&](DefinitionGenerator& generator) {
            const auto settings = build(generator);
            REQUIRE_NOTHROW(run(generator, settings));
            validate(settings);
            return true;
        },
        [](DefinitionGenerator& /*generator*/, bool /*is_valid*/) {});
}

}  // namespace toroids::ai::testing
