// Tests of formation movement. A wedge of point masses crosses the seam, and only the outcome is
// checked.
#include "toroids/ai/groups/marching.hpp"

#include "random_scene.hpp"
#include "support/catch.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

struct Parade {
    static constexpr Limits limits{.speed = 220, .acceleration = 500};
    Torus torus{{3000, 2000}};
    NavMap map{{torus}};
    FormationPolicy drill;
    Formation formation{.anchor = {torus.point({2600, 1800})}};
    FormationGoal orders{.goal = Mover{torus.point({500, 200})}, .speed = 140};
    std::vector<Member> members;
    Ticks now;

    // The wedge starts in shape, with member i in slot i.
    Parade() {
        const FormationShape wedge{.spacing = 60};
        for (const FormationSlot& slot : lay_out(wedge, 5)) {
            members.push_back({static_cast<std::uint32_t>(members.size()),
                               {torus.moved(formation.anchor.at, slot.offset), {}, 15}});
        }
        assign_posts(torus, formation, wedge, members);
    }

    // The last `stalled` members do not move.
    void run(int ticks, std::size_t stalled = 0) {
        for (int i = 0; i < ticks; ++i, now += {1}) {
            march(formation,
                  {.map = map,
                   .drill = drill,
                   .limits = limits,
                   .members = members,
                   .now = now,
                   .seconds = tick_seconds},
                  orders);
            for (std::size_t j = 0; j + stalled < members.size(); ++j) {
                Mover& ship = members[j].mover;
                push(torus, ship, arrive(torus, ship, formation.posts[j].station, limits));
            }
        }
    }

    // The largest difference between the distance of two members and the distance of their slots.
    float disorder() const {
        float worst = 0;
        for (std::size_t i = 0; i < members.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const float apart = torus.distance(members[i].mover.at, members[j].mover.at);
                const float meant = length(formation.posts[i].offset - formation.posts[j].offset);
                worst = std::max(worst, std::abs(apart - meant));
            }
        }
        return worst;
    }
};

}  // namespace

TEST_CASE_METHOD(Parade, "under any policy, a formation comes to rest on its goal in shape") {
    drill.movement =
        GENERATE(MovementPolicy::Leader, MovementPolicy::Anchor, MovementPolicy::Follow,
                 MovementPolicy::Body, MovementPolicy::Offsets);
    CAPTURE(drill.movement);
    run(1200);
    CHECK(torus.distance(members[0].mover.at, orders.goal->at) < 20);
    CHECK(disorder() < 20);
    for (const Member& member : members) CHECK(length(member.mover.velocity) < 10);
}

TEST_CASE_METHOD(Parade, "a formation keeps its shape on the way, and faces where it is going") {
    drill.movement = GENERATE(MovementPolicy::Leader, MovementPolicy::Anchor,
                              MovementPolicy::Follow, MovementPolicy::Body);
    CAPTURE(drill.movement);
    run(270);
    CHECK(disorder() < 20);
    CHECK(within_angle(torus.displacement(formation.anchor.at, orders.goal->at), formation.heading,
                       degrees(15)));
}

TEST_CASE_METHOD(Parade, "the anchor slows for a straggler, and speeds up when it has caught up") {
    drill.movement = GENERATE(MovementPolicy::Leader, MovementPolicy::Anchor);
    orders.goal->at = torus.moved(formation.anchor.at, {1400, 0});
    run(300, 1);
    CHECK(length(formation.anchor.velocity) < 0.7f * orders.speed);
    run(270);
    CHECK(length(formation.anchor.velocity) > 0.9f * orders.speed);
}

TEST_CASE_METHOD(Parade, "with no goal, a formation halts") {
    run(200);
    REQUIRE(length(formation.anchor.velocity) > orders.speed / 2);
    orders.goal.reset();
    run(300);
    CHECK(length(formation.anchor.velocity) < 5);
}

TEST_CASE_METHOD(Parade, "a formation that halts on its goal keeps its direction of travel") {
    drill.movement = GENERATE(MovementPolicy::Leader, MovementPolicy::Anchor,
                              MovementPolicy::Follow, MovementPolicy::Body);
    CAPTURE(drill.movement);
    const Vec2 way = torus.displacement(formation.anchor.at, orders.goal->at);
    run(1200);
    CHECK(within_angle(way, formation.heading, degrees(20)));
}
