// Where the touch controls are in the window. Each screen chooses its buttons, and the functions
// here place them. All positions are in pixels.
#pragma once

#include <span>
#include <variant>
#include <vector>

#include "client/input/ui_input.hpp"

namespace toroids {

struct TouchButton {
    std::string label;  ///< No two buttons of a layout have the same label.
    /// A UiInput is sent when the finger lifts. A ShipControl is held while the finger is down.
    std::variant<UiInput, ShipControl> action;
    std::optional<Colour> lit_colour;  ///< Set while the button is switched on, or ready for use.
    float charge = 1;                  ///< The level of a ship control's gauge, from 0 to 1.
    ai::Box box;
};

using TouchButtons = std::vector<TouchButton>;

struct TouchLayout {
    /// Makes a layout with no controls. A point is a CSS pixel in a browser.
    explicit TouchLayout(Vec2 window_pixels = {}, float pixels_per_point = 1);

    /// Adds a centred row above `text_area`'s bottom edge, and more rows above that if the buttons
    /// do not fit in one.
    void add_bottom_row(TouchButtons row);
    /// Adds buttons at the top left and the top right, and leaves the rest of the window to a menu.
    /// They are stacked at the sides if that leaves more room for a menu of `menu_size`.
    void add_menu_bar(TouchButtons left, TouchButtons right, Vec2 menu_size);
    /// Adds a button inside the bottom right corner of `area`.
    void add_in_corner(TouchButton button, const ai::Box& area);
    /// Adds round buttons up the right edge, for the right thumb. The first is the largest.
    void add_ship_buttons(TouchButtons column);
    /// Marks a resting place for each thumb. Call it last.
    void add_stick_marks();

    /// Returns null if there is no button at `pixel`.
    const TouchButton* button_at(Vec2 pixel) const;
    /// How far a thumb moves to push a stick all the way.
    float stick_radius() const;

    Vec2 pixels;
    float point = 1;  ///< The pixels in one unit of the controls' sizes.
    TouchButtons buttons;
    /// A finger that misses the buttons flies if it lands in the left half, and otherwise fires.
    bool has_sticks = false;
    std::optional<std::array<Vec2, 2>> stick_marks;  ///< The left one, and then the right.
    ai::Box text_area;  ///< The part of the window that the controls leave for text and menus.
};

}  // namespace toroids
