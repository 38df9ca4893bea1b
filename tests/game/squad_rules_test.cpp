// Tests of a squad's production rules: carrying the relay, covering the wounded, and avenging the
// leader.
#include <map>

#include "brains/squads/squad_rules.hpp"
#include "sim/combat/relays.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using RelayChangeKind = event::RelayChanged::Kind;

namespace {

// A match in which a squad of five Raiders has found a player that it cannot kill.
struct RelaySquadFixture : test::TestMatch {
    explicit RelaySquadFixture(std::uint64_t seed)
        : TestMatch(R"(
            objective = "survive"
            time_limit = 100
            player = { at = [700, 540] }
            rules.ships.player.hull.health = 1000
            [[squad]]
            name = "wing"
            ships = { raider = 5 }
            reserves = { raider = 2 }
            at = [1150, 540]
            heading = 180
            scatter = 40)",
                    {.seed = seed}) {
        run(2.5f);
    }

    SquadRadioRelay& relay() { return world().squads.at(0).relay; }
    Ship& holder() { return *find_by_id(world().ships, relay().holder.value()); }

    ShipId ordinary_member() {
        return std::ranges::find_if(world().ships,
                                    [&](const Ship& ship) {
                                        return ship.squad && !ship.leads_squad &&
                                               ship.id != relay().holder;
                                    })
            ->id;
    }

    std::ptrdiff_t relay_events(RelayChangeKind kind) const {
        return std::ranges::count(all<event::RelayChanged>(), kind, &event::RelayChanged::what);
    }

    std::ptrdiff_t bonuses(ScoreBonus bonus) const {
        return std::ranges::count(all<event::PointsScored>(), bonus, &event::PointsScored::bonus);
    }

    // Destroys the holder, and moves the dropped relay to where no Raider will reach it first.
    Point strand_relay() {
        destroy(holder().id);
        tick();
        const auto found = std::ranges::find(world().pickups, PickupKind::Relay, &Pickup::item);
        REQUIRE(found != world().pickups.end());
        Pickup& loose = *found;
        const Point squad_at = squad().formation->anchor.at;
        loose.mover = {world().space.moved(squad_at, {800, 450}), {}, loose.mover.radius};
        return loose.mover.at;
    }

    void shoot(Point at, int damage) {
        world().shots.push_back({.mover = {at, {1, 0}, 1},
                                 .owner = player().identity(),
                                 .expires = world().now + Ticks{2},
                                 .damage = damage});
        tick();
    }
};

}  // namespace

TEST_CASE("a squad that loses a ship calls for its reserves, which come once") {
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(seed);
        RelaySquadFixture game(seed);
        CHECK(game.relay_events(RelayChangeKind::Calling) == 0);
        game.destroy(game.ordinary_member());
        game.run(4.5f);
        CHECK(game.relay_events(RelayChangeKind::Calling) == 1);
        CHECK(game.lines("calling").size() == 1);
        CHECK(game.world().ships.size() == 5);
        game.run(3);
        CHECK(std::ranges::count(game.world().ships, game.squad().id, &Ship::squad) == 6);
        game.destroy(game.ordinary_member());
        game.run(8);
        CHECK(game.relay_events(RelayChangeKind::Answered) == 1);
    }
}

TEST_CASE("a relay that is stolen or shot ends the call, and the squad never calls again") {
    const bool steals = GENERATE(true, false);
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(steals, seed);
        RelaySquadFixture game(seed);
        game.destroy(game.ordinary_member());
        game.run(2);
        REQUIRE(game.relay().calling_since);
        const Point at = game.strand_relay();
        game.run(0.7f);
        if (steals) {
            game.player().body.at = at;
        } else {
            game.shoot(at, 1);
        }
        game.run(20);
        CHECK(game.relay_events(steals ? RelayChangeKind::Stolen : RelayChangeKind::Destroyed) ==
              1);
        CHECK(game.bonuses(steals ? ScoreBonus::RelayStolen : ScoreBonus::RelayShot) == 1);
        CHECK(game.relay_events(RelayChangeKind::Calling) == 1);
        CHECK(game.relay_events(RelayChangeKind::Answered) == 0);
        CHECK(game.all<event::SpawnWarningShown>().empty());
    }
}

TEST_CASE("a relay that is left lying is fetched, and the call is made after all") {
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(seed);
        RelaySquadFixture game(seed);
        game.strand_relay();
        game.run(20);
        CHECK(game.relay_events(RelayChangeKind::Recovered) == 1);
        CHECK(game.relay_events(RelayChangeKind::Answered) == 1);
    }
}

TEST_CASE("a wounded holder is covered, and hands the relay to the ship that covers it") {
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(seed);
        RelaySquadFixture game(seed);
        const ShipId wounded = game.holder().id;
        game.holder().health = 1;
        game.run(0.3f);
        REQUIRE(game.squad().rule_assignments.size() == 1);
        const RuleGivenAssignment assignment = game.squad().rule_assignments[0];
        CHECK(assignment.assignment.kind == SquadAssignmentKind::Cover);
        CHECK(assignment.other == wounded);
        CHECK(game.relay().holder == assignment.ship);

        // The covering ship gets between the wounded ship and the player.
        bool has_shielded = false;
        const World& world = game.world();
        while (!game.squad().rule_assignments.empty()) {
            const Point escortee = find_by_id(world.ships, wounded)->body.at;
            const Vec2 out = world.space.displacement(
                escortee, find_by_id(world.ships, assignment.ship)->body.at);
            const Vec2 threat = world.space.displacement(escortee, game.player().body.at);
            has_shielded |= length(out) < 150 && within_angle(out, angle_of(threat), degrees(30));
            game.tick();
        }
        CHECK(has_shielded);
    }
}

TEST_CASE("the leader's neighbours go for its killer, and for nobody if nobody killed it") {
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(seed);
        RelaySquadFixture accident(seed);
        accident.destroy(accident.leader_of(accident.squad())->id);
        CHECK(accident.squad().rule_assignments.empty());

        RelaySquadFixture game(seed);
        game.shoot(game.leader_of(game.squad())->body.at, 10);
        REQUIRE(game.squad().rule_assignments.size() == 2);
        const RuleGivenAssignment assignment = game.squad().rule_assignments[0];
        CHECK(assignment.assignment.kind == SquadAssignmentKind::Avenge);
        CHECK(assignment.other == game.player().id);
        float nearest = 1000;
        for (int i = 0; i < to_ticks(3).count; ++i) {
            game.tick();
            nearest =
                std::min(nearest, game.world().space.distance(
                                      game.player().body.at,
                                      find_by_id(game.world().ships, assignment.ship)->body.at));
        }
        CHECK(nearest < 250);
    }
}

TEST_CASE("on a quiet channel, a squad says that its relay is loose") {
    RelaySquadFixture game(1);
    game.match.radio = {};
    game.destroy(game.holder().id);
    game.run(1);
    CHECK(game.lines("relay_down").size() == 1);
}

TEST_CASE("a squad with no reserves has no relay") {
    test::TestMatch game(test::shipped_level("trials/pincer"), {}, "fsm");
    game.finish(30);
    CHECK(game.all<event::RelayChanged>().empty());
    CHECK_FALSE(game.all<event::ShipDestroyed>().empty());
}

TEST_CASE("in trials/choosing, each squad fires the rule that its conflict resolution favours",
          "[many-plays]") {
    const auto level = test::shipped_level("trials/choosing");
    const ai::RuleSet& rules = *level->assets.rulebooks.all().front().rules;
    std::map<std::string, int> contests;
    std::map<bool, int> random_picks;  // The key is whether the earlier of two rules fired.
    // Two different rules seldom match at once, so the test needs many fights.
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        test::TestMatch game(level, {.seed = seed});
        game.finish(30);
        std::map<std::pair<SquadId, ai::RuleKey>, int> last_fired;
        int firings = 0;
        for (const SquadTrace& trace : game.squad_traces) {
            const auto* firing = std::get_if<ai::RuleFiring>(&trace.event);
            if (firing == nullptr) continue;
            const std::string& squad = level->level.squads.name(trace.def_id);
            const ai::RuleKey fired = firing->match.rule;
            for (const ai::RuleMatch& rival : firing->rivals) {
                contests[squad] += rival.rule != fired ? 1 : 0;
                CHECK((squad != "red" || fired <= rival.rule));
                CHECK((squad != "gold" ||
                       last_fired[{trace.squad, fired}] <= last_fired[{trace.squad, rival.rule}]));
                if (squad == "pink" && rival.rule != fired) ++random_picks[fired < rival.rule];
                CHECK((squad != "white" ||
                       rules.rule(fired).when.size() >= rules.rule(rival.rule).when.size()));
                CHECK((squad != "grey" ||
                       rules.rule(fired).priority >= rules.rule(rival.rule).priority));
            }
            last_fired[{trace.squad, fired}] = ++firings;
        }
    }
    for (const char* squad : {"red", "gold", "white", "grey"}) CHECK(contests[squad] > 0);
    CHECK(random_picks[true] > 0);
    CHECK(random_picks[false] > 0);
}
