// The interface of one screen: a menu, the level being played, the lab or a replay. Only the screen
// on top of the ScreenStack is given input, ticked and drawn.
#pragma once

#include "client/input/input_devices.hpp"
#include "client/screens/match_session.hpp"
#include "view/soundtrack_state.hpp"

namespace toroids {

struct ClientContext;

/// The intensity of the music in the menus, from 0 to 1.
inline constexpr float menu_music_intensity = 0.2f;

class Screen {
public:
    /// `context` must outlive the screen.
    explicit Screen(ClientContext& context) : context_(context) {}
    virtual ~Screen() = default;
    Screen(const Screen&) = delete;
    Screen(Screen&&) = delete;
    Screen& operator=(const Screen&) = delete;
    Screen& operator=(Screen&&) = delete;

    virtual void handle(const UiInput& input) = 0;
    virtual void tick(const PlayerInputs& inputs) = 0;
    /// `lag` is how far behind the latest tick to draw, in seconds.
    virtual void draw(Canvas& canvas, float lag) = 0;

    /// The word that the window's caption shows in brackets, such as "paused". It may be empty.
    virtual std::string caption_label() const = 0;
    /// The level that the window's caption names. The demo behind the main menus has no name.
    virtual std::optional<std::string> caption_level() const;
    virtual SoundtrackState soundtrack() const;
    /// The message for the bottom of the window. It may be empty.
    virtual std::string notice() const;
    /// The rate at which the screen wants ticks. Real time is 1.
    virtual float speed() const { return 1; }

    /// Whether the match stands still while this screen is anywhere on the stack.
    virtual bool pauses_match() const { return false; }
    /// Whether the screen wants menu navigation. If not, those keys only fly the ship.
    virtual bool takes_navigation() const { return true; }
    /// Whether the next key or button is to arrive untranslated, to be bound to a control.
    virtual bool is_capturing_binding() const { return false; }
    /// The screen's touch controls, whether or not they are shown. By default there are none.
    virtual TouchLayout touch_layout();

    /// The match that the screen shows. By default this is the match of the current run.
    virtual MatchSession& session();
    virtual ViewOptions view_options();

    /// Called once, when the screen has been put on the stack.
    virtual void on_open() {}
    /// Called on every open screen when a reload has replaced the definitions.
    virtual void on_content_replaced() {}
    /// Called on every open screen, from the top down, when a reload has restarted the match.
    virtual void on_match_restarted() {}
    /// Called on the top screen after a reload. `message` says what the reload did.
    virtual void on_reloaded(const std::string& message);
    /// Called on every open screen when the game is about to quit, or to open a dropped file.
    virtual void on_quit() {}

protected:
    /// Removes this screen, and every screen above it, from the stack.
    void close();
    bool is_on_top() const;

    ClientContext& context_;
};

}  // namespace toroids
