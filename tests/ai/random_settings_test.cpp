// The techniques that take plain settings run cleanly with any, and validate() rejects those that
// are mistakes.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <deque>
#include <vector>

#include "ai/definition_generator.hpp"
#include "support/catch.hpp"
#include "toroids/ai/decide/attack_tokens.hpp"
#include "toroids/ai/decide/hill_climb.hpp"
#include "toroids/ai/decide/pacing.hpp"
#include "toroids/ai/learning/bandit.hpp"
#include "toroids/ai/learning/predictor.hpp"
#include "toroids/ai/messages/post.hpp"
#include "toroids/ai/senses/delay_line.hpp"
#include "toroids/ai/senses/stagger.hpp"
#include "toroids/ai/staging/trigger.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

Point random_point_in(const Space& space, DefinitionGenerator& make) {
    return space.point(
        {make.random.between(0, space.size().x), make.random.between(0, space.size().y)});
}

}  // namespace

TEST_CASE("a trigger can be polled with any place and times") {
    const Space space({1000, 600}, GENERATE(Wrap::Both, Wrap::X, Wrap::Y, Wrap::None));
    require_any_runs(
        [&](DefinitionGenerator& make) {
            const Point at = random_point_in(space, make);
            return Trigger{.place = make.one_of<TriggerPlace>(
                               {Anywhere{}, Zone{at, make.number(0, 900)},
                                Tripwire{{at, {make.number(-2000, 2000), make.number(-9, 9)}}}}),
                           .after = make.ticks(5),
                           .when = make.condition(),
                           .every = make.ticks(5)};
        },
        [&](const Trigger& trigger) { validate(trigger, space); },
        [&](DefinitionGenerator& make, const Trigger& trigger) {
            TriggerState state{.armed = Ticks{}};
            for (Ticks now; now < Ticks{30}; now += {1}) {
                const SweptMove move{random_point_in(space, make), random_point_in(space, make)};
                poll(space, trigger, state, {&move, 1}, make.facts(), now);
            }
        });
}

TEST_CASE("pacing keeps its intensity from 0 to 1 with any parameters and stress") {
    require_any_runs(
        [](DefinitionGenerator& make) {
            return PacingParams{make.number(0.5f, 1),
                                make.number(0, 0.4f),
                                make.number(0, 0.1f),
                                make.ticks(30),
                                make.ticks(9),
                                make.ticks(9),
                                {20}};
        },
        [](const PacingParams& params) { validate(params); },
        [](DefinitionGenerator& make, const PacingParams& params) {
            Pacing pacing;
            for (Ticks now; now < Ticks{100}; now += {1})
                pacing.update(params, make.number(0, 0.1f), now);
            REQUIRE((pacing.intensity >= 0 && pacing.intensity <= 1));
        });
}

TEST_CASE("a bandit chooses an arm that it has, with any parameters and rewards") {
    require_any_runs(
        [](DefinitionGenerator& make) {
            return UcbParams{make.number(-0.1f, 1), make.number(0.5f, 1.1f)};
        },
        [](const UcbParams& params) { validate(params); },
        [](DefinitionGenerator& make, const UcbParams& params) {
            Bandit bandit{std::vector<Bandit::Arm>(make.count(4))};
            for (int i = 0; i < 30; ++i) {
                const std::array available{make.key(4), make.key(4)};
                const auto arm = bandit.choose(available, params, make.random);
                REQUIRE(arm.has_value() == (std::ranges::min(available) < bandit.arms.size()));
                bandit.reward(arm.value_or(available[0]), make.number(0, 1), params);
                bandit.revise(make.key(4), make.number(0, 1));
            }
        });
}

TEST_CASE("a random update schedule is rejected, or visits once in each period") {
    require_rejected_or_runs(
        [](DefinitionGenerator& make) {
            return UpdateSchedule(make.ticks(6), static_cast<std::uint32_t>(make.random.next()));
        },
        [](DefinitionGenerator& make, const UpdateSchedule& schedule) {
            int visits = 0;
            for (Ticks now; now < Ticks{60}; now += {1}) {
                visits += schedule.is_visited(now) ? 1 : 0;
                schedule.is_update_tick(now, make.ticks(9), 7);
                REQUIRE(is_update_tick(now, {0}, 7));
            }
            REQUIRE(visits == 60 / schedule.period().count);
        });
}

TEST_CASE("a predictor ignores a choice that is out of range") {
    for_each_definition_seed([](DefinitionGenerator& make) {
        NGramPredictor<3> predictor;
        NGramPredictor<3> given_only_valid;
        for (int i = 0; i < 50; ++i) {
            const std::size_t choice = make.key(3);
            predictor.observe(choice);
            if (choice < 3) given_only_valid.observe(choice);
            predictor.guess();
        }
        REQUIRE(predictor.counts == given_only_valid.counts);
    });
}

TEST_CASE("attack tokens never exceed their number, whatever the requests and settings") {
    for_each_definition_seed([](DefinitionGenerator& make) {
        AttackTokens tokens;
        const int per_target = make.integer(4);
        const Ticks hold_time = make.ticks(5);
        for (Ticks now; now < Ticks{20}; now += {1}) {
            std::vector<TokenRequest> requests(make.count(6));
            for (TokenRequest& request : requests)
                request = {make.key<std::uint32_t>(5), 0, make.random.chance(0.2f),
                           make.random.chance(0.2f)};
            tokens.settle(requests, per_target, hold_time, now);
            REQUIRE(std::ranges::count(tokens.queue, true, &AttackTokens::TokenClaim::held) <=
                    std::max(per_target, 0));
        }
    });
}

TEST_CASE("hill climbing ends within its budget, with any scores, steps and neighbours") {
    const Space space({1000, 600}, GENERATE(Wrap::Both, Wrap::None));
    for_each_definition_seed([&](DefinitionGenerator& make) {
        const int budget = make.integer(40);
        const auto score = [&](auto /*candidate*/) { return make.number(0, 1); };
        const std::vector<float> neighbours(make.count(3));
        const auto around = [&](float /*at*/, float /*step_scale*/) {
            return std::span(neighbours);
        };
        REQUIRE(hill_climb(0.0f, around, score, budget, make.number(-0.2f, 1)).evaluations <=
                std::max(budget, 1));
        REQUIRE(climb_from(space, {}, make.number(0, 50), score, budget).evaluations <=
                std::max(budget, 1));
    });
}

TEST_CASE("each message is delivered, dropped or still in flight, with any address and delay") {
    const Space space({1000, 600}, Wrap::None);
    for_each_definition_seed([&](DefinitionGenerator& make) {
        MessageDispatcher<int, int> post;
        const auto address = [&] {
            return AgentHandle{make.key<std::uint32_t>(3), make.key<std::uint32_t>(3)};
        };
        std::size_t sent = 0;
        std::size_t settled = 0;
        for (Ticks now; now < Ticks{30}; now += {1}) {
            if (make.random.chance(0.2f)) post.subscribe(Topic{0}, post.registry.add(0));
            const std::size_t before = post.in_flight.size();
            const Envelope<int> envelope{.from = address(), .sent = now, .delay = make.ticks(4)};
            const Listener listener{address(), random_point_in(space, make)};
            post.send(address(), envelope);
            post.publish(make.key<Topic>(2), envelope);
            post.broadcast(space, {&listener, 1}, make.number(0, 900), envelope);
            sent += post.in_flight.size() - before;
            const int dropped =
                post.deliver(now, [&](int /*to*/, const Envelope<int>& /*received*/) {
                    ++settled;
                    if (make.random.chance(0.2f)) post.leave(address());
                    if (!make.random.chance(0.3f)) return;
                    post.send(address(), envelope);
                    ++sent;
                });
            settled += static_cast<std::size_t>(dropped);
        }
        REQUIRE(sent == settled + post.in_flight.size());
    });
}

TEST_CASE("a delay line acts as a plain queue, with any due times and a huge capacity") {
    for_each_definition_seed([](DefinitionGenerator& make) {
        DelayLine<int, SIZE_MAX> line;
        std::deque<std::pair<Ticks, int>> plain;
        bool agrees = true;
        for (int i = 0; i < 100; ++i) {
            plain.emplace_back(make.ticks(100), i);
            line.push(i, plain.back().first);
            const int* item = line.pop({i});
            agrees = agrees && (item != nullptr) == (plain.front().first <= Ticks{i});
            if (item == nullptr) continue;
            agrees = agrees && *item == plain.front().second;
            plain.pop_front();
        }
        REQUIRE(agrees);
    });
}

TEST_CASE("validate() names the setting that is wrong") {
    const Space space({1000, 600}, Wrap::Both);
    CHECK_NOTHROW(validate(PacingParams{}));
    CHECK_NOTHROW(validate(UcbParams{}));
    CHECK_THROWS_WITH(validate(PacingParams{.calm_at = 0.9f}), has_text("calm_at must be below"));
    CHECK_THROWS_WITH(validate(UcbParams{.memory = 0}), has_text("bandit: memory"));
    CHECK_THROWS_WITH(validate({.place = Tripwire{}}, space), has_text("wire must have a length"));
    CHECK_THROWS_WITH(validate({.place = Zone{{}, -1}}, space), has_text("radius"));
}
