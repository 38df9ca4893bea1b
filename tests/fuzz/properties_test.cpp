// A quick, seeded run of each fuzz target.
#include "fuzz/fuzz_targets.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;

TEST_CASE("a mutated sample is accepted or rejected, and never throws") {
    const auto [target, count] =
        GENERATE(std::pair(fuzz::conditions(), 5000U), std::pair(fuzz::content(), 400U),
                 std::pair(fuzz::saves(), 1000U), std::pair(fuzz::replays(), 200U));
    const std::vector<std::string> samples = target.samples();
    std::array<int, 2> rejected_and_accepted{};
    for (const std::uint64_t seed : test::seeds(count)) {
        Random random{seed};
        std::string input = samples[random.below(samples.size())];
        for (std::size_t changes = 1 + random.below(2); changes > 0; --changes)
            input = target.mutate(input, samples[random.below(samples.size())], random);
        CAPTURE(target.name, seed);
        REQUIRE_NOTHROW(++rejected_and_accepted.at(target.run(input) ? 1 : 0));
    }
    CHECK(rejected_and_accepted[0] > 0);
    CHECK(rejected_and_accepted[1] > 0);
}
