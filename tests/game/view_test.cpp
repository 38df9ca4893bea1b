#include <set>

#include "support/catch.hpp"
#include "support/game.hpp"
#include "view/compose.hpp"
#include "view/heartbeat.hpp"
#include "view/overlays.hpp"

using namespace toroids;
using test::Game;

namespace {

ai::Layers only(ai::Layer layer) {
    ai::Layers layers;
    layers.set(layer, true);
    return layers;
}

std::string labels_of(const Game& game, ai::Layer layer) {
    std::string text;
    for (const ai::DebugShape& shape : overlay_of(game.match, only(layer)))
        text += shape.text + '|';
    return text;
}

}  // namespace

TEST_CASE("each overlay layer draws in a fight, and only when asked") {
    Game game(test::shipped_level("campaign/05"), {}, "fsm");
    while (game.all<event::WoundUp>().empty()) game.tick();
    CHECK(overlay_of(game.match, {}).empty());
    for (const OverlayLayer& entry : overlay_layers) {
        CAPTURE(entry.name);
        const auto shapes = overlay_of(game.match, only(entry.layer));
        CHECK_FALSE(shapes.empty());
        CHECK(std::ranges::count(shapes, entry.layer, &ai::DebugShape::layer) ==
              std::ssize(shapes));
    }
}

TEST_CASE("the overlays say what state, why, over what, and how far each way") {
    Game game(
        "objective = 'survive'\nplayer = { at = [1880, 540] }\nship = [{ type = 'raider', at = "
        "[160, 540], heading = 180 }]\n"
        "rules.ships.raider = { handling.top_speed = 1, weapon.magazine = 1 }");
    game.run(0.7f);
    CHECK_THAT(labels_of(game, ai::Layer::States),
               has_text("Attack/Strafe") && has_text("from Spawn: saw the enemy\n(sees_enemy)"));
    CHECK_THAT(labels_of(game, ai::Layer::Wrap),
               has_text("flat 1720|") && has_text("wrapped 200|"));
    game.run(0.7f);
    CHECK_THAT(labels_of(game, ai::Layer::States),
               has_text("Reload\nover Attack/Strafe") && has_text("ammo = 0"));
}

TEST_CASE("the overlays show slots, routes, claimed cells, neighbours, triggers and mail") {
    using Kind = ai::DebugShape::Kind;
    const auto count = [](const Game& game, ai::Layer layer, Kind kind) {
        return std::ranges::count(overlay_of(game.match, only(layer)), kind, &ai::DebugShape::kind);
    };
    Game gate(test::shipped_level("trials/gate-wait"));
    gate.run(6.5f);
    CHECK_THAT(labels_of(gate, ai::Layer::Formations),
               has_text("twelve: Travel\nwedge, moving by leader, waiting beyond a gate"));
    CHECK(count(gate, ai::Layer::Formations, Kind::Circle) == 12);
    CHECK(count(gate, ai::Layer::Navigation, Kind::Tile) > 50);
    CHECK(count(gate, ai::Layer::Navigation, Kind::Arc) > 3);

    Game searches(test::shipped_level("trials/searches"));
    searches.run(0.5f);
    CHECK_THAT(labels_of(searches, ai::Layer::Navigation),
               has_text("a_star: ") && has_text("depth_first: "));

    Game flock(test::shipped_level("trials/insects"));
    flock.run(2);
    CHECK(count(flock, ai::Layer::Formations, Kind::Line) > 100);

    Game staged(test::shipped_level("trials/triggers"));
    staged.run(4);
    CHECK_THAT(labels_of(staged, ai::Layer::Triggers),
               has_text("wire: armed") && has_text("zone: not armed") &&
                   has_text("timer: fired at 3.0 s") && has_text("lesson: step 3 of 5"));

    Game escort(test::shipped_level("trials/escort"));
    while (escort.match.mail.in_flight.empty()) escort.tick();
    CHECK_THAT(labels_of(escort, ai::Layer::Triggers), has_text("need an escort"));
}

TEST_CASE("an overlay key toggles its group, and from hidden shows that group alone") {
    OverlaySwitches switches;
    switches.press('x');
    CHECK_FALSE(switches.active().any());
    switches.press('3');
    CHECK(switches.active().has(ai::Layer::Aim));
    CHECK_FALSE(switches.active().has(ai::Layer::States));
    switches.press('-');
    CHECK(switches.active().has(ai::Layer::Steering));
    CHECK_FALSE(switches.active().has(ai::Layer::Aim));
}

TEST_CASE("a sound just across the seam comes from that side") {
    Game game(
        "objective = 'survive'\nplayer = { at = [1880, 540] }\nrock = [{ at = [300, 540], size = 1 "
        "}]");
    while (!game.world().rocks.empty()) game.tick({.fire = true});
    const Frame frame = compose(game.match, game.report, {});
    const auto cue = std::ranges::find(frame.sounds, SoundId::RockSmall, &SoundCue::sound);
    REQUIRE(cue != frame.sounds.end());
    CHECK(cue->pan > 0.4f);
}

TEST_CASE("every Raider state can be seen, and a change of mind can be heard") {
    const Assets& assets = test::shipped_assets();
    const Brain& raider = assets.brains[*assets.brains.find("raider")];
    std::set<PoseId> poses;
    for (const char* name : {"Spawn", "Wander", "Chase", "Attack", "Charge", "Retreat", "PowerUp",
                             "Evade", "Reload"}) {
        CHECK(
            poses.insert(raider.behaviour(raider.machine->find(name).value()).pose.value()).second);
    }
    Game game(test::shipped_level("trials/seam"));
    while (!game.state_of(game.enemy()).starts_with("Attack")) game.tick();
    const Frame frame = compose(game.match, game.report, {});
    CHECK(frame.ships.at(1).pose == assets.art.poses.find("attack"));
    CHECK(std::ranges::count(frame.sounds, *assets.sounds.find("snarl"), &SoundCue::sound) == 1);
}

TEST_CASE("the heartbeat quickens as the wave thins") {
    Game game(test::shipped_level("campaign/01"));
    game.run(3);
    const auto beats_in_a_minute = [&] {
        const auto tension = compose(game.match, {}, {}).tension;
        Heartbeat heart;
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
