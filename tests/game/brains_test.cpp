// Tests of the shipped state-machine brains, by the behaviour of their ships.
#include <map>
#include <set>

#include "brains/think.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

constexpr const char* survive = "objective = 'survive'\n";

std::string raider_at(Vec2 at, int heading) {
    return "ship = [{ type = 'raider', at = [" + std::to_string(at.x) + ", " +
           std::to_string(at.y) + "], heading = " + std::to_string(heading) + " }]\n";
}

// Returns a match against one Raider. The player sits near a corner, with too much health to be
// destroyed.
TestMatch raider_duel(Vec2 raider, int heading, const std::string& more = "",
                      std::uint64_t seed = 1) {
    return TestMatch(
        survive + raider_at(raider, heading) +
            "player = { at = [1880, 1040], heading = 90 }\nrules.ships.player.hull.health "
            "= 9999\n" +
            more,
        {.seed = seed});
}

bool run_until_state(TestMatch& game, ShipId ship, const std::string& state, float seconds,
                     const Command& command = {}) {
    for (int i = to_ticks(seconds).count; i > 0; --i) {
        game.tick(command);
        if (game.state_of(*find_by_id(game.world().ships, ship)).starts_with(state)) return true;
    }
    return false;
}

void add_small_rocks(TestMatch& game, int count) {
    for (int i = 0; i < count; ++i) {
        const Point at = game.world().space.point(
            {400 + 40 * static_cast<float>(game.world().rocks.size()), 60});
        game.world().rocks.push_back({game.world().new_id<RockId>(), {at}, circle_shape(8)});
    }
}

}  // namespace

TEST_CASE("a Raider just across an edge or a corner attacks through it") {
    const Vec2 start = GENERATE(Vec2{160, 1040}, Vec2{1880, 300}, Vec2{230, 230});
    const int heading = GENERATE(0, 90, 180, 270);
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        CAPTURE(start.x, heading, seed);
        TestMatch game = raider_duel(start, heading, "", seed);
        const Space& space = game.world().space;
        while (game.all<event::WeaponFired>().empty() && game.world().now < to_ticks(3))
            game.tick();
        const event::WeaponFired shot = game.all<event::WeaponFired>().at(0);
        const Vec2 flat = space.coordinates(game.player().body.at) - space.coordinates(shot.at);
        REQUIRE(length(flat) > 700);
        REQUIRE(abs(turn_between(shot.bearing, space.bearing(shot.at, game.player().body.at))) <
                degrees(20));
        game.run(6);
        REQUIRE(game.player().health < 9999);
    }
}

TEST_CASE("a Raider that both sees and hears a moving player aims where the player is") {
    TestMatch game = raider_duel({160, 1040}, 180);
    const Command cruising{.controls = {.thrust = 0.8f}};
    int sightings = 0;
    while (game.world().now < to_ticks(20)) {
        game.tick(cruising);
        const Mind& mind = game.match.minds.at(0);
        if (!mind.perception.percept.enemy) continue;
        ++sightings;
        const Mover belief = mind.perception.enemy.estimate(game.world().space, game.world().now,
                                                            to_ticks(1), tick_seconds);
        REQUIRE(game.world().space.distance(belief.at, game.player().body.at) < 60);
    }
    CHECK(sightings > 200);
}

TEST_CASE("in a lull the autopilot and a Raider each fetch a pickup through the seam") {
    const auto content = test::shipped_level("trials/lull");
    const std::string pilot = GENERATE("fsm", "novice");
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(pilot, seed);
        TestMatch game(content, {.seed = seed}, pilot);
        const Space& space = game.world().space;
        std::map<ShipId, float> flown;
        std::set<ShipId> crossed;
        while (game.all<event::PickupCollected>().size() < 2 && game.world().now < to_ticks(5)) {
            const std::vector<Ship> before = game.world().ships;
            game.tick();
            for (const Ship& was : before) {
                const Point now = find_by_id(game.world().ships, was.id)->body.at;
                flown[was.id] += space.distance(was.body.at, now);
                if (length(space.coordinates(now) - space.coordinates(was.body.at)) > 500)
                    crossed.insert(was.id);
            }
        }
        const auto taken = game.all<event::PickupCollected>();
        REQUIRE(taken.size() == 2);
        REQUIRE(taken[0].ship.ship != taken[1].ship.ship);
        for (const auto& pickup : taken) {
            REQUIRE_THAT(game.state_history_of(pickup.ship.ship), has_text("PowerUp"));
            REQUIRE(crossed.contains(pickup.ship.ship));
            REQUIRE(flown[pickup.ship.ship] < 600);
        }
    }
}

TEST_CASE("PowerUp holds fire, does not flicker at its threshold, and ends for the right reasons") {
    const bool is_raider = GENERATE(false, true);
    TestMatch game(
        survive +
            std::string(is_raider ? raider_at({100, 540}, 0) : "player = { at = [100, 540] }\n") +
            "pickup = [{ type = 'spread', at = [900, 540] }]\n"
            "rules.ships.player = { handling.top_speed = 1, brain = 'idle' }\n"
            "rules.ships.raider.handling.top_speed = 1",
        {}, "fsm");
    const Ship ship = game.world().ships.front();
    add_small_rocks(game, 3);
    // Add a harmless enemy that is visible and in range, but not near enough to be a danger.
    game.world().ships.push_back({.id = game.world().new_id<ShipId>(),
                                  .type = *test::shipped_assets().ships.find("player"),
                                  .team = TeamId{5},
                                  .body = {game.world().space.point({635, 540})},
                                  .health = 3});
    TickReport report;
    advance(game.match, std::vector<Command>(2), report);  // This gives the new ship a mind.
    REQUIRE(run_until_state(game, ship.id, "PowerUp", 2));
    const std::string settled = game.state_history_of(ship.id);
    for (int i = 0; i < 3; ++i) {
        add_small_rocks(game, 2);
        game.run(0.5f);
        game.world().rocks.resize(3);
        game.run(0.5f);
    }
    CHECK(game.state_history_of(ship.id) == settled);
    CHECK(game.all<event::WeaponFired>().empty());

    std::string why;
    SECTION("the rocks return") {
        add_small_rocks(game, 4);
        why = "the rocks are back";
    }
    SECTION("nothing is worth having") {
        game.world().pickups.at(0).item = PickupKind::Repair;
        why = "nothing worth having";
    }
    SECTION("danger is near") {
        game.world().ships.back().body.at = game.world().space.point({300, 580});
        why = "danger is near";
    }
    game.traces.clear();
    game.run(0.5f);
    const auto left = std::ranges::find(game.traces, ship.id,
                                        [](const StateTrace& trace) { return trace.ship.ship; });
    REQUIRE(left != game.traces.end());
    CHECK(game.match.content->assets.brains[left->brain]
              .machine->transition(left->change.transition.value())
              .why == why);
}

TEST_CASE("a Raider that cannot see the player wanders, and chases when it hears a shot") {
    TestMatch game = raider_duel({1200, 1040}, 180, "rules.ships.raider.handling.top_speed = 1");
    const ShipId raider = game.enemy().id;
    game.run(2);
    CHECK(game.state_history_of(raider) == "Spawn Wander/Roam ");
    game.tick({.fire = true});
    game.run(0.15f);
    CHECK(game.state_of(game.enemy()) == "Wander/Roam");  // The reaction delay has not passed yet.
    CHECK(run_until_state(game, raider, "Chase", 0.3f));
    CHECK(run_until_state(game, raider, "Wander", 5));
}

TEST_CASE("losing sight behind a rock while still hearing goes straight from Attack to Chase") {
    TestMatch game = raider_duel(
        {1500, 1040}, 0, "rules.ships.raider = { handling.top_speed = 1, weapon.life = 0.1 }");
    const ShipId raider = game.enemy().id;
    REQUIRE(run_until_state(game, raider, "Attack", 2));
    game.world().rocks.push_back({game.world().new_id<RockId>(),
                                  {game.world().space.point({1700, 1040})},
                                  circle_shape(60),
                                  3});
    game.traces.clear();
    REQUIRE(run_until_state(game, raider, "Chase", 1.2f, {.fire = true}));
    CHECK(game.state_history_of(raider) == "Chase ");
    const BrainDef& brain = game.match.content->assets.brains[game.traces.back().brain];
    CHECK_THAT(evidence(game.traces.back().change, *brain.machine, vocabulary().ships.facts),
               has_text("not sees_enemy, hears_enemy"));
}

TEST_CASE("a Raider varies its passes, reloads and resumes, and retreats when badly hurt") {
    TestMatch game = raider_duel({160, 1040}, 180);
    const ShipId raider = game.enemy().id;
    game.run(40);
    for (const char* pattern :
         {"Attack/StrafeLeft", "Attack/StrafeRight", "Attack/Charge", "Reload Attack/"}) {
        CHECK_THAT(game.state_history_of(raider), has_text(pattern));
    }
    REQUIRE(run_until_state(game, raider, "Attack/Strafe", 5));
    game.enemy().health = 1;
    game.enemy().gun = {};
    game.enemy().last_hurt = game.world().now;
    REQUIRE(run_until_state(game, raider, "Retreat", 1.2f));  // It finishes its burst first.
    game.run(2.5f);
    CHECK(game.world().space.distance(game.enemy().body.at, game.player().body.at) > 500);
    CHECK(run_until_state(game, raider, "Attack", 35, {.fire = true}));
}

TEST_CASE(
    "attackers are limited by the difficulty's attack tokens, take turns, and always wind up") {
    const auto difficulty = GENERATE(Difficulty::Easy, Difficulty::Normal, Difficulty::Hard);
    TestMatch game(std::string(survive) +
                       "player = { at = [100, 100] }\nrules.ships.player.hull.health = "
                       "9999\nrules.ships.raider.hull.health = 99\n"
                       "wave = [{ ship = [{ type = 'raider', count = 6 }] }]",
                   {.difficulty = difficulty});
    std::ptrdiff_t max_at_once = 0;
    while (game.world().now < to_ticks(50)) {
        game.tick(
            {.controls = {.thrust = 0.2f, .turn = 1}, .fire = game.world().now.count % 120 == 0});
        max_at_once =
            std::max(max_at_once, std::ranges::count_if(game.world().ships, [](const Ship& s) {
                         return !s.seat && s.gun.is_attacking();
                     }));
    }
    CHECK(max_at_once == 1 + static_cast<int>(difficulty));

    std::map<ShipId, Ticks> wound_up;
    for (const auto& [when, event] : game.events) {
        if (const auto* wind_up = std::get_if<event::WindUpStarted>(&event))
            wound_up[wind_up->ship.ship] = when;
        if (const auto* shot = std::get_if<event::WeaponFired>(&event); shot && !shot->ship.seat) {
            REQUIRE(to_seconds(when - wound_up.at(shot->ship.ship)) == about(0.65, 0.16));
        }
    }
    CHECK(wound_up.size() == 6);
}

TEST_CASE("death ends a Raider's states and frees its token, and its enemy forgets it") {
    TestMatch game = raider_duel({160, 1040}, 180);
    const ShipId raider = game.enemy().id;
    while (!game.enemy().gun.wind_up_since) game.tick();
    TickReport report;
    set_pilot(game.match, PlayerSeat{}, test::shipped_assets().brains.find("fsm"), report);
    game.run(0.2f);
    game.world().bombs.assign(
        2,
        {.at = game.enemy().body.at, .owner = game.player().identity(), .radius = 50, .damage = 2});
    game.run(0.1f);
    CHECK(std::ranges::any_of(game.traces, [&](const StateTrace& trace) {
        return trace.ship.ship == raider && trace.change.to == ai::StateId::Global;
    }));
    CHECK(game.match.minds.size() == 1);
    CHECK(game.match.tokens.queue.empty());
    CHECK(game.state_of(game.player()) == "Idle");
}

TEST_CASE("unprovoked Raiders seldom hit anything in a rock field") {
    int hits = 0;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        TestMatch game(
            "wave = [{ rock = [{ size = 3, count = 5 }, { size = 2, count = 6 }, { size = 1, count "
            "= 6 }], ship = [{ type = 'raider', count = 4, delay = 2 }] }]",
            {.seed = seed});
        game.run(60);
        hits += static_cast<int>(game.all<event::ShipHit>().size());
    }
    CHECK(hits <= 8);  // The runs add up to 40 ship-minutes.
}

TEST_CASE("the autopilot leads a crossing rock, and takes a pickup in passing") {
    TestMatch game(
        "player = { at = [1800, 540] }\nrock = [{ at = [200, 400], velocity = [0, 200], size = 1 "
        "}]",
        {}, "fsm");
    game.finish(1.5f);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);

    TestMatch busy("player = { at = [900, 540] }\npickup = [{ type = 'rapid', at = [1100, 540] }]",
                   {}, "fsm");
    add_small_rocks(busy, 12);
    busy.run(4);
    CHECK_THAT(busy.state_history_of(busy.player().id), has_text("Approach GetPowerup Approach"));
    CHECK(busy.all<event::PickupCollected>().size() == 1);
}

TEST_CASE("the novice is the same machine, 250 ms late and 4 degrees off") {
    const std::string level =
        std::string(survive) +
        "time_limit = 600\nplayer = { at = [100, 540] }\nship = [{ type = 'raider', at = [400, "
        "540] }]\n"
        "rules.ships = { raider = { brain = 'idle', hull.health = 9999 }, player.weapon.kick = 0 }";
    TestMatch fsm(level, {}, "fsm");
    TestMatch novice(level, {}, "novice");
    fsm.run(5);
    novice.run(1);
    CHECK(novice.traces.back().change.at - fsm.traces.back().change.at == to_ticks(0.25f));
    double squares = 0;
    for (int i = 0; i < 400; ++i) {
        novice.run(0.25f);
        squares += std::pow(novice.match.minds.at(0).perception.aim_error.in_degrees(), 2);
    }
    CHECK(std::sqrt(squares / 400) == about(4, 0.5));
    CHECK(novice.seat().hits < novice.seat().shots * 0.95);
}
