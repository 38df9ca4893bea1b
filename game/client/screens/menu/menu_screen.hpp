// The base of every screen that is a menu drawn over the match. It handles the selection, the
// keyboard, controllers, the mouse and touch. A subclass needs only menu() and caption_label().
#pragma once

#include "client/screens/menu/menu_layout.hpp"

namespace toroids {

class MenuScreen : public Screen {
public:
    using Screen::Screen;

    /// Builds the menu from the current state. The screen keeps no copy, so it is never stale.
    virtual Menu menu() = 0;
    /// The menu as it is drawn, with the details of the selected item.
    Menu menu_with_details();
    std::size_t selected() { return selected_in(menu()); }

    void handle(const UiInput& input) override;
    /// Runs the match behind the menu, unless a screen on the stack pauses it.
    void tick(const PlayerInputs& inputs) override;
    void draw(Canvas& canvas, float lag) override;
    void on_open() override { selected_ = menu().initial_selection; }
    TouchLayout touch_layout() override;
    /// The part of the window in which the menu is laid out.
    Viewport viewport();

protected:
    /// The touch buttons beside the menu, which stand in for the keys that it takes.
    struct TouchBar {
        std::string back_label = "BACK";  ///< The button calls go_back(). If empty, there is none.
        TouchButtons others;
    };

    virtual TouchBar touch_bar() { return {}; }
    /// Handles an input for which is_navigation() is true.
    virtual void navigate(const UiInput& input);
    /// Called for the pause key, the back button and back_choice().
    virtual void go_back() { close(); }
    /// While this is false, the selection can move but no item can be chosen.
    virtual bool accepts_choice() const { return true; }
    /// Whether the menu shrinks to one line while the AI overlays are on, to leave them readable.
    virtual bool shrinks_for_overlays() const { return false; }
    virtual float match_brightness() const;

    MenuChoices::value_type back_choice(std::string label = "BACK");
    /// Plays the sound of a choice and calls `callback`, if accepts_choice() allows it.
    void choose(const MenuCallback& callback);
    void select(std::size_t index) {
        selected_ = index;
        is_tapped_ = false;
    }
    /// The ticks for which the screen has been on top.
    Ticks age() const { return age_; }

private:
    /// A reload, or another copy of the game, may have made the menu shorter.
    std::size_t selected_in(const Menu& shown) const {
        return std::min(selected_, shown.items.size() - 1);
    }
    bool is_shrunk() const { return shrinks_for_overlays() && context_.config.overlays.shown; }
    void activate(const MenuItem& item, int steps, bool wraps);
    void move_selection(const Menu& shown, Vec2 direction);
    void use_pointer(const Menu& shown, const UiInput& input);
    void use_tap(const Menu& shown, Vec2 pixel);

    std::size_t selected_ = 0;
    bool is_tapped_ = false;  // The selected item has had the first of its two taps.
    Ticks age_;
};

}  // namespace toroids
