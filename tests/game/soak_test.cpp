// A short soak test. `./run bench soak` runs the long one.
#include "support/soak.hpp"

#include <numeric>

#include "support/catch.hpp"

using namespace toroids;

namespace {

// Sanitizer builds use few seeds, so the seeds stride through the list of levels. A stride that is
// coprime with the list's length visits every level.
std::size_t level_for(std::uint64_t seed, std::size_t levels) {
    std::size_t stride = 7;
    while (std::gcd(stride, levels) != 1) ++stride;
    return seed * stride % levels;
}

}  // namespace

TEST_CASE("a soak's runs cover every level, however many there are") {
    const std::size_t count = GENERATE(1U, 7U, 48U, 49U, 50U, 70U);
    std::vector<int> runs(count);
    for (std::uint64_t seed = 1; seed <= 2 * count; ++seed) ++runs.at(level_for(seed, count));
    CHECK(runs == std::vector(count, 2));
}

TEST_CASE("no level breaks, sticks or fails to end, whoever flies it") {
    const auto levels = test::shipped_levels();
    for (const std::uint64_t seed : test::seeds(2 * levels.size())) {
        const auto level = test::shipped_level(levels[level_for(seed, levels.size())]);
        const std::string fault =
            test::soak(level, test::soak_drivers.at(seed % test::soak_drivers.size()), seed, 30)
                .fault;
        CAPTURE(fault);
        CHECK(fault.empty());
    }
}

TEST_CASE("a soak reports a level that cannot end, and a number that is not finite") {
    const auto locked = test::level_from(
        "objective = 'reach'\nplayer = { at = [9, 9] }\ngoal = { at = [900, 500], when = 'time > "
        "9999' }");
    CHECK_THAT(test::soak(locked, "idle", 1, 1).fault, has_text("the level does not end"));
    test::TestMatch game("rock = [{ at = [9, 9] }]");
    CHECK(test::is_finite(game.world()));
    game.world().rocks[0].body.velocity.x = NAN;
    CHECK_FALSE(test::is_finite(game.world()));
}
