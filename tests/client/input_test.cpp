// Keyboard and controller input, and key bindings.
#include "client/input/input_devices.hpp"
#include "support/catch.hpp"
#include "support/virtual_gamepad.hpp"

using namespace toroids;

namespace {

SDL_Event key_event(SDL_EventType type, SDL_Scancode scancode, SDL_Keycode keycode = SDLK_UNKNOWN) {
    SDL_Event event{};
    event.type = type;
    event.key.keysym.scancode = scancode;
    event.key.keysym.sym = keycode;
    return event;
}

Command command_of(InputDevices& input) { return input.take_player_inputs()[0].command; }

struct GamepadFixture : test::NonCopyable {  // NOLINT(cppcoreguidelines-special-member-functions)
    std::optional<InputDevices> input{std::in_place};

    GamepadFixture() {
        REQUIRE(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0);
        pump();
    }
    ~GamepadFixture() {
        input.reset();
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }

    std::vector<UiInput::Kind> pump() {
        std::vector<UiInput::Kind> kinds;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (const auto ui_input = input->handle(event)) kinds.push_back(ui_input->kind);
        }
        return kinds;
    }
};

}  // namespace

TEST_CASE("a key pressed and released between two ticks counts exactly once") {
    InputDevices input;
    input.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_SPACE));
    input.handle(key_event(SDL_KEYUP, SDL_SCANCODE_SPACE));
    CHECK(command_of(input).fire);
    CHECK_FALSE(command_of(input).fire);
}

TEST_CASE("a held Q calls out once") {
    InputDevices input;
    input.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_Q));
    CHECK(command_of(input).call_out);
    CHECK_FALSE(command_of(input).call_out);
}

TEST_CASE("keys are bound by scancode, whatever is printed on them") {
    InputDevices input;
    input.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_W, SDLK_z));
    CHECK(command_of(input).controls.thrust == 1);
    CHECK(input.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_1, SDLK_AMPERSAND))->character == '1');
}

TEST_CASE("a held turn starts gently, and continues when its alternative key is released") {
    InputDevices input;
    input.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_D));
    CHECK(command_of(input).controls.turn < 0.5f);
    input.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_RIGHT));
    input.handle(key_event(SDL_KEYUP, SDL_SCANCODE_RIGHT));
    for (int i = 0; i < 10; ++i) command_of(input);
    CHECK(command_of(input).controls.turn == 1);
}

TEST_CASE(
    "losing focus with a key down interrupts and releases it, and regaining focus does nothing") {
    InputDevices input;
    input.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_UP));
    SDL_Event focus{};
    focus.type = SDL_WINDOWEVENT;
    focus.window.event = SDL_WINDOWEVENT_FOCUS_LOST;
    CHECK(input.handle(focus)->kind == UiInput::Kind::Interrupt);
    focus.window.event = SDL_WINDOWEVENT_FOCUS_GAINED;
    CHECK_FALSE(input.handle(focus));
    CHECK(command_of(input).controls.thrust == 0);
}

TEST_CASE("a rebound key takes over from the old one") {
    InputDevices input;
    input.scheme.bindings.bind({KeyBindingLayout::Solo, ShipControl::Fire},
                               KeyOrButtonCode{SDL_SCANCODE_F});
    input.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_SPACE));
    CHECK_FALSE(command_of(input).fire);
    input.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_F));
    CHECK(command_of(input).fire);
}

TEST_CASE("resetting one half of the keyboard leaves the other half no control without a key") {
    KeyBindings bindings = KeyBindings::defaults();
    bindings[{KeyBindingLayout::First, ShipControl::Left}] = KeyOrButtonCode::None;
    bindings[{KeyBindingLayout::Second, ShipControl::Left}] = KeyOrButtonCode{SDL_SCANCODE_A};
    bindings.reset(KeyBindingLayout::First);
    CHECK((bindings == KeyBindings::defaults()));
}

TEST_CASE("auto-fire fires until the button is held") {
    InputDevices input;
    input.scheme.auto_fire = true;
    CHECK(command_of(input).fire);
    input.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_SPACE));
    CHECK_FALSE(command_of(input).fire);
}

TEST_CASE("two players split the keyboard") {
    InputDevices input;
    input.scheme.two_players = true;
    for (const SDL_Scancode scancode : {SDL_SCANCODE_W, SDL_SCANCODE_DOWN, SDL_SCANCODE_SLASH})
        input.handle(key_event(SDL_KEYDOWN, scancode));
    const auto [first, second] = input.take_player_inputs();
    CHECK(std::pair(first.command.controls.thrust, first.command.fire) == std::pair(1.0f, false));
    CHECK(std::pair(second.command.controls.thrust, second.command.fire) == std::pair(-1.0f, true));
}

TEST_CASE_METHOD(GamepadFixture,
                 "a controller works as soon as it is plugged in, and unplugging it interrupts") {
    {
        test::VirtualGamepad pad;
        pump();
        CHECK(input->is_using_controller());
        pad.set_axis(SDL_CONTROLLER_AXIS_LEFTX, -1);
        pad.set_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
        pad.hold(SDL_CONTROLLER_BUTTON_A);
        CHECK(pump() == std::vector{UiInput::Kind::Left, UiInput::Kind::Confirm});
        const Command command = command_of(*input);
        CHECK(command.controls.turn == -1);
        CHECK(command.controls.thrust == 1);
        CHECK(command.fire);
    }
    CHECK(std::ranges::count(pump(), UiInput::Kind::Interrupt) == 1);
    CHECK_FALSE(command_of(*input).fire);
}

TEST_CASE_METHOD(GamepadFixture,
                 "a lone controller is the second player's, and rumbles for that seat alone") {
    input->scheme.two_players = input->scheme.twin_stick = true;
    test::VirtualGamepad pad;
    pump();
    pad.set_axis(SDL_CONTROLLER_AXIS_LEFTY, 0.1f);  // a stick that does not quite centre
    pad.set_axis(SDL_CONTROLLER_AXIS_RIGHTY, 1);
    pump();
    const auto [first, second] = input->take_player_inputs();
    CHECK_FALSE(first.command.fire);
    CHECK(second.command.fire);
    CHECK(second.move_direction == Vec2{});
    CHECK(second.aim.value().radians == about(degrees(90).radians, 0.01));
    input->rumble(0, 1, 0.1f);
    CHECK(pad.rumbles.empty());
    input->rumble(1, 1, 0.1f);
    CHECK(pad.rumbles.size() == 1);
}
