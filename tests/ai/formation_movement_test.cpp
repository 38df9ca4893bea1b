// Tests of formation movement. A wedge of point masses crosses the seam, and only the outcome is
// checked.
#include "toroids/ai/groups/marching.hpp"

#include "random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/space/torus.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

struct FormationMovementFixture {
    static constexpr Limits limits{.speed = 220, .acceleration = 500};
    Torus space{{3000, 2000}};
    NavMap map{{space}};
    FormationPolicy policy;
    Formation formation{.anchor = {space.point({2600, 1800})}};
    FormationGoal formation_goal{.goal = Mover{space.point({500, 200})}, .speed = 140};
    std::vector<Member> members;
    Ticks now;

    // The wedge starts in shape, with member i in slot i.
    FormationMovementFixture() {
        const FormationShape wedge{.spacing = 60};
        for (const FormationSlot& slot : lay_out(wedge, 5)) {
            members.push_back({static_cast<std::uint32_t>(members.size()),
                               {space.moved(formation.anchor.at, slot.offset), {}, 15}});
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
