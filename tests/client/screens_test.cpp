// The flow between screens, driven through a GameClient with no window.
#include "client/screens/game_client.hpp"

#include "client/render/offscreen_render.hpp"
#include "client/screens/exit_screen.hpp"
#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/play/debrief_screen.hpp"
#include "client/screens/play/pause_screen.hpp"
#include "client/screens/play/play_screen.hpp"
#include "client/screens/play/upgrade_screen.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"

using namespace toroids;
using test::ClientFixture;

namespace {

using Kind = UiInput::Kind;

std::vector<std::uint8_t> render_client(const GameClient& client) {
    return render_offscreen(480, 270, test::shipped_assets().font,
                            [&](Canvas& canvas) { client.draw(canvas, 0); })
        .rgb;
}

GameConfig config_with_level(const std::string& level, const Settings& settings = {}) {
    GameConfig config = test::short_config();
    config.first_level = test::level_from(level);
    config.settings = settings;
    return config;
}

}  // namespace

TEST_CASE_METHOD(ClientFixture,
                 "the autopilot plays behind the title, without a sound or a record") {
    const int before = world().players.at(0).shots;
    wait(10);
    CHECK(client.current<TitleScreen>());
    CHECK(world().players.at(0).shots > before);
    CHECK(client.take_sounds().empty());
    press({Kind::Quit});
    CHECK(store.scores().tables[index_of(HighScoreTable::Endless)].empty());
}

TEST_CASE_METHOD(ClientFixture,
                 "clearing a level leads to the next, and a game over to a restart") {
    choose({"CAMPAIGN"});
    wait(3.5f, {.fire = true});
    REQUIRE(client.current<DebriefScreen>());
    choose({"NEXT LEVEL"});
    CHECK(client.caption() == "Toroids - Fatal");
    wait(5);
    REQUIRE(client.current<DebriefScreen>());
    CHECK(world().progress.outcome == MatchOutcome::Lost);
    choose({"PLAY AGAIN"});
    CHECK(client.current<PlayScreen>());
    CHECK(world().now == Ticks{});
    CHECK(world().players.at(0).lives == 1);
    CHECK(store.campaign().cleared.size() == 1);
    CHECK(store.scores().tables[index_of(HighScoreTable::Campaign)].at(0).reached == 2);
}

TEST_CASE_METHOD(ClientFixture,
                 "a level is locked until the one before is cleared, and then it is next") {
    choose({"LEVELS"});
    CHECK_THROWS_WITH(go_to("Fatal"), "no item Fatal");
    choose({"Easy"});
    wait(3.5f, {.fire = true});
    choose({"TITLE SCREEN"});
    CHECK(test::menu_screen(client).menu().items[1].label == "CONTINUE: FATAL");
    choose({"LEVELS", "Fatal"});
    CHECK(client.caption() == "Toroids - Fatal");
}

TEST_CASE(
    "a run is flagged if it had the autopilot, slow time or edited content, even for a moment") {
    const RunMarks assists = GENERATE(RunMarks{}, RunMarks{.autopilot = true},
                                      RunMarks{.lab = true}, RunMarks{.slowed = true});
    GameConfig config = test::short_config();
    config.is_edited = assists.lab;
    config.settings.speed = assists.slowed ? GameSpeed::Slow : GameSpeed::Fast;
    ClientFixture fixture(config);
    fixture.choose({"CAMPAIGN"});
    if (assists.autopilot) fixture.press({Kind::ToggleAutopilot});
    fixture.wait(0.02f);
    if (assists.autopilot) fixture.press({Kind::ToggleAutopilot});
    fixture.wait(1, {.fire = true});
    CHECK(fixture.store.campaign().cleared.at("easy").marks.names() == assists.names());
    CHECK(fixture.store.scores().tables[index_of(HighScoreTable::Campaign)].at(0).marks.names() ==
          assists.names());
}

TEST_CASE_METHOD(ClientFixture, "a seed that is typed in gives a friend the same game") {
    GameConfig shared = test::short_config();
    shared.first_level = shared.endless;
    shared.seed = 4071;
    ClientFixture other(shared);
    choose({"ENDLESS", "SEED"});
    for (const char digit : std::string("40719")) client.handle({Kind::Character, digit});
    press({Kind::Erase});
    choose({"DONE", "START"});
    for (ClientFixture* fixture : {&other, static_cast<ClientFixture*>(this)})
        fixture->wait(5, {.fire = true});
    CHECK(hash_of(client.session().match()) == hash_of(other.client.session().match()));
}

TEST_CASE("the world waits while each player chooses an upgrade, and an instant press is ignored") {
    ClientFixture fixture(config_with_level(
        "player = { at = [100, 100] }\nrules.upgrades.at_start = 1\nrock = [{ at = [900, 500] }]",
        {.players = CoopMode::TwoPlayers}));
    fixture.wait(0.1f);
    const Ticks stopped = fixture.world().now;
    for (const char* heading : {"PLAYER 1: CHOOSE ONE", "PLAYER 2: CHOOSE ONE"}) {
        fixture.press({Kind::Confirm});
        fixture.wait(1);
        REQUIRE(test::menu_screen(fixture.client).menu().heading == heading);
        CHECK(fixture.world().now == stopped);
        fixture.client.handle({Kind::Character, '3'});
        fixture.wait(0.1f);
    }
    CHECK(fixture.client.current<PlayScreen>());
    for (const PlayerState& player : fixture.world().players) CHECK(player.upgrades.size() == 1);
}

TEST_CASE("neither a tapped trigger nor the other player's controller takes an upgrade") {
    ClientFixture fixture(config_with_level(
        "player = { at = [100, 100] }\nrules.upgrades.at_start = 1\nrock = [{ at = [900, 500] }]",
        {.players = CoopMode::TwoPlayers}));
    for (int taps = 0; taps < 10; ++taps) {
        fixture.wait(0.25f);
        fixture.client.handle({.kind = Kind::Confirm, .seat = 0});
    }
    fixture.wait(1);
    fixture.client.handle({.kind = Kind::Confirm, .seat = 1});
    REQUIRE(fixture.client.current<UpgradeScreen>());
    fixture.client.handle({.kind = Kind::Confirm, .seat = 0});
    CHECK(fixture.client.current<PlayScreen>());
}

TEST_CASE_METHOD(ClientFixture,
                 "an interruption pauses and never resumes, and overlays work while paused") {
    choose({"CAMPAIGN"});
    press({Kind::ToggleAutopilot});
    wait(0.1f);
    press({Kind::Interrupt, Kind::Interrupt});
    client.take_sounds();
    const std::uint64_t paused = hash_of(client.session().match());
    client.handle({Kind::Character, '1'});
    wait(1);
    CHECK(hash_of(client.session().match()) == paused);
    CHECK(client.take_sounds().empty());
    CHECK_FALSE(client.session().frame().overlay.empty());
    press({Kind::Pause});
    CHECK(client.current<PlayScreen>());
}

TEST_CASE_METHOD(ClientFixture,
                 "sound and captions are set from the pause menu, and the game is the same") {
    ClientFixture loud;
    for (ClientFixture* fixture : {&loud, static_cast<ClientFixture*>(this)}) {
        fixture->choose({"ENDLESS", "START"});
        fixture->press({Kind::ToggleAutopilot});
        fixture->wait(5);
    }
    press({Kind::Pause});
    CHECK_FALSE(client.soundtrack().intensity);
    choose({"OPTIONS", "GAME", "CONTROLS", "Effects"});
    CHECK(client.soundtrack().volumes.effects == loud.client.soundtrack().volumes.effects + 1);
    for (const char* volume : {"Effects", "Voice", "Music"}) {
        go_to(volume);
        for (int i = 0; i < 12; ++i) press({Kind::Left});
    }
    choose({"Captions", "BACK", "RESUME"});
    const Volumes volumes = client.soundtrack().volumes;
    CHECK(std::array{volumes.effects, volumes.voice, volumes.music} == std::array{0, 0, 0});
    CHECK_FALSE(store.settings().captions);

    for (ClientFixture* fixture : {&loud, static_cast<ClientFixture*>(this)}) fixture->wait(20);
    CHECK(hash_of(client.session().match()) == hash_of(loud.client.session().match()));
    CHECK((render_client(client) != render_client(loud.client)));
}

TEST_CASE("each visual accessibility option changes the picture, and not the game") {
    const std::string crash =
        "player = { at = [900, 540] }\nrock = [{ at = [1100, 540], velocity = [-200, 0] }]";
    const auto after_crash = [&](const Settings& settings) {
        ClientFixture fixture(config_with_level(crash, settings));
        while (fixture.world().ships.at(0).health == 3) fixture.wait(0.02f);
        fixture.wait(0.04f);
        return std::pair(hash_of(fixture.client.session().match()), render_client(fixture.client));
    };
    const auto baseline = after_crash({});
    for (const char* key : {"palette", "shake", "flashes"}) {
        Settings settings;
        setting_named(key).set(settings, 1 - setting_named(key).get(settings));
        const auto changed = after_crash(settings);
        CAPTURE(key);
        CHECK(changed.first == baseline.first);
        CHECK((changed.second != baseline.second));
    }
}

TEST_CASE("a hit rumbles that player's controller, unless that is switched off") {
    const bool rumble = GENERATE(true, false);
    ClientFixture fixture(config_with_level(
        "player = { at = [900, 540] }\nrock = [{ at = [1100, 540], velocity = [-200, 0] }]",
        {.rumble = rumble}));
    fixture.wait(1.5f);
    CHECK(fixture.client.take_rumbles().empty() != rumble);
}

TEST_CASE_METHOD(ClientFixture, "the autopilot takes the controls and gives them back") {
    choose({"ENDLESS", "START"});
    press({Kind::ToggleAutopilot});
    wait(6);
    const int shots = world().players.at(0).shots;
    CHECK(shots > 0);
    press({Kind::ToggleAutopilot});
    wait(2);
    CHECK(world().players.at(0).shots == shots);
}

TEST_CASE_METHOD(ClientFixture,
                 "every screen draws, with the overlays on or off, the closing one too") {
    if (GENERATE(false, true)) press({Kind::Overlays});
    const auto draws = [&]<class ScreenType>(std::type_identity<ScreenType>) {
        wait(0.5f);
        REQUIRE(client.current<ScreenType>());
        CHECK(std::ranges::max(render_client(client)) > (client.has_quit() ? 0 : 100));
    };
    draws(std::type_identity<TitleScreen>{});
    choose({"CAMPAIGN"});
    draws(std::type_identity<PlayScreen>{});
    press({Kind::Pause});
    draws(std::type_identity<PauseScreen>{});
    press({Kind::Pause});
    wait(3, {.fire = true});
    draws(std::type_identity<DebriefScreen>{});
    press({Kind::Quit});
    draws(std::type_identity<ExitScreen>{});
}

TEST_CASE_METHOD(ClientFixture,
                 "the title sets the difficulty, and gives the second seat to an autopilot") {
    choose({"DIFFICULTY", "PLAYERS", "PLAYERS", "ENDLESS", "START"});
    wait(6);
    CHECK(world().difficulty == Difficulty::Hard);
    CHECK(world().players.at(0).shots == 0);
    CHECK(world().players.at(1).shots > 0);
}

TEST_CASE("the duel's menu seats a bot or a friend, and its debrief names the winner") {
    GameConfig config = test::short_config();
    config.gallery = {test::level_from(R"(
        rules.ships.player.hull.health = 1
        player = { at = [860, 540], lives = 1 }
        rival = { at = [960, 540] })")};
    ClientFixture fixture(config);
    const bool has_friend = GENERATE(false, true);
    fixture.choose({"DUEL", has_friend ? "PLAYERS" : "RIVAL", "START"});
    const Match& match = fixture.client.session().match();
    CHECK_FALSE(match.pilots.at(0));
    const bool is_chosen_bot =
        brain_of(match.pilots.at(1)) == match.content->assets.brains.find("novice");
    CHECK(is_chosen_bot != has_friend);
    CHECK(fixture.client.session().has_two_players() == has_friend);

    fixture.wait(3, {.fire = true});
    const Menu debrief = test::menu_screen(fixture.client).menu();
    CHECK(debrief.heading == "PLAYER 1 WINS");
    CHECK(std::ranges::count(debrief.items, "HIGH SCORES", &MenuItem::label) == 0);
}

TEST_CASE(
    "a screen that closes itself from a menu item lives until the closed ones are destroyed") {
    class SelfClosingTestScreen final : public MenuScreen {
    public:
        SelfClosingTestScreen(ClientContext& context, std::shared_ptr<int> presses)
            : MenuScreen(context), presses_(std::move(presses)) {}

        Menu menu() override {
            const auto close_and_count = [this] {
                close();
                ++*presses_;
            };
            return {.items = {{.on_choose = close_and_count}}};
        }
        std::string caption_label() const override { return "closing"; }

    private:
        std::shared_ptr<int> presses_;
    };

    SaveStore store;
    ClientContext context(test::short_config(), store);
    show_title(context);
    const auto presses = std::make_shared<int>(0);
    context.screens.open<SelfClosingTestScreen>(context, presses).handle({Kind::Confirm});
    CHECK(context.screens.top().caption_label().empty());
    CHECK(*presses == 1);
    CHECK(presses.use_count() == 2);
    context.screens.destroy_closed();
    CHECK(presses.use_count() == 1);
}
