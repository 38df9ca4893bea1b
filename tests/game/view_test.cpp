// Tests of what a match presents: debug overlays, attack telegraphs, poses and sound cues.
#include <set>

#include "support/catch.hpp"
#include "support/test_match.hpp"
#include "view/compose_frame.hpp"
#include "view/heartbeat_sound.hpp"
#include "view/overlays.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

ai::Layers only_layer(ai::Layer layer) {
    ai::Layers layers;
    layers.set(layer, true);
    return layers;
}

std::string labels_of(const TestMatch& game, ai::Layer layer) {
    std::string text;
    for (const ai::DebugShape& shape : overlay_of(game.match, only_layer(layer), {}, {}))
        text += shape.text + '|';
    return text;
}

}  // namespace

TEST_CASE("each overlay layer draws in a fight, and only when asked") {
    TestMatch game(test::shipped_level("campaign/05"), {}, "fsm");
    const auto is_squad_attacking = [](const Ship& ship) {
        return ship.squad && ship.gun.is_attacking();
    };
    while (std::ranges::none_of(game.world().ships, is_squad_attacking)) game.tick();
    CHECK(overlay_of(game.match, {}, {}, {}).empty());
    for (const OverlayLayer& entry : overlay_layers) {
        CAPTURE(entry.name);
        const auto shapes = overlay_of(game.match, only_layer(entry.layer), {}, {});
        CHECK_FALSE(shapes.empty());
        CHECK(std::ranges::count(shapes, entry.layer, &ai::DebugShape::layer) ==
              std::ssize(shapes));
    }
}

TEST_CASE("the overlays show the state, its cause, the suspended state, and both distances") {
    TestMatch game(
        "objective = 'survive'\nplayer = { at = [1880, 540] }\nship = [{ type = 'raider', at = "
        "[160, 540], heading = 180 }]\n"
        "rules.ships.raider = { handling.top_speed = 1, weapon.magazine = 1 }");
    game.run(0.7f);
    CHECK_THAT(labels_of(game, layers::states),
               has_text("Attack/Strafe") && has_text("from Spawn: saw the enemy\n(sees_enemy)"));
    CHECK_THAT(labels_of(game, layers::wrap), has_text("flat 1720|") && has_text("wrapped 200|"));
    game.run(0.7f);
    CHECK_THAT(labels_of(game, layers::states),
               has_text("Reload\nover Attack/Strafe") && has_text("ammo = 0"));
}

TEST_CASE("the overlays show slots, routes, claimed cells, neighbours, triggers and messages") {
    using Kind = ai::DebugShape::Kind;
    const auto count = [](const TestMatch& game, ai::Layer layer, Kind kind) {
        return std::ranges::count(overlay_of(game.match, only_layer(layer), {}, {}), kind,
                                  &ai::DebugShape::kind);
    };
    TestMatch gate(test::shipped_level("trials/gate-wait"));
    gate.run(6.5f);
    CHECK_THAT(labels_of(gate, layers::formations),
               has_text("twelve: Travel\nwedge, moving by leader, waiting beyond a gate"));
    CHECK(count(gate, layers::formations, Kind::Circle) == 12);
    CHECK(count(gate, layers::navigation, Kind::Tile) > 50);
    CHECK(count(gate, layers::navigation, Kind::Arc) > 3);

    TestMatch searches(test::shipped_level("trials/searches"));
    searches.run(0.5f);
    CHECK_THAT(labels_of(searches, layers::navigation),
               has_text("a_star: ") && has_text("depth_first: "));

    TestMatch flock(test::shipped_level("trials/insects"));
    flock.run(2);
    CHECK(count(flock, layers::formations, Kind::Line) > 100);

    TestMatch scripted(test::shipped_level("trials/triggers"));
    scripted.run(4);
    CHECK_THAT(labels_of(scripted, layers::triggers),
               has_text("wire: armed") && has_text("zone: not armed") &&
                   has_text("timer: fired at 3.0 s") && has_text("lesson: step 3 of 5"));

    TestMatch escort(test::shipped_level("trials/escort"));
    while (escort.match.dispatcher.in_flight.empty()) escort.tick();
    CHECK_THAT(labels_of(escort, layers::triggers), has_text("need an escort"));
}

TEST_CASE("the overlays show plans, orders, trees, scores, tokens and the director") {
    const auto labels_after = [](const std::string& level, float seconds) {
        TestMatch game(test::shipped_level(level), {}, "idle");
        game.run(seconds);
        return labels_of(game, layers::plans);
    };
    CHECK_THAT(labels_after("trials/sniper", 1), has_text("kill, cost ") &&
                                                     has_text("1 find_perch\n> 2 snipe") &&
                                                     has_text("x attack: costs "));
    CHECK_THAT(labels_after("trials/pincer", 2),
               has_text("pincer\n  > split\n  close") &&
                   has_text("x escort: ruled out (not has_ward)") && has_text("hammer|"));
    CHECK_THAT(labels_after("trials/dreadnought", 4), has_text("armoured (parallel)") &&
                                                          has_text("> broadside") &&
                                                          has_text("attack tokens: 2 of 2"));
    CHECK_THAT(labels_after("trials/tender", 1),
               has_text("> 0.15 follow") && has_text("0.00 repair"));
    CHECK_THAT(labels_after("endless", 9),
               has_text("Director: build_up\nintensity ") && has_text(": untried"));
}

TEST_CASE("the overlays show reaction times, staggered sensing, a hill climb and a grid query") {
    TestMatch skirmish(test::shipped_level("trials/skirmish"));
    skirmish.run(2);
    std::set<std::string> timings;
    for (const ai::DebugShape& shape :
         overlay_of(skirmish.match, only_layer(layers::senses), {}, {})) {
        if (shape.text.starts_with("reacts in 0.")) timings.insert(shape.text);
    }
    CHECK(timings.size() > 2);  // All are Raiders, so only their update slots can differ.

    TestMatch sniper(test::shipped_level("trials/sniper"), {}, "idle");
    sniper.run(1);
    CHECK_THAT(labels_of(sniper, layers::plans), has_text(" places, kept 0."));

    TestMatch fleet(test::shipped_level("trials/armada-small"));
    fleet.run(1);
    const auto shapes = overlay_of(fleet.match, only_layer(layers::physics), {}, {});
    const auto label =
        std::ranges::find(shapes, ai::DebugShape::Kind::Label, &ai::DebugShape::kind);
    REQUIRE(label != shapes.end());
    const float radius = std::prev(label)->span.x;
    const auto near = std::ranges::count_if(fleet.world().ships, [&](const Ship& ship) {
        return fleet.world().space.distance(label->at, ship.body.at) <= radius;
    });
    CHECK(near > 1);
    CHECK(label->text.ends_with(", found " + std::to_string(near)));
}

TEST_CASE("a squad that crosses the seam keeps its anchor among its ships") {
    TestMatch game(test::shipped_level("trials/wedge"), {.shift = {1500, 0}});
    int ticks_astride = 0;
    float farthest = 0;
    game.run(1);
    while (game.world().now < to_ticks(20)) {
        game.tick();
        const Space& space = game.world().space;
        FloatRange xs{space.size().x, 0};
        for (const Ship& ship : game.world().ships) {
            xs = {std::min(xs.low, space.coordinates(ship.body.at).x),
                  std::max(xs.high, space.coordinates(ship.body.at).x)};
        }
        if (xs.high - xs.low < space.size().x / 2) continue;
        ++ticks_astride;
        for (const Ship& ship : game.world().ships)
            farthest =
                std::max(farthest, space.distance(ship.body.at, game.squad().formation->anchor.at));
    }
    CHECK(ticks_astride > 10);
    CHECK(farthest < 350);
}

TEST_CASE("a laser, a gadget, a mine and a boss each have a visible telegraph") {
    const auto shows = [](const std::string& level, auto is_there) {
        TestMatch game(test::shipped_level(level), {}, "novice");
        while (game.world().now < to_ticks(60)) {
            game.tick();
            if (is_there(compose_frame(game.match, game.report, {}))) return true;
        }
        return false;
    };
    const auto on_a_ship = [](auto member) {
        return [member](const Frame& frame) {
            return std::ranges::any_of(
                frame.ships, [&](const ShipView& ship) { return (ship.*member).has_value(); });
        };
    };
    CHECK(shows("trials/sniper", on_a_ship(&ShipView::laser)));
    CHECK(shows("trials/tender", on_a_ship(&ShipView::gadget)));
    CHECK(shows("trials/sapper", [](const Frame& frame) { return !frame.mines.empty(); }));
    CHECK(shows("trials/dreadnought",
                [](const Frame& frame) { return frame.hud.boss && frame.hud.boss->turrets == 3; }));
    CHECK(shows("trials/pincer",
                [](const Frame& frame) { return frame.radio_line && frame.radio_line->ship; }));
}

TEST_CASE("an overlay key toggles its group, and from hidden shows that group alone") {
    OverlaySwitches switches;
    switches.press('x');
    CHECK_FALSE(switches.active().any());
    switches.press('3');
    CHECK(switches.active().has(layers::aim));
    CHECK_FALSE(switches.active().has(layers::states));
    switches.press('-');
    CHECK(switches.active().has(layers::steering));
    CHECK_FALSE(switches.active().has(layers::aim));
}

TEST_CASE("a sound just across the seam comes from that side") {
    TestMatch game(
        "objective = 'survive'\nplayer = { at = [1880, 540] }\nrock = [{ at = [300, 540], size = 1 "
        "}]");
    while (!game.world().rocks.empty()) game.tick({.fire = true});
    const Frame frame = compose_frame(game.match, game.report, {});
    const auto cue = std::ranges::find(frame.sounds, SoundId::RockSmall, &SoundCue::sound);
    REQUIRE(cue != frame.sounds.end());
    CHECK(cue->pan > 0.4f);
}

TEST_CASE("every Raider state has its own pose, and a change of state makes a sound") {
    const Assets& assets = test::shipped_assets();
    const BrainDef& raider = assets.brains[*assets.brains.find("raider")];
    std::set<PoseId> poses;
    for (const char* name : {"Spawn", "Wander", "Chase", "Attack", "Charge", "Retreat", "PowerUp",
                             "Evade", "Reload"}) {
        CHECK(
            poses.insert(raider.behaviour(raider.machine->find(name).value()).pose.value()).second);
    }
    TestMatch game(test::shipped_level("trials/seam"));
    while (!game.state_of(game.enemy()).starts_with("Attack")) game.tick();
    const Frame frame = compose_frame(game.match, game.report, {});
    CHECK(frame.ships.at(1).pose == assets.art.poses.find("attack"));
    CHECK(std::ranges::count(frame.sounds, *assets.sounds.find("snarl"), &SoundCue::sound) == 1);
}

TEST_CASE("the heartbeat quickens as the wave thins") {
    TestMatch game("player = { at = [960, 540] }\nwave = [{ rock = [{ size = 1, count = 8 }] }]");
    game.run(3);
    const auto beats_in_a_minute = [&] {
        const auto tension = compose_frame(game.match, {}, {}).tension;
        HeartbeatSound heart;
        int beats = 0;
        for (int i = 0; i < 3600; ++i) beats += heart.tick(tension) ? 1 : 0;
        return beats;
    };
    const int at_first = beats_in_a_minute();
    game.world().rocks.resize(1);
    CHECK(at_first > 50);
    CHECK(beats_in_a_minute() > 2 * at_first);
    game.world().rocks.clear();
    CHECK(beats_in_a_minute() == 0);
}
