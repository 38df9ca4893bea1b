// A virtual controller that SDL treats as a real one. SDL's controller subsystem must already be
// initialised.
#pragma once

#include <SDL.h>

#include <vector>

#include "support/process.hpp"

namespace toroids::test {

class VirtualGamepad : NonCopyable {  // NOLINT(cppcoreguidelines-special-member-functions)
public:
    VirtualGamepad() {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        SDL_VirtualJoystickDesc device{};
        device.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        device.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        device.naxes = SDL_CONTROLLER_AXIS_MAX;
        device.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
        device.userdata = &rumbles;
        device.Rumble = [](void* log, Uint16 /*low*/, Uint16 high) {
            if (high > 0) static_cast<std::vector<int>*>(log)->push_back(high);
            return 0;
        };
        joystick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&device));
        set_axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
        set_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    }
    ~VirtualGamepad() {
        const SDL_JoystickID id = SDL_JoystickInstanceID(joystick_);
        SDL_JoystickClose(joystick_);
        for (int device = SDL_NumJoysticks(); device-- > 0;) {
            if (SDL_JoystickGetDeviceInstanceID(device) == id) SDL_JoystickDetachVirtual(device);
        }
    }

    void hold(SDL_GameControllerButton button, bool is_down = true) {
        SDL_JoystickSetVirtualButton(joystick_, button, is_down ? SDL_PRESSED : SDL_RELEASED);
    }
    /// `amount` runs from -1 to 1. A trigger rests at -1.
    void set_axis(SDL_GameControllerAxis axis, float amount) {
        SDL_JoystickSetVirtualAxis(
            joystick_, axis, static_cast<Sint16>(amount * (amount < 0 ? 32768.0f : 32767.0f)));
    }

    std::vector<int> rumbles;  ///< The strength of each rumble received.

private:
    SDL_Joystick* joystick_ = nullptr;
};

}  // namespace toroids::test
