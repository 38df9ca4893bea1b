// Tests of foraging (lull detection and prize choice) and of attack tokens.
#include <vector>

#include "support/catch.hpp"
#include "toroids/ai/decide/attack_tokens.hpp"
#include "toroids/ai/decide/foraging.hpp"

using namespace toroids::ai;

TEST_CASE("a lull does not flicker while the count hovers at its threshold") {
    const Lull lull{.begins_at = 3, .ends_at = 6};
    bool holds = false;
    std::string history;
    for (const int count : {5, 4, 3, 4, 3, 5, 6, 5, 4}) {
        holds = lull.holds(count, holds);
        history += holds ? 'L' : '-';
    }
    CHECK(history == "--LLLL---");
}

TEST_CASE("prizes are weighed by wrapped distance, worth and time left") {
    const Torus space({2000, 1000});
    const Point from = space.point({1950, 500});
    std::vector<Prize> prizes{{space.point({1700, 500})}, {space.point({150, 500})}};
    CHECK(best_prize(space, from, 200, prizes) == 1);
    CHECK(best_prize(space, from, 200, prizes, 0) == 0);
    prizes[1].seconds_left = 0.5f;
    CHECK(best_prize(space, from, 200, prizes) == 0);
    prizes[0].worth = 0;
    CHECK_FALSE(best_prize(space, from, 200, prizes, 0));
}

TEST_CASE("no prize is reached through an edge, or beyond one") {
    const Space space({2000, 1000}, Wrap::None);
    const std::vector<Prize> prizes{
        {space.point({50, 500})}, {space.point({2010, 500})}, {space.point({1700, 500})}};
    CHECK(best_prize(space, space.point({1950, 500}), 200, prizes) == 2);
}

TEST_CASE("attack tokens are limited per target, and rotate among the agents") {
    AttackTokens tokens;
    std::vector<TokenRequest> requests{{1, 0}, {2, 0}, {3, 0}, {4, 9}};
    const auto holders_at = [&](int tick) {
        tokens.settle(requests, 1, {10}, {tick});
        std::string holders;
        for (std::uint32_t agent = 1; agent <= 4; ++agent) {
            if (tokens.holds(agent)) holders += std::to_string(agent);
        }
        return holders;
    };
    CHECK(holders_at(0) == "14");
    CHECK(holders_at(9) == "14");
    CHECK(holders_at(10) == "24");

    SECTION("a holder in mid-attack keeps its token") {
        requests[1].committed = true;
        CHECK(holders_at(25) == "24");
    }
    SECTION("a holder that stops asking loses its token at once") {
        requests.erase(requests.begin() + 1);
        CHECK(holders_at(11) == "34");
    }
}

TEST_CASE("an urgent request takes an idle holder's token, but not one in mid-attack") {
    const bool is_committed = GENERATE(false, true);
    AttackTokens tokens;
    std::vector<TokenRequest> requests{{.agent = 1, .committed = is_committed}, {.agent = 2}};
    tokens.settle(requests, 1, {100}, {0});
    requests.push_back({.agent = 3, .urgent = true});
    tokens.settle(requests, 1, {100}, {1});
    CHECK(tokens.holds(1) == is_committed);
    CHECK(tokens.holds(3) == !is_committed);

    requests.erase(requests.begin());
    tokens.settle(requests, 1, {100}, {2});
    CHECK(tokens.holds(3));
    CHECK_FALSE(tokens.holds(2));
}
