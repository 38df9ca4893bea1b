// Tests of the UCB bandit and the N-gram predictor.
#include "support/catch.hpp"
#include "toroids/ai/learning/bandit.hpp"
#include "toroids/ai/learning/predictor.hpp"

using namespace toroids::ai;

namespace {

struct BanditFixture {
    Bandit bandit{std::vector<Bandit::Arm>(3)};
    Random random{11};
    std::vector<std::size_t> available{0, 1, 2};

    // Plays `rounds` rounds. Returns how often each arm was pulled.
    std::array<int, 3> play(int rounds, std::array<float, 3> odds) {
        std::array<int, 3> pulls{};
        for (int i = 0; i < rounds; ++i) {
            const std::size_t arm = bandit.choose(available, {}, random).value();
            bandit.reward(arm, random.chance(odds.at(arm)) ? 1 : 0, {});
            ++pulls.at(arm);
        }
        return pulls;
    }
};

NGramPredictor<3> predictor_trained_on(std::string_view choices) {
    NGramPredictor<3> predictor;
    for (const char choice : choices) predictor.observe(static_cast<std::size_t>(choice - '0'));
    return predictor;
}

}  // namespace

TEST_CASE_METHOD(BanditFixture, "a bandit tries every arm before it tries any twice") {
    CHECK(std::isinf(bandit.ucb_score(0, {})));
    CHECK(play(3, {1, 1, 1}) == std::array{1, 1, 1});
}

TEST_CASE_METHOD(BanditFixture, "a bandit favours the best arm, and follows when that changes") {
    random = {GENERATE(1U, 2U, 3U, 4U, 5U)};
    const auto pulls = play(300, {0.2f, 0.8f, 0.3f});
    CHECK(pulls[1] > 210);
    CHECK(std::min(pulls[0], pulls[2]) > 1);
    play(60, {0.8f, 0.2f, 0.3f});
    CHECK(play(100, {0.8f, 0.2f, 0.3f})[0] > 65);
}

TEST_CASE_METHOD(BanditFixture,
                 "a bandit picks only available arms, and retries one that was long unavailable") {
    play(10, {1, 0, 0});
    available = {1, 2};
    CHECK(play(5000, {1, 0.5f, 0.5f})[0] == 0);
    available = {0, 1, 2};
    CHECK(play(1, {1, 0, 0})[0] == 1);
    CHECK_FALSE(bandit.choose({}, {}, random));
}

TEST_CASE_METHOD(BanditFixture, "a bandit breaks ties evenly") {
    std::array<int, 3> picks{};
    for (int i = 0; i < 3000; ++i) ++picks.at(bandit.choose(available, {}, random).value());
    for (const int count : picks) CHECK(count == about(1000, 100));
}

TEST_CASE("a predictor learns a repeated choice in two observations, and not sooner") {
    CHECK_FALSE(predictor_trained_on("").guess());
    CHECK_FALSE(predictor_trained_on("2").guess());
    const auto guess = predictor_trained_on("22").guess();
    REQUIRE(guess);
    CHECK(guess->choice == 2);
    CHECK(guess->confidence == 1);
    CHECK(predictor_trained_on("01").guess().value().confidence < 0.6f);
}

TEST_CASE("a predictor learns any cycle that the last two choices decide") {
    const std::string cycle = GENERATE("01", "012", "001", "0011", "001122");
    NGramPredictor<3> predictor = predictor_trained_on(cycle + cycle + cycle);
    for (const char next : cycle) {
        const auto choice = static_cast<std::size_t>(next - '0');
        CHECK(predictor.guess().value().choice == choice);
        predictor.observe(choice);
    }
}

TEST_CASE("a predictor forgets an old pattern, however long it lasted") {
    CHECK(predictor_trained_on(std::string(500, '0') + "100100100100100").guess().value().choice ==
          1);
}
