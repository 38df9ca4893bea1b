#include "input/input.hpp"
#include "support/catch.hpp"

using namespace toroids;

namespace {

SDL_Event key(SDL_EventType type, SDL_Scancode place, SDL_Keycode printed = SDLK_UNKNOWN) {
    SDL_Event event{};
    event.type = type;
    event.key.keysym.scancode = place;
    event.key.keysym.sym = printed;
    return event;
}

}  // namespace

TEST_CASE("a tap that is over between two ticks counts, once") {
    Input input;
    input.handle(key(SDL_KEYDOWN, SDL_SCANCODE_SPACE));
    input.handle(key(SDL_KEYUP, SDL_SCANCODE_SPACE));
    CHECK(input.take_command().fire);
    CHECK_FALSE(input.take_command().fire);
}

TEST_CASE("a held Q calls out once") {
    Input input;
    input.handle(key(SDL_KEYDOWN, SDL_SCANCODE_Q));
    CHECK(input.take_command().call_out);
    CHECK_FALSE(input.take_command().call_out);
}

TEST_CASE("keys are bound by their place, whatever is printed on them") {
    Input input;
    input.handle(key(SDL_KEYDOWN, SDL_SCANCODE_W, SDLK_z));
    CHECK(input.take_command().controls.thrust == 1);
    CHECK(input.handle(key(SDL_KEYDOWN, SDL_SCANCODE_1, SDLK_AMPERSAND))->key == '1');
}

TEST_CASE("a held turn starts gently, and outlasts the release of its twin key") {
    Input input;
    input.handle(key(SDL_KEYDOWN, SDL_SCANCODE_D));
    CHECK(input.take_command().controls.turn < 0.5f);
    input.handle(key(SDL_KEYDOWN, SDL_SCANCODE_RIGHT));
    input.handle(key(SDL_KEYUP, SDL_SCANCODE_RIGHT));
    for (int i = 0; i < 10; ++i) input.take_command();
    CHECK(input.take_command().controls.turn == 1);
}

TEST_CASE("losing focus with a key down interrupts and lets go; regaining it does nothing") {
    Input input;
    input.handle(key(SDL_KEYDOWN, SDL_SCANCODE_UP));
    SDL_Event focus{};
    focus.type = SDL_WINDOWEVENT;
    focus.window.event = SDL_WINDOWEVENT_FOCUS_LOST;
    CHECK(input.handle(focus)->kind == Request::Kind::Interrupt);
    focus.window.event = SDL_WINDOWEVENT_FOCUS_GAINED;
    CHECK_FALSE(input.handle(focus));
    CHECK(input.take_command().controls.thrust == 0);
}

TEST_CASE("a controller works as soon as it is plugged in, and pulling it interrupts") {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    REQUIRE(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0);
    {
        Input input;
        const auto pump = [&] {
            std::vector<Request::Kind> requests;
            for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
                if (const auto request = input.handle(event)) requests.push_back(request->kind);
            }
            return requests;
        };
        pump();
        const int device =
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_MAX, 0);
        SDL_Joystick* stick = SDL_JoystickOpen(device);
        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
        pump();
        CHECK(input.has_controller());

        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
        SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_A, 1);
        CHECK(pump() == std::vector{Request::Kind::Left, Request::Kind::Confirm});
        const Command command = input.take_command();
        CHECK(command.controls.turn == -1);
        CHECK(command.controls.thrust == 1);
        CHECK(command.fire);

        SDL_JoystickClose(stick);
        SDL_JoystickDetachVirtual(device);
        CHECK(std::ranges::count(pump(), Request::Kind::Interrupt) == 1);
        CHECK_FALSE(input.take_command().fire);
    }
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}
