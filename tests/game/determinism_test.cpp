// Tests of determinism: a match is the same when it is repeated, copied, or shifted across the
// seam. They run on every file under levels/ except the armadas, including any added later.
#include "match/event_log.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"
#include "view/compose_frame.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

struct DeterminismRunResult {
    std::uint64_t hash = 0;
    std::string log;

    bool operator==(const DeterminismRunResult&) const = default;
};

constexpr int max_level_ticks = 300 * ticks_per_second;

// Plays until tick `end` or the end of the level, and appends to `result`.
DeterminismRunResult play_until(Match& match, int end, DeterminismRunResult result = {},
                                ai::Layers overlays = {}) {
    while (match.world.now.count < end && !match.world.progress.outcome) {
        TickReport report;
        tick(match, {}, report);
        result.log += event_lines(match, report);
        if (overlays.any()) compose_frame(match, report, overlays);
    }
    result.hash = hash_of(match);
    return result;
}

std::vector<Point> positions_in(const World& world) {
    std::vector<Point> positions{world.origin};
    for (const Ship& ship : world.ships) positions.push_back(ship.body.at);
    for (const Rock& rock : world.rocks) positions.push_back(rock.body.at);
    return positions;
}

// These types stand in for the state of a new action, which neither the hash nor the store knows
// about.
template <int>
struct SmallStandInActionState {
    int count = 7;
    std::optional<Point> place;
};

struct LargeStandInActionState {
    std::vector<Point> places;
    ExcludedFromHash<int> scratch{};
};

Match match_with_a_mind(Vec2 shift = {}) {
    return TestMatch(test::shipped_level("campaign/02"), {.shift = shift}, "fsm").match;
}

ActionStateStore& first_store(Match& match) { return match.minds.at(0).action_states; }

}  // namespace

TEST_CASE("every shipped level is the same game when repeated, shifted, watched or copied",
          "[many-plays]") {
    const auto file = GENERATE(from_range(test::shipped_levels()));
    const std::string pilot = GENERATE("fsm", "novice", "ace");
    CAPTURE(file, pilot);
    const auto content = test::shipped_level(file);
    if (!content->level.player && pilot != "fsm") return;  // With no player, all pilots are alike.
    // The ace plays only two levels: one with circles and edges, one with walls, bombs and squads.
    if (pilot == "ace" && file.stem() != "marksman" && file.stem() != "05") return;
    const auto start = [&](Vec2 shift = {}, std::uint64_t seed = 7) {
        return TestMatch(content, {.seed = seed, .shift = shift}, pilot).match;
    };
    Match reference = start();
    const DeterminismRunResult expected = play_until(reference, max_level_ticks);
    REQUIRE_FALSE(expected.log.empty());

    Match other_seed = start({}, 8);
    CHECK((play_until(other_seed, max_level_ticks).log != expected.log ||
           positions_in(other_seed.world) != positions_in(reference.world)));
    // The novice has fsm's states and overlays, so it is not watched again.
    if (pilot != "novice") {
        Match watched = start();
        CHECK(play_until(watched, max_level_ticks, {}, ai::Layers::all()) == expected);
    }

    Match original = start();
    const DeterminismRunResult first_part = play_until(original, reference.world.now.count / 3);
    Match copy = original;
    CHECK(play_until(original, max_level_ticks, first_part) == expected);
    CHECK(play_until(copy, max_level_ticks, first_part) == expected);

    Random random{1};
    for (const Vec2 shift : {content->level.size / 2, Vec2{0.37f, -0.11f},
                             Vec2{random.between(-9999, 9999), random.between(-9999, 9999)}}) {
        CAPTURE(shift.x, shift.y);
        Match shifted = start(shift);
        CHECK(play_until(shifted, max_level_ticks) == expected);
        const Space& space = shifted.world.space;
        const std::vector<Point> here = positions_in(reference.world);
        const std::vector<Point> there = positions_in(shifted.world);
        REQUIRE(here.size() == there.size());
        // Only an axis that wraps is shifted.
        const Vec2 applied{space.x().wraps() ? shift.x : 0, space.y().wraps() ? shift.y : 0};
        for (std::size_t i = 0; i < here.size(); ++i) {
            REQUIRE((there[i] != here[i]) == (space.wrap() != Wrap::None));
            REQUIRE(there[i] == space.moved(here[i], applied));
        }
    }
}

// The case above plays each level 15 times, which is too slow for sanitizer builds. This shorter
// case covers them.
TEST_CASE("every shipped level plays to its end, shifted, copied and watched now and then") {
    const auto file = GENERATE(from_range(test::shipped_levels()));
    CAPTURE(file);
    const auto content = test::shipped_level(file);
    Match match = TestMatch(content, {.seed = 7, .shift = content->level.size / 2}, "fsm").match;
    Match copy = match;
    CHECK(play_until(copy, 5 * ticks_per_second, {}, ai::Layers::all()) ==
          play_until(match, 5 * ticks_per_second));
    while (copy.world.now.count < max_level_ticks && !copy.world.progress.outcome) {
        play_until(copy, copy.world.now.count + ticks_per_second / 2);
        play_until(copy, copy.world.now.count + 1, {}, ai::Layers::all());
    }
    if (!content->level.player) return;
    Match novice = TestMatch(content, {.seed = 7}, "novice").match;
    Match novice_again = novice;
    CHECK(play_until(novice, 10 * ticks_per_second) ==
          play_until(novice_again, 10 * ticks_per_second));
}

TEST_CASE("the hash covers the world, the minds and the random streams") {
    TestMatch game(test::shipped_level("campaign/02"), {}, "fsm");
    game.run(8);
    const auto changes_hash = [&](auto change) {
        Match copy = game.match;
        change(copy);
        return hash_of(copy) != hash_of(game.match);
    };
    CHECK(changes_hash([](Match& m) { ++m.world.rocks.at(0).body.at.x; }));
    CHECK(changes_hash([](Match& m) { m.world.random.next(); }));
    CHECK(changes_hash([](Match& m) { m.minds.at(0).random.next(); }));
    CHECK(changes_hash([](Match& m) { m.minds.at(0).decision.facts.set(ai::FlagKey{127}, true); }));
    CHECK(changes_hash(
        [](Match& m) { m.minds.at(0).action_states.edit<ai::Wander>().course.radians += 1; }));
    CHECK_FALSE(changes_hash([](Match& /*m*/) {}));
}

TEST_CASE("the hash covers each field of an action's state, but not its scratch memory") {
    Match match = match_with_a_mind();
    first_store(match).edit<SmallStandInActionState<0>>();
    first_store(match).edit<LargeStandInActionState>();
    const auto changes_hash = [&](auto change) {
        Match copy = match;
        change(first_store(copy));
        return hash_of(copy) != hash_of(match);
    };
    CHECK(changes_hash([](ActionStateStore& s) { ++s.edit<SmallStandInActionState<0>>().count; }));
    CHECK(changes_hash(
        [](ActionStateStore& s) { s.edit<SmallStandInActionState<0>>().place = Point{}; }));
    CHECK(changes_hash(
        [](ActionStateStore& s) { s.edit<LargeStandInActionState>().places.resize(1); }));
    CHECK_FALSE(changes_hash(
        [](ActionStateStore& s) { ++s.edit<LargeStandInActionState>().scratch.value; }));
    CHECK_FALSE(changes_hash([](ActionStateStore& s) { s.get<SmallStandInActionState<1>>(); }));
}

TEST_CASE("positions in an action's state hash the same when the world is shifted") {
    const auto hash_with = [](Vec2 shift) {
        Match match = match_with_a_mind(shift);
        const Point place = match.world.ships.at(0).body.at;
        first_store(match).edit<SmallStandInActionState<0>>().place = place;
        first_store(match).edit<LargeStandInActionState>().places.push_back(place);
        return hash_of(match);
    };
    CHECK(hash_with({}) == hash_with({777, 333}));
}

TEST_CASE("action states stay in place as more are added, and a copy is independent") {
    ActionStateStore store;
    CHECK(store.get<SmallStandInActionState<0>>().count == 7);
    const std::array counts{&store.edit<SmallStandInActionState<0>>().count,
                            &store.edit<SmallStandInActionState<1>>().count,
                            &store.edit<SmallStandInActionState<2>>().count,
                            &store.edit<SmallStandInActionState<3>>().count,
                            &store.edit<SmallStandInActionState<4>>().count,
                            &store.edit<SmallStandInActionState<5>>().count};
    const ActionStateStore copy = store;
    int next = 0;
    for (int* count : counts) *count = next++;
    CHECK(store.get<SmallStandInActionState<0>>().count == 0);
    CHECK(store.get<SmallStandInActionState<4>>().count == 4);
    CHECK(store.get<SmallStandInActionState<5>>().count == 5);
    CHECK(copy.get<SmallStandInActionState<0>>().count == 7);
    CHECK(copy.get<SmallStandInActionState<5>>().count == 7);
}

TEST_CASE("random controls never break a level, and the shift still changes nothing") {
    const auto content = test::shipped_level(GENERATE(from_range(test::shipped_levels())));
    TestMatch here(content);
    TestMatch there(content, {.shift = {777, 333}});
    for (const std::uint64_t seed : test::seeds(4)) {
        Random random{seed};
        for (int i = 0; i < 50; ++i) {
            const Command command{
                .controls = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)},
                .fire = random.chance(0.6f),
                .ability = static_cast<ShipAbility>(random.below(4))};
            here.run(0.25f, command);
            there.run(0.25f, command);
            for (const Ship& ship : here.world().ships) REQUIRE(length(ship.body.velocity) < 1500);
        }
    }
    CHECK(hash_of(here.match) == hash_of(there.match));
}
