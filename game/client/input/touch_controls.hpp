// Turns fingers into a PlayerInput and into UiInputs.
//
// What a finger does depends on where it lands, and does not change until it lifts. The sticks
// float: each is centred where its thumb lands, and follows a thumb that drags past its rim.
#pragma once

#include <set>

#include "client/input/player_input.hpp"
#include "client/input/touch_layout.hpp"

namespace toroids {

/// What the fingers are doing, for drawing. Positions are in pixels.
struct TouchState {
    struct Stick {
        Vec2 centre;
        Vec2 thumb;
    };

    std::array<std::optional<Stick>, 2> sticks;  ///< The one that flies, and the one that aims.
    std::set<std::string> pressed_labels;
};

class TouchControls {
public:
    std::optional<UiInput> handle(const SDL_TouchFingerEvent& event, const TouchLayout& layout);

    /// Adds one tick's input. A press since the last call counts, even if the finger has lifted.
    void add_to(PlayerInput& input, bool auto_fire);

    /// Returns nothing while the controls are hidden.
    std::optional<TouchState> state() const;
    bool is_shown() const { return is_shown_; }

    /// Forgets every finger, and hides the controls until the next touch.
    void hide() { *this = {}; }
    /// Forgets every finger.
    void release_all();
    /// Forgets every finger but one that flies, as a key that flies outlasts a menu.
    void drop_presses();

private:
    enum class Role : std::uint8_t { Tap, Fly, Fire, Button };

    struct Finger {
        std::pair<SDL_TouchID, SDL_FingerID> id;
        Role role = Role::Tap;
        TouchButton button;  // Used only in the Button role.
        Uint32 landed_at_ms = 0;
        Vec2 landing;
        TouchState::Stick stick;
        Vec2 push;                 // Past the dead zone, with a length of at most 1.
        std::optional<Angle> aim;  // The direction of the latest push.
        bool has_dragged = false;

        std::optional<ShipControl> control() const;
        void move_to(Vec2 pixel, const TouchLayout& layout);
    };

    void land(Finger finger, const TouchLayout& layout);
    std::optional<UiInput> lift(const Finger& finger, Uint32 now_ms, const TouchLayout& layout);

    std::vector<Finger> fingers_;  // In the order in which they landed.
    std::set<ShipControl> pressed_since_tick_;
    std::optional<Angle> lifted_aim_;  // The aim of a finger that has lifted since the last tick.
    bool is_shown_ = false;
};

}  // namespace toroids
