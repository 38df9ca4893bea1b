// Tests of formation shapes and slot assignment. Assignments are compared with a search of every
// permutation.
#include <array>
#include <numeric>

#include "random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/groups/assignment.hpp"
#include "toroids/ai/groups/formation.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

constexpr std::array patterns{Pattern::Wedge, Pattern::Line, Pattern::Column, Pattern::Ring,
                              Pattern::Arc,   Pattern::Box,  Pattern::Fixed};
constexpr Role guard{1};
constexpr Role gunner{2};

// Indexed by agent, then by slot.
using CostMatrix = std::array<std::array<double, 8>, 8>;

// The least cost of giving the slots from `slot` on to the agents not in the mask `assigned`.
double brute_force(const CostMatrix& costs, std::size_t count, std::size_t slot = 0,
                   unsigned assigned = 0) {
    if (slot == count) return 0;
    double min_cost = unreachable;
    for (std::size_t agent = 0; agent < count; ++agent) {
        if ((assigned >> agent & 1U) != 0) continue;
        const double rest = brute_force(costs, count, slot + 1, assigned | 1U << agent);
        min_cost = std::min(min_cost, costs[agent][slot] + rest);
    }
    return min_cost;
}

// Agent i is members[i], until one is erased.
struct SlotAssignmentFixture {
    RandomScene scene;
    const Space& space = scene.space;
    FormationShape shape{.spacing = 50, .fixed = {{}}};
    Formation formation{.anchor = {space.clamped(scene.point(), 250)},
                        .heading = scene.random.angle()};
    std::vector<Member> members;

    SlotAssignmentFixture(std::uint64_t seed, std::size_t count) : scene(seed, wrap_for(seed)) {
        for (std::uint32_t i = 0; i < count; ++i) members.push_back({i, {scene.point(), {}, 10}});
    }

    void assign() { assign_posts(space, formation, shape, members); }
    void move_to_stations() {
        for (Member& member : members) member.mover = formation.post_of(member.agent)->station;
    }
    Point place_of(Vec2 offset) const {
        const Point place = space.moved(formation.anchor.at, rotated(offset, formation.heading));
        // A column lies along the trail, which stops at an edge.
        return shape.pattern == Pattern::Column ? space.clamped(place) : place;
    }
    CostMatrix squared_distances() const {
        CostMatrix costs{};
        const FormationSlots slots = lay_out(shape, members.size());
        for (std::size_t member_index = 0; member_index < members.size(); ++member_index) {
            for (std::size_t slot = 0; slot < slots.size(); ++slot) {
                costs[member_index][slot] = length_squared(scene.nearest_image(
                    members[member_index].mover.at, place_of(slots[slot].offset)));
            }
        }
        return costs;
    }
    std::vector<std::size_t> agents_by_slot() const {
        std::vector<std::size_t> agents(formation.posts.size());
        std::ranges::transform(formation.posts, agents.begin(), &Formation::SlotAssignment::agent);
        return agents;
    }
};

void require_cheapest(const CostMatrix& costs, std::size_t count,
                      std::span<const std::size_t> agent_by_slot) {
    std::vector<std::size_t> everyone(count);
    std::iota(everyone.begin(), everyone.end(), 0);
    REQUIRE(std::ranges::is_permutation(agent_by_slot, everyone));
    double total = 0;
    for (std::size_t slot = 0; slot < count; ++slot) total += costs[agent_by_slot[slot]][slot];
    REQUIRE(total == Approx(brute_force(costs, count)).epsilon(1e-5).margin(1e-6));
}

}  // namespace

TEST_CASE("every pattern has a slot for each ship, with its nearest neighbour a spacing away") {
    const Pattern pattern = GENERATE(from_range(patterns));
    const float min_radius = GENERATE(0.0f, 120.0f);
    const FormationShape shape{pattern, 50, min_radius, {{}, {{-40, 30}}, {{-40, -30}}}};
    const bool curved = pattern == Pattern::Ring || pattern == Pattern::Arc;
    for (std::size_t count = 1; count <= 40; ++count) {
        CAPTURE(pattern, min_radius, count);
        const FormationSlots slots = lay_out(shape, count);
        REQUIRE(slots.size() == count);
        float closest = 1e9f;
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t j = 0; j < i; ++j)
                closest = std::min(closest, length(slots[i].offset - slots[j].offset));
        }
        REQUIRE(closest > 49.9f);
        if (count > 1 && min_radius == 0) REQUIRE(closest < 50.1f);
        if (curved) {
            REQUIRE(length(slots[0].offset) >= min_radius - 0.01f);
            REQUIRE(length(slots.back().offset) == about(length(slots[0].offset), 0.01));
        } else {
            REQUIRE(slots[0].offset == Vec2{});
        }
    }
}

TEST_CASE("ships beyond a fixed shape make a column behind it") {
    const FormationShape shape{Pattern::Fixed, 50, 0, {{}, {{-80, 40}, guard}, {{-20, -40}}}};
    const FormationSlots slots = lay_out(shape, 5);
    CHECK(slots[1].role == guard);
    CHECK(slots[3].offset == Vec2{-130, 0});
    CHECK(slots[4].offset == Vec2{-180, 0});
    CHECK_FALSE(slots[4].role);
}

TEST_CASE("a formation of formations fills each group in turn, and an inner role comes first") {
    const FormationShape pair{Pattern::Fixed, 30, 0, {{}, {{-20, 30}, gunner}}};
    const FormationShape shape{.pattern = Pattern::Fixed,
                               .spacing = 200,
                               .fixed = {{}, {{0, 200}, guard}},
                               .each = std::make_shared<FormationShape>(pair),
                               .group = 2};
    const FormationSlots slots = lay_out(shape, 5);
    REQUIRE(slots.size() == 5);
    CHECK(slots[2].role == guard);
    CHECK(slots[3].role == gunner);
    CHECK(slots[3].offset == Vec2{-20, 230});
    CHECK(slots[4].offset == Vec2{-200, 0});
}

TEST_CASE("an assignment is the cheapest of all, with ties and negative costs too") {
    CHECK(assign(0, {}).empty());
    for (std::uint64_t seed = 0; seed < 96; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        const std::size_t count = 1 + seed % 8;
        CostMatrix costs{};
        for (auto& row : costs) {
            for (double& cost : row)
                cost = seed % 3 == 0 ? std::floor(random.between(0, 4)) : random.between(-50, 100);
        }
        require_cheapest(costs, count, assign(count, [&](std::size_t agent, std::size_t slot) {
                             return costs[agent][slot];
                         }));
    }
}

TEST_CASE("slots are assigned so that the sum of squared distances is least") {
    for (std::uint64_t seed = 0; seed < 56; ++seed) {
        CAPTURE(seed);
        SlotAssignmentFixture squad(seed, 1 + seed / 4 % 8);
        squad.shape.pattern = patterns.at(seed % patterns.size());
        squad.assign();
        require_cheapest(squad.squared_distances(), squad.members.size(), squad.agents_by_slot());
        REQUIRE(squad.formation.leader == squad.formation.posts[0].agent);
        for (const Formation::SlotAssignment& slot : squad.formation.posts)
            REQUIRE(squad.space.distance(slot.station.at,
                                         squad.space.clamped(squad.place_of(slot.offset), 10)) <
                    0.01f);
    }
}

TEST_CASE("a slot goes to the role that it is meant for, however far off") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        SlotAssignmentFixture squad(seed, 5);
        squad.shape = {Pattern::Fixed, 50, 0, {{}, {{0, 60}, guard}, {{0, -60}, gunner}}};
        squad.members[0].role = gunner;
        squad.members[3].role = guard;
        squad.members[4].role = guard;
        squad.assign();
        REQUIRE(squad.agents_by_slot()[2] == 0);
        REQUIRE(squad.members[squad.agents_by_slot()[1]].role == guard);
    }
}

TEST_CASE("the leader keeps the first slot, however far off and whatever its role") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        SlotAssignmentFixture squad(seed, 6);
        if (seed % 2 == 0) squad.shape = {Pattern::Fixed, 50, 0, {{{}, guard}, {{0, 60}, gunner}}};
        squad.members[1].role = guard;
        squad.members[4].role = gunner;
        squad.formation.leader = 4;
        squad.assign();
        REQUIRE(squad.agents_by_slot()[0] == 4);
        REQUIRE(squad.formation.leader == 4U);
    }
}

TEST_CASE("when the leader dies a ship next to it becomes leader, until none is left") {
    SlotAssignmentFixture squad(GENERATE(1U, 2U, 3U), 7);
    squad.assign();
    while (squad.members.size() > 1) {
        squad.move_to_stations();
        const auto dead = squad.formation.leader.value();
        std::erase_if(squad.members, [&](const Member& member) { return member.agent == dead; });
        squad.assign();
        REQUIRE_FALSE(squad.formation.post_of(dead));
        const auto successor =
            std::ranges::find(squad.members, squad.formation.leader, &Member::agent);
        REQUIRE(successor != squad.members.end());
        REQUIRE(squad.space.distance(successor->mover.at, squad.formation.anchor.at) < 51);
    }
    squad.members.clear();
    squad.assign();
    CHECK_FALSE(squad.formation.leader);
    CHECK(squad.formation.posts.empty());
}

TEST_CASE("two ships keep their slots unless swapping saves a good deal") {
    SlotAssignmentFixture squad(1, 3);
    squad.shape.pattern = Pattern::Line;
    squad.assign();
    const std::vector<std::size_t> before = squad.agents_by_slot();
    const auto swap_when_across = [&](float by) {
        squad.members[before[1]].mover.at = squad.place_of({0, -by});
        squad.members[before[2]].mover.at = squad.place_of({0, by});
        squad.assign();
        return squad.agents_by_slot() != before;
    };
    CHECK_FALSE(swap_when_across(5));
    CHECK(swap_when_across(40));
}

TEST_CASE("a formation reports the extent of its slots") {
    const Formation formation{.posts = {{0, {}}, {1, {-30, -40}}, {2, {-45, 0}}, {3, {48, 10}}}};
    CHECK(formation.half_width() == 40);
    CHECK(formation.depth() == 45);
    CHECK(formation.reach() == 50);
}
