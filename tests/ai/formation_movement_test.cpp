// Tests of formation movement. A wedge of point masses crosses a seam or follows an edge, and only
// the outcome is checked.
#include "toroids/ai/groups/marching.hpp"

#include "random_scene.hpp"
#include "support/catch.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

struct FormationMovementFixture {
    static constexpr Limits limits{.speed = 220, .acceleration = 500};
    Space space;
    NavMap map{{space}};
    FormationPolicy policy;
    Formation formation;
    FormationGoal formation_goal;
    std::vector<Member> members;
    Ticks now;

    // The wedge starts in shape, with member i in slot i.
    explicit FormationMovementFixture(Wrap wrap = Wrap::Both, Vec2 start = {2600, 1800},
                                      Vec2 goal = {500, 200})
        : space({3000, 2000}, wrap),
          formation{.anchor = {space.point(start)}},
          formation_goal{.goal = Mover{space.point(goal)}, .speed = 140} {
        const FormationShape wedge{.spacing = 60};
        for (const FormationSlot& slot : lay_out(wedge, 5)) {
            members.push_back(
                {static_cast<std::uint32_t>(members.size()),
                 {space.clamped(space.moved(formation.anchor.at, slot.offset), 15), {}, 15}});
        }
        assign_posts(space, formation, wedge, members);
    }

    // The last `stalled` members do not move.
    void run(int ticks, std::size_t stalled = 0) {
        for (int i = 0; i < ticks; ++i, now += {1}) {
            march(formation,
                  {.map = map,
                   .policy = policy,
                   .limits = limits,
                   .members = members,
                   .now = now,
                   .seconds = tick_seconds},
                  formation_goal);
            for (std::size_t j = 0; j + stalled < members.size(); ++j) {
                Mover& ship = members[j].mover;
                step_point_mass(space, ship,
                                arrive(space, ship, formation.posts[j].station, limits));
            }
        }
    }

    // The largest difference between the distance of two members and the distance of their slots.
    float max_spacing_error() const {
        float worst = 0;
        for (std::size_t i = 0; i < members.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const float apart = space.distance(members[i].mover.at, members[j].mover.at);
                const float expected =
                    length(formation.posts[i].offset - formation.posts[j].offset);
                worst = std::max(worst, std::abs(apart - expected));
            }
        }
        return worst;
    }
};

}  // namespace

TEST_CASE_METHOD(FormationMovementFixture,
                 "under any policy, a formation comes to rest on its goal in shape") {
    policy.movement = GENERATE(Movement::Leader, Movement::Anchor, Movement::Follow, Movement::Body,
                               Movement::Offsets);
    CAPTURE(policy.movement);
    run(1200);
    CHECK(space.distance(members[0].mover.at, formation_goal.goal->at) < 20);
    CHECK(max_spacing_error() < 20);
    for (const Member& member : members) CHECK(length(member.mover.velocity) < 10);
}

TEST_CASE_METHOD(FormationMovementFixture,
                 "a formation keeps its shape on the way, and faces where it is going") {
    policy.movement =
        GENERATE(Movement::Leader, Movement::Anchor, Movement::Follow, Movement::Body);
    CAPTURE(policy.movement);
    run(270);
    CHECK(max_spacing_error() < 20);
    CHECK(within_angle(space.displacement(formation.anchor.at, formation_goal.goal->at),
                       formation.heading, degrees(15)));
}

TEST_CASE_METHOD(FormationMovementFixture,
                 "the anchor slows for a straggler, and speeds up when it has caught up") {
    policy.movement = GENERATE(Movement::Leader, Movement::Anchor);
    formation_goal.goal->at = space.moved(formation.anchor.at, {1400, 0});
    run(300, 1);
    CHECK(length(formation.anchor.velocity) < 0.7f * formation_goal.speed);
    run(270);
    CHECK(length(formation.anchor.velocity) > 0.9f * formation_goal.speed);
}

TEST_CASE_METHOD(FormationMovementFixture, "with no goal, a formation halts") {
    run(200);
    REQUIRE(length(formation.anchor.velocity) > formation_goal.speed / 2);
    formation_goal.goal.reset();
    run(300);
    CHECK(length(formation.anchor.velocity) < 5);
}

TEST_CASE_METHOD(FormationMovementFixture,
                 "a formation that halts on its goal keeps its direction of travel") {
    policy.movement =
        GENERATE(Movement::Leader, Movement::Anchor, Movement::Follow, Movement::Body);
    CAPTURE(policy.movement);
    const Vec2 way = space.displacement(formation.anchor.at, formation_goal.goal->at);
    run(1200);
    CHECK(within_angle(way, formation.heading, degrees(20)));
}

TEST_CASE("a formation that flies along an edge into a corner keeps its slots inside, and apart") {
    const Wrap wrap = GENERATE(Wrap::X, Wrap::None);
    FormationMovementFixture squad(wrap, {2300, 40}, {2950, 40});
    squad.policy.movement = GENERATE(Movement::Leader, Movement::Anchor, Movement::Follow,
                                     Movement::Body, Movement::Offsets);
    CAPTURE(wrap, squad.policy.movement);
    const auto& posts = squad.formation.posts;
    float least_clearance = 1e9f;
    for (int tick = 0; tick < 900; ++tick) {
        squad.run(1);
        for (const Formation::SlotAssignment& post : posts)
            least_clearance =
                std::min(least_clearance, squad.space.edge_clearance(post.station.at));
    }
    CHECK(least_clearance > 14.9f);
    CHECK(squad.space.distance(squad.members[0].mover.at, squad.formation_goal.goal->at) < 20);
    for (std::size_t i = 0; i < posts.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j)
            CHECK(squad.space.distance(posts[i].station.at, posts[j].station.at) > 30);
    }
}

TEST_CASE("a column that starts with its back to an edge has no slot beyond it") {
    FormationMovementFixture squad(Wrap::None, {40, 500}, {900, 500});
    assign_posts(squad.space, squad.formation, {Pattern::Column, 60}, squad.members);
    for (int pass = 0; pass < 2; ++pass) {
        for (const Formation::SlotAssignment& post : squad.formation.posts)
            CHECK(squad.space.edge_clearance(post.station.at) > 14.9f);
        squad.run(1);
    }
    squad.members.pop_back();
    CHECK_THROWS_WITH(squad.run(1), has_text("more posts than members"));
}
