// Tests of doors and breakable walls, and of arenas that do not wrap on every axis.
#include <fmt/format.h>

#include "editor/scene_export.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

// A flat arena, divided into a west room and an east room by a wall that has a door.
const std::string rooms_with_door = R"(
    wrap = "none"
    wall = [{ points = [[960, 0], [960, 1080]] }]
    door = [{ name = "hatch", at = [960, 540] }]
)";
// The same rooms, divided by eight panels.
const std::string rooms_with_panels = R"(
    wrap = "none"
    wall = [{ points = [[960, 0], [960, 1080]], health = 3 }]
)";
const std::string goal_in_the_east = R"(
    objective = "reach"
    goal.at = [1700, 540]
    player.at = [200, 200]
)";

bool is_east_of_wall(const World& world, Point at) { return world.level_coordinates(at).x > 960; }

bool has_line_between_rooms(const World& world, float y) {
    return world.level_map->has_line_of_fire(world.level_point({800, y}), Vec2{320, 0});
}

}  // namespace

TEST_CASE(
    "nothing leaves an arena by an edge that does not wrap, and shifting it changes nothing") {
    const std::string wrap = GENERATE("none", "x", "y");
    const auto level = test::level_from(fmt::format(R"(
        wrap = "{}"
        objective = "survive"
        player = {{ at = [300, 300], velocity = [-2400, -2000], lives = 99 }}
        squad = [{{ name = "wing", ships = {{ raider = 3 }} }}]
        [[wave]]
        rock = [{{ size = 3, count = 4 }}]
        squad = [{{ name = "wing" }}]
        ship = [{{ type = "hunter" }}, {{ type = "drone", count = 4 }}, {{ type = "bomber" }}])",
                                                    wrap));
    TestMatch game(level, {}, "fsm");
    TestMatch shifted(level, {.shift = {700, 400}}, "fsm");
    float least = 1;
    for (int i = 0; i < 12 * ticks_per_second; ++i) {
        game.tick();
        shifted.tick();
        const World& world = game.world();
        const auto measure = [&](Point at) {
            least = std::min(least, world.space.edge_clearance(at));
        };
        for (const Ship& ship : world.ships) measure(ship.body.at);
        for (const Rock& rock : world.rocks) measure(rock.body.at);
        for (const Shot& shot : world.shots) measure(shot.mover.at);
        for (const Pickup& pickup : world.pickups) measure(pickup.mover.at);
    }
    CHECK(least > 0);
    CHECK(game.all<event::WeaponFired>().size() > 10);
    CHECK(hash_of(game.match) == hash_of(shifted.match));
}

TEST_CASE("a shot crosses the seam of a cylinder, and stops at its edge") {
    const auto [wrap, hits] = GENERATE(table<std::string, bool>({{"x", true}, {"y", false}}));
    TestMatch game(fmt::format(R"(
        wrap = "{}"
        player.at = [1800, 540]
        rock = [{{ at = [150, 540], size = 2 }}])",
                               wrap));
    game.run(1, {.fire = true});
    CHECK(game.all<event::RockDestroyed>().empty() != hits);
}

TEST_CASE("a pilot waits at a closed door, and flies through once a script opens it") {
    TestMatch game(rooms_with_door + goal_in_the_east +
                       R"(trigger = [{ name = "timer", after = 6, do = [{ open = "hatch" }] }])",
                   {}, "fsm");
    game.run(5.9f);
    const Match before = game.match;
    CHECK_FALSE(is_east_of_wall(game.world(), game.player().body.at));
    game.finish(25);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
    CHECK(game.all<event::DoorMoved>().size() == 1);
    CHECK(has_line_between_rooms(game.world(), 540));
    // A copy of a match is a snapshot, so its door is still shut.
    CHECK_FALSE(has_line_between_rooms(before.world, 540));
}

TEST_CASE("a door does not close on a ship, and play goes on beyond it") {
    TestMatch game(R"(
        wrap = "none"
        objective = "survive"
        wall = [{ points = [[960, 0], [960, 1080]] }]
        door = [{ name = "hatch", at = [960, 540], open = true }]
        player = { at = [800, 540], velocity = [400, 0] }
        [[trigger]]
        name = "trap"
        line = [[950, 0], [950, 1080]]
        do = [{ close = "hatch" }, { wait = 1 }, { pickup = "repair", count = 12 }])");
    while (game.all<event::DoorMoved>().empty() && game.world().now < to_ticks(3)) game.tick();
    CHECK(game.world().level_coordinates(game.player().body.at).x > 985);
    CHECK_FALSE(has_line_between_rooms(game.world(), 540));
    game.run(4);
    game.player().health = 1;
    game.destroy(game.player().id);
    game.run(5);
    CHECK(is_east_of_wall(game.world(), game.player().body.at));
    const auto marks = game.all<event::SpawnWarningShown>();
    CHECK(marks.size() > 10);
    for (const auto& mark : marks) CHECK(is_east_of_wall(game.world(), mark.at));
}

TEST_CASE("a door that parts two players brings the other through, and pushes rocks aside") {
    const auto level = test::level_from(R"(
        wrap = "none"
        objective = "survive"
        wall = [{ points = [[960, 0], [960, 1080]] }]
        door = [{ name = "hatch", at = [960, 540], width = 300, open = true }]
        player.at = [200, 540]
        rock = [{ at = [955, 540], size = 2 }]
        trigger = [{ name = "trap", after = 0.5, do = [{ close = "hatch" }] }])");
    TestMatch game(level, {.seats = 2});
    World& world = game.world();
    world.ships.at(1).body.at = world.level_point({1500, 540});
    game.run(0.6f);
    CHECK(is_east_of_wall(world, world.ships.at(0).body.at));
    CHECK(is_east_of_wall(world, world.ships.at(1).body.at));
    CHECK(world.level_coordinates(world.rocks.at(0).body.at).x < 960 - world.rocks[0].shape.radius);
}

TEST_CASE("a ward and an ordered squad wait at a closed door, and go on once it opens") {
    const std::string room = R"(
        wrap = "none"
        objective = "survive"
        wall = [{ points = [[960, 0], [960, 1080]] }]
        door = [{ name = "hatch", at = [960, 540], width = 300 }]
        script = [{ name = "later", steps = [{ wait = 5 }, { open = "hatch" }] }]
    )";
    TestMatch game(room + GENERATE(R"(
        ship = [{ type = "freighter", at = [700, 540], route = [[1400, 540]], loop = false }]
        trigger = [{ name = "start", do = [{ run = "later" }] }])",
                                   R"(
        squad = [{ name = "wing", ships = { raider = 3 }, at = [700, 300] }]
        trigger = [{ name = "start", do = [{ order = "move", squad = "wing", to = [1600, 540] }, { run = "later" }] }])"));
    const auto is_through = [&](const Ship& ship) {
        return is_east_of_wall(game.world(), ship.body.at);
    };
    while (!std::ranges::all_of(game.world().ships, is_through) && game.world().now < to_ticks(16))
        game.tick();
    CHECK(game.world().now > to_ticks(5));
    CHECK(game.world().now < to_ticks(16));
}

TEST_CASE("a ram ends at a wall") {
    TestMatch game(R"(
        wrap = "none"
        objective = "survive"
        ship = [{ type = "dreadnought", at = [1700, 540] }])");
    game.enemy().ramming_until = to_ticks(2);
    game.run(2);
    CHECK(game.all<event::ShipHit>().size() + game.all<event::HitDeflected>().size() == 1);
}

TEST_CASE("flanking squads arrive apart, even for a player in a corner") {
    TestMatch game(R"(
        wrap = "none"
        objective = "survive"
        player = { at = [100, 100], heading = -135 }
        squad = [{ name = "a", ships = { raider = 1 } }, { name = "b", ships = { raider = 1 } }]
        trigger = [{ name = "t", do = [{ flank = ["a", "b"] }] }])");
    game.run(0.5f);
    const auto marks = game.all<event::SpawnWarningShown>();
    REQUIRE(marks.size() == 2);
    CHECK(game.world().space.distance(marks[0].at, marks[1].at) > 250);
}

TEST_CASE("shots break only the panel that they hit, and then pass through the gap") {
    TestMatch game(rooms_with_panels + R"(
        player.at = [700, 470]
        rock = [{ at = [1200, 470], size = 1 }])");
    game.run(3, {.fire = true});
    const auto hits = game.all<event::WallPanelHit>();
    REQUIRE(hits.size() == 3);
    CHECK(hits.back().health == 0);
    CHECK(std::ranges::count(game.world().panels, true, &WallPanelState::is_standing) == 7);
    CHECK(game.all<event::RockDestroyed>().at(0).tick > hits.back().tick);

    // A saved scene has the same gap.
    TestMatch saved(editor::export_scene(game.match));
    CHECK(has_line_between_rooms(saved.world(), 470));
    CHECK_FALSE(has_line_between_rooms(saved.world(), 610));
}

TEST_CASE("a blast breaks the panels in its reach, but not through another wall") {
    TestMatch game(R"(
        objective = "survive"
        wall = [
          { points = [[960, 400], [960, 680]], health = 1 },
          { points = [[1030, 400], [1030, 680]], health = 1 },
        ]
        player.at = [880, 540]
        pickup = [{ type = "bomb", at = [880, 540] }]
        rules.pickups.bomb.radius = 300)");
    game.run(4);
    std::vector<bool> standing;
    for (const WallPanelState& panel : game.world().panels) standing.push_back(panel.is_standing);
    CHECK(standing == std::vector{false, false, true, true});
}

TEST_CASE("a pilot with no other way shoots through a breakable wall") {
    const std::string pilot = GENERATE("ace", "fsm", "casual");
    TestMatch game(rooms_with_panels + goal_in_the_east, {}, pilot);
    game.finish(40);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
    CHECK(game.all<event::ShipHit>().empty());
}

TEST_CASE("a lone enemy that hears the player breaks in, and so does a squad") {
    const std::string enemy = GENERATE(R"(ship = [{ type = "raider", at = [1300, 540] }])", R"(
        squad = [{ name = "wing", ships = { raider = 4 }, at = [1600, 540] }]
        trigger = [{ name = "t", every = 5, do = [{ order = "attack", squad = "wing" }] }])");
    TestMatch game(rooms_with_panels + "player = { at = [600, 540], heading = 180, lives = 99 }\n" +
                   enemy);
    game.run(15, {.fire = true});
    CHECK(std::ranges::count(game.world().panels, false, &WallPanelState::is_standing) > 0);
}

TEST_CASE("a level is refused if its doors can never let the player through") {
    const auto with_switch_at = [](const char* place) {
        return test::level_error(
            rooms_with_door + goal_in_the_east +
            fmt::format(R"(trigger = [{{ name = "key", zone = {}, do = [{{ open = "hatch" }}] }}])",
                        place));
    };
    CHECK(with_switch_at("[300, 900]") == "no fault");
    CHECK_THAT(with_switch_at("[1500, 900]"), has_text("'open' it from a trigger"));
    CHECK_THAT(test::level_error(rooms_with_door + goal_in_the_east), has_text("cannot get here"));
}

TEST_CASE("mistakes with doors and edges are named") {
    const auto [level, message] = GENERATE(table<std::string, std::string>({
        {R"(wrap = "nome")", "none"},
        {"wrap = \"x\"\nplayer.at = [100, -50]", "beyond an edge that does not wrap"},
        {"wrap = \"x\"\nsize = [9000, 1000]", "at most 8000 a side"},
        {rooms_with_panels + R"(door = [{ name = "a", at = [960, 540] }])",
         "no wall passes through this door"},
        {rooms_with_door + R"(trigger = [{ name = "t", do = [{ open = "hach" }] }])", "hatch"},
    }));
    CHECK_THAT(test::level_error(level), has_text(message));
}
