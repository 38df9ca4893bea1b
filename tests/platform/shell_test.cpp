#include "screens/shell.hpp"
#include "match/hash.hpp"
#include "render/picture.hpp"
#include "support/catch.hpp"
#include "support/game.hpp"

using namespace toroids;

namespace {

using Kind = Request::Kind;
using Screen = Shell::Screen;

struct Visit {
    LevelRef easy = test::level_from(
        "name = 'Easy'\nplayer = { at = [100, 100] }\nrock = [{ at = [400, 100], size = 1 }]");
    LevelRef fatal = test::level_from(
        "name = 'Fatal'\nplayer = { at = [100, 100], lives = 1 }\nrules.ships.player.hull.health = "
        "1\n"
        "rock = [{ at = [400, 100], velocity = [-200, 0] }]");
    Shell shell{{.campaign = {easy, fatal}, .endless = test::shipped_level("endless")}};

    void press(std::initializer_list<Kind> kinds) {
        for (const Kind kind : kinds) shell.handle({kind});
    }
    void wait(float seconds, const Command& command = {}) {
        for (int i = to_ticks(seconds).count; i > 0; --i) shell.tick(command, {});
    }
    const World& world() const { return shell.session().match().world; }
};

}  // namespace

TEST_CASE_METHOD(Visit, "the autopilot plays behind the title, without a sound") {
    const int before = world().players.at(0).shots;
    wait(10);
    CHECK(shell.screen() == Screen::Title);
    CHECK(world().players.at(0).shots > before);
    CHECK(shell.take_sounds().empty());
}

TEST_CASE_METHOD(Visit, "clearing a level leads to the next, and a game over to a restart") {
    press({Kind::Confirm});
    wait(3, {.fire = true});
    REQUIRE(shell.screen() == Screen::Verdict);
    press({Kind::Confirm});
    CHECK(shell.caption() == "Toroids - Fatal");
    wait(4);
    REQUIRE(shell.screen() == Screen::Verdict);
    CHECK(world().progress.outcome == Outcome::Lost);
    press({Kind::Confirm});
    CHECK(shell.screen() == Screen::Playing);
    CHECK(world().now == Ticks{});
    CHECK(world().players.at(0).lives == 1);
}

TEST_CASE_METHOD(Visit, "an interruption pauses and never resumes; overlays work while paused") {
    press({Kind::Confirm, Kind::Autopilot});
    wait(0.1f);
    press({Kind::Interrupt, Kind::Interrupt});
    shell.take_sounds();
    const std::uint64_t paused = hash_of(shell.session().match());
    press({Kind::Overlays});
    wait(1);
    CHECK(hash_of(shell.session().match()) == paused);
    CHECK(shell.take_sounds().empty());
    CHECK_FALSE(shell.session().frame().overlay.empty());
    press({Kind::Pause});
    CHECK(shell.screen() == Screen::Playing);
}

TEST_CASE_METHOD(Visit, "sound and captions are set from the pause, and the game is the same") {
    Visit loud;
    for (Visit* visit : {&loud, static_cast<Visit*>(this)}) {
        visit->press({Kind::Down, Kind::Confirm, Kind::Autopilot});
        visit->wait(5);
    }
    press({Kind::Pause});
    CHECK_FALSE(shell.soundtrack().intensity);
    press({Kind::Down, Kind::Down, Kind::Confirm, Kind::Right});
    CHECK(shell.soundtrack().volumes.effects == loud.shell.soundtrack().volumes.effects + 1);
    for (int volume = 0; volume < 3; ++volume) {
        for (int i = 0; i < 12; ++i) press({Kind::Left});
        press({Kind::Down});
    }
    press({Kind::Confirm, Kind::Pause});
    CHECK(shell.screen() == Screen::Paused);
    press({Kind::Pause});
    const Volumes volumes = shell.soundtrack().volumes;
    CHECK(std::array{volumes.effects, volumes.voice, volumes.music} == std::array{0, 0, 0});

    for (Visit* visit : {&loud, static_cast<Visit*>(this)}) visit->wait(20);
    CHECK(hash_of(shell.session().match()) == hash_of(loud.shell.session().match()));
    const auto picture = [&](const Shell& of) {
        return take_picture(480, 270, easy->assets.font,
                            [&](Canvas& canvas) { of.draw(canvas, 0, {}, false); })
            .rgb;
    };
    CHECK((picture(shell) != picture(loud.shell)));
}

TEST_CASE_METHOD(Visit, "the autopilot takes the controls and gives them back") {
    press({Kind::Down, Kind::Confirm, Kind::Autopilot});
    wait(6);
    const int shots = world().players.at(0).shots;
    CHECK(shots > 0);
    press({Kind::Autopilot});
    wait(2);
    CHECK(world().players.at(0).shots == shots);
}

TEST_CASE_METHOD(Visit, "every screen draws, with the overlays on or off, the closing one too") {
    if (GENERATE(false, true)) press({Kind::Overlays});
    const auto draws = [&](Screen screen) {
        REQUIRE(shell.screen() == screen);
        const Picture picture = take_picture(
            480, 270, easy->assets.font, [&](Canvas& canvas) { shell.draw(canvas, 0, {}, false); });
        CHECK(std::ranges::max(picture.rgb) > 100);
    };
    draws(Screen::Title);
    press({Kind::Confirm});
    draws(Screen::Playing);
    press({Kind::Pause});
    draws(Screen::Paused);
    press({Kind::Pause});
    wait(3, {.fire = true});
    draws(Screen::Verdict);
    press({Kind::Quit});
    draws(Screen::Closed);
}

TEST_CASE_METHOD(Visit, "the title sets the difficulty") {
    press({Kind::Down, Kind::Down, Kind::Confirm, Kind::Up, Kind::Confirm});
    CHECK(world().difficulty == Difficulty::Hard);
}
