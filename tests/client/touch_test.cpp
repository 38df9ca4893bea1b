// Playing and using the menus by touch, from SDL's finger events.
#include "client/render/offscreen_render.hpp"
#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/play/pause_screen.hpp"
#include "client/screens/play/upgrade_screen.hpp"
#include "client/screens/playback/lab_screen.hpp"
#include "client/screens/playback/replay_screen.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;

namespace {

constexpr Vec2 left_thumb{200, 600};
constexpr Vec2 right_thumb{800, 600};

GameConfig touch_config(const std::string& more = "") {
    GameConfig config = test::short_config();
    config.first_level = test::level_from(
        "player = { at = [960, 540] }\nrock = [{ at = [100, 100], size = 1 }]\n" + more);
    return config;
}

// Passes events from InputDevices to a GameClient, as the window does.
struct Tablet : test::ClientFixture {
    explicit Tablet(GameConfig config = touch_config()) : ClientFixture(std::move(config)) {}

    void begin_frame() {
        client.set_window({.pixels = pixels, .touch = input.touch_state()});
        input.scheme = client.scheme();
    }
    void send(const SDL_Event& event) {
        begin_frame();
        const auto is_playing = [&] { return client.current<PlayScreen>() != nullptr; };
        const bool was_playing = is_playing();
        if (const auto ui_input = input.handle(event)) client.handle(*ui_input);
        if (was_playing != is_playing()) input.drop_presses();
        begin_frame();
    }
    void finger(SDL_EventType type, SDL_FingerID id, Vec2 at) {
        SDL_Event event{};
        event.tfinger = {.type = type, .fingerId = id, .x = at.x / pixels.x, .y = at.y / pixels.y};
        send(event);
    }
    void drag(SDL_FingerID id, Vec2 from, Vec2 by) {
        finger(SDL_FINGERDOWN, id, from);
        finger(SDL_FINGERMOTION, id, from + by);
    }
    void mouse(SDL_EventType type, Uint32 which, Vec2 at) {
        SDL_Event event{};
        event.button = {.type = type,
                        .which = which,
                        .button = SDL_BUTTON_LEFT,
                        .x = static_cast<int>(at.x),
                        .y = static_cast<int>(at.y)};
        send(event);
    }
    void key(SDL_Scancode code) {
        SDL_Event event{};
        event.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = code}};
        send(event);
    }
    // SDL repeats a touch as a mouse event.
    void tap(Vec2 at) {
        mouse(SDL_MOUSEBUTTONDOWN, SDL_TOUCH_MOUSEID, at);
        finger(SDL_FINGERDOWN, 9, at);
        mouse(SDL_MOUSEBUTTONUP, SDL_TOUCH_MOUSEID, at);
        finger(SDL_FINGERUP, 9, at);
    }
    void show_controls() { tap({1, pixels.y / 2}); }

    std::optional<TouchButton> button(const std::string& label) const {
        const TouchButtons buttons = client.scheme().touch.buttons;
        const auto found = std::ranges::find(buttons, label, &TouchButton::label);
        return found != buttons.end() ? std::optional(*found) : std::nullopt;
    }
    Vec2 button_centre(const std::string& label) const {
        const ai::Box box = button(label).value().box;
        return lerp(box.low, box.high, 0.5f);
    }
    void tap_button(const std::string& label) { tap(button_centre(label)); }
    // `across` is how far along the item's width to tap.
    void tap_item(const std::string& label, float across = 0.5f) {
        begin_frame();
        MenuScreen& screen = test::menu_screen(client);
        const Menu menu = screen.menu();
        const auto item = std::ranges::find_if(
            menu.items, [&](const MenuItem& each) { return each.label.starts_with(label); });
        CAPTURE(label, client.caption());
        REQUIRE(item != menu.items.end());
        const auto [low, high] = item->box;
        tap(screen.viewport().to_pixels({std::lerp(low.x, high.x, across), (low.y + high.y) / 2}));
    }

    PlayerInput take() { return input.take_player_inputs()[0]; }
    void run(float seconds) {
        for (int i = to_ticks(seconds).count; i > 0; --i) {
            begin_frame();
            client.tick(input.take_player_inputs());
        }
    }
    const Ship& ship() const { return *world().player_ship(PlayerSeat{}); }

    Vec2 pixels{1024, 768};
    InputDevices input;
};

bool is_idle(const PlayerInput& input) {
    return input.move_direction == Vec2{} && !input.aim && !input.command.fire &&
           !input.command.call_out && input.command.ability == ShipAbility::None;
}

}  // namespace

TEST_CASE_METHOD(Tablet, "three fingers fly, aim and shield at once, and each lifts by itself") {
    drag(1, left_thumb, {0, 90});
    drag(2, right_thumb, {-60, 0});
    run(1.5f);
    CHECK(ship().body.velocity.y > 5 * std::abs(ship().body.velocity.x));
    CHECK(direction(ship().aim.value()).x < -0.99f);
    CHECK_FALSE(world().shots.empty());

    finger(SDL_FINGERDOWN, 3, button_centre("SHIELD"));
    run(0.3f);
    CHECK(button("SHIELD").value().charge < 1);
    finger(SDL_FINGERUP, 2, right_thumb);
    const PlayerInput rest = take();
    CHECK_FALSE(rest.command.fire);
    CHECK(rest.command.ability == ShipAbility::Shield);
    CHECK(rest.move_direction.y > 0.99f);
    finger(SDL_FINGERUP, 1, left_thumb);
    finger(SDL_FINGERUP, 3, {0, 0});
    CHECK(is_idle(take()));
}

TEST_CASE_METHOD(Tablet, "a thumb that holds still fires along the nose, and a tap fires once") {
    drag(1, right_thumb, {4, 3});
    take();
    const PlayerInput held = take();
    CHECK(held.command.fire);
    CHECK_FALSE(held.aim);
    finger(SDL_FINGERUP, 1, right_thumb);
    tap(right_thumb);
    CHECK(take().command.fire);
    CHECK(is_idle(take()));
}

TEST_CASE_METHOD(Tablet, "the stick follows a long drag, and keeps its job across the middle") {
    drag(1, left_thumb, {500, 0});
    CHECK_FALSE(take().command.fire);
    finger(SDL_FINGERMOTION, 1, left_thumb + Vec2{380, 0});
    CHECK(take().move_direction.x < -0.99f);
}

TEST_CASE_METHOD(Tablet, "the jump's button is unlit until the jump is ready again") {
    show_controls();
    run(0.1f);
    REQUIRE(button("JUMP").value().lit_colour);
    tap_button("JUMP");
    run(1);
    CHECK_FALSE(button("JUMP").value().lit_colour);
}

TEST_CASE("only a player with a Wingman has the call-out, which a drag points") {
    Tablet alone;
    CHECK_FALSE(alone.button("CALL"));
    Tablet tablet(touch_config("ship = [{ type = 'wingman', team = 'blue', at = [900, 600] }]"));
    tablet.show_controls();
    const Vec2 call = tablet.button_centre("CALL");
    tablet.drag(1, call, {-80, 0});
    const PlayerInput pointing = tablet.take();
    CHECK((pointing.aim && !pointing.command.call_out && !pointing.command.fire));
    tablet.finger(SDL_FINGERUP, 1, call - Vec2{80, 0});
    const PlayerInput calling = tablet.take();
    CHECK(calling.command.call_out);
    CHECK(direction(calling.aim.value()).x < -0.99f);
    CHECK(is_idle(tablet.take()));
}

TEST_CASE_METHOD(Tablet, "losing focus releases every finger, and their lifting chooses nothing") {
    drag(1, left_thumb, {90, 0});
    finger(SDL_FINGERDOWN, 2, {520, 310});
    finger(SDL_FINGERDOWN, 3, button_centre("SHIELD"));
    SDL_Event focus{};
    focus.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST};
    send(focus);
    CHECK(is_idle(take()));
    finger(SDL_FINGERUP, 2, {520, 310});
    CHECK(client.current<PauseScreen>());
}

TEST_CASE_METHOD(Tablet, "the tap that closes the pause menu does not fire") {
    show_controls();
    tap_button("PAUSE");
    tap_item("RESUME", 0.6f);
    REQUIRE(client.current<PlayScreen>());
    CHECK(is_idle(take()));
}

TEST_CASE_METHOD(Tablet, "the controls come with a touch, and go with a key or a real click") {
    begin_frame();
    CHECK_FALSE(input.touch_state());
    tap_button("PAUSE");
    CHECK(client.current<PlayScreen>());  // A button that is hidden cannot be pressed.
    CHECK(input.touch_state());
    drag(1, left_thumb, {90, 0});
    SECTION("a key") { key(SDL_SCANCODE_Z); }
    SECTION("a click") { mouse(SDL_MOUSEBUTTONDOWN, 0, {5, 5}); }
    CHECK_FALSE(input.touch_state());
    CHECK(is_idle(take()));
}

TEST_CASE("in co-op, touch flies the first ship while keys fly the second") {
    GameConfig config = touch_config();
    config.settings.players = CoopMode::TwoPlayers;
    Tablet tablet(config);
    tablet.drag(1, left_thumb, {90, 0});
    tablet.key(SDL_SCANCODE_SLASH);
    const auto [first, second] = tablet.input.take_player_inputs();
    CHECK((first.move_direction.x > 0.99f && !first.command.fire));
    CHECK((second.move_direction == Vec2{} && second.command.fire));
}

TEST_CASE("with mouse aim on, a touch does not aim at where the mouse was left") {
    GameConfig config = touch_config();
    config.settings.mouse_aim = true;
    Tablet tablet(config);
    tablet.mouse(SDL_MOUSEBUTTONDOWN, 0, {5, 5});
    REQUIRE(tablet.take().pointer);
    tablet.tap(right_thumb);
    CHECK_FALSE(tablet.take().pointer);
}

TEST_CASE("an upgrade takes two taps on one card, and none from a thumb that was firing") {
    Tablet tablet(touch_config("rules.upgrades.at_start = 1"));
    tablet.finger(SDL_FINGERDOWN, 1, {520, 400});
    tablet.run(1);
    REQUIRE(tablet.client.current<UpgradeScreen>());
    const Menu menu = test::menu_screen(tablet.client).menu();
    tablet.finger(SDL_FINGERUP, 1, {520, 400});
    tablet.tap_item(menu.items.at(1).label);
    tablet.tap_item(menu.items.at(0).label);
    REQUIRE(tablet.client.current<UpgradeScreen>());
    const UpgradeId offered = tablet.world().players[0].offer[0];
    tablet.tap_item(menu.items.at(0).label);
    tablet.run(0.1f);
    CHECK(tablet.world().players[0].upgrades == std::vector{offered});
}

TEST_CASE("a setting's arrows step it both ways, and its label only selects it") {
    Tablet tablet(test::short_config());
    tablet.pixels = GENERATE(Vec2{1024, 768}, Vec2{850, 390}, Vec2{768, 1024});
    tablet.tap_item("OPTIONS");
    const float normal = tablet.client.settings().speed_factor();
    tablet.tap_item("Game speed", 0.1f);
    CHECK(tablet.client.settings().speed_factor() == normal);
    tablet.tap_item("Game speed", 0.63f);
    CHECK(tablet.client.settings().speed_factor() < normal);
    tablet.tap_item("Game speed", 0.98f);
    CHECK(tablet.client.settings().speed_factor() == normal);
    tablet.tap_button("BACK");
    CHECK(tablet.client.current<TitleScreen>());
}

TEST_CASE("every screen that the title leads to can be left by touch") {
    Tablet tablet(test::short_config());
    tablet.show_controls();
    for (const char* label :
         {"EXPEDITION", "LEVELS", "ENDLESS", "DUEL", "GALLERY", "MODS", "HIGH SCORES"}) {
        CAPTURE(label);
        tablet.tap_item(label);
        REQUIRE_FALSE(tablet.client.current<TitleScreen>());
        tablet.tap_button("BACK");
        REQUIRE(tablet.client.current<TitleScreen>());
    }
    tablet.tap_button("LAB");
    REQUIRE(tablet.client.current<LabScreen>());
    tablet.client.lab_state().zoom_view.area = {{0, 20}, {600, 560}};
    tablet.tap_button("CLOSE");
    CHECK(tablet.client.current<TitleScreen>());
}

TEST_CASE_METHOD(Tablet, "the overlays and their layers are switched by touch") {
    show_controls();
    tap_button("AI");
    CHECK(client.overlays().shown);
    tap_button("PAUSE");
    tap_button("8 plans");
    CHECK(client.overlays().chosen.has(layers::plans));
    tap_button("MENU");
    tap_item("TITLE SCREEN");
    CHECK(client.current<TitleScreen>());
}

TEST_CASE("with the overlays on, a tap near a ship inspects it, and a tap to fire keeps it") {
    Tablet tablet(touch_config("ship = [{ type = 'raider', at = [600, 300] }]"));
    const auto has_side_panel = [&] {
        bool has_title = false;
        render_offscreen(512, 384, test::shipped_assets().font, [&](Canvas& canvas) {
            tablet.client.draw(canvas, 0);
            has_title = std::ranges::count(canvas.words(), "(raider)", &DrawnWord::text) > 0;
        });
        return has_title;
    };
    tablet.show_controls();
    tablet.tap_button("AI");
    CHECK_FALSE(has_side_panel());
    tablet.tap(Viewport::fit({1920, 1080}, tablet.pixels).to_pixels({600, 300}) + Vec2{20, 0});
    tablet.tap(right_thumb);
    CHECK(has_side_panel());
}

TEST_CASE("a replay is paused, sought and left by touch") {
    test::RecordedMatch recording(test::make_replay_header(touch_config().first_level, 1));
    recording.run(2);
    GameConfig config = test::short_config();
    config.replay =
        std::make_shared<const Replay>(parse_replay(recording.recorder.file_bytes(), "replay"));
    Tablet tablet(config);
    const ReplayPlayer& player = tablet.client.current<ReplayScreen>()->player();
    tablet.tap({512, 740});
    CHECK(std::abs(to_seconds(player.now()) - 1) < 0.1f);
    tablet.tap_button("PAUSE");
    CHECK(player.is_paused);
    tablet.tap_button("+5 s");
    CHECK(player.is_at_end());
    tablet.tap_button("BACK");
    CHECK(tablet.client.current<TitleScreen>());
}

TEST_CASE(
    "every touch button is large enough, in the window, and clear of the others and of text") {
    Tablet tablet(touch_config("ship = [{ type = 'wingman', team = 'blue', at = [900, 600] }]"));
    tablet.pixels = GENERATE(Vec2{1024, 768}, Vec2{1180, 820}, Vec2{850, 390}, Vec2{768, 1024});
    tablet.show_controls();
    const auto overlap = [](const ai::Box& a, const ai::Box& b) {
        return std::min(a.high.x, b.high.x) > std::max(a.low.x, b.low.x) + 0.01f &&
               std::min(a.high.y, b.high.y) > std::max(a.low.y, b.low.y) + 0.01f;
    };
    for (const char* next : {"PAUSE", "AI", "RESUME", "AI"}) {
        const TouchLayout layout = tablet.client.scheme().touch;
        const ai::Box window{{}, tablet.pixels};
        for (const TouchButton& button : layout.buttons) {
            CAPTURE(next, button.label, tablet.pixels.x);
            const Vec2 size = button.box.high - button.box.low;
            CHECK(std::min(size.x, size.y) > 43.9f);
            CHECK((window.holds(button.box.low) && window.holds(button.box.high)));
            CHECK_FALSE(overlap(button.box, layout.text_area));
            CHECK(std::ranges::count_if(layout.buttons, [&](const TouchButton& other) {
                      return overlap(button.box, other.box);
                  }) == 1);
        }
        tablet.tap_button(next);
    }
}
