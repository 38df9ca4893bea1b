// What the menus offer, and how they and the words around them are drawn.
#pragma once

#include <string>
#include <vector>

#include "render/pen.hpp"

namespace toroids {

enum class Choice : std::uint8_t {
    Campaign,
    Endless,
    Difficulty,
    Sound,
    Effects,
    Voice,
    Music,
    Captions,
    Back,
    Resume,
    Restart,
    NextLevel,
    Title,
    Quit
};

struct MenuItem {
    Choice choice{};
    std::string label;
};

struct Menu {
    std::string heading;
    Colour colour;
    std::vector<std::string> lines;
    std::vector<MenuItem> items;
};

/// A heading, a few lines and the items, in the middle of the page.
void draw_menu(const Pen& page, const Menu& menu, std::size_t selected);

/// The heading and the selected item alone, tucked into the HUD.
void draw_menu_strip(const Pen& page, const Menu& menu, std::size_t selected);

/// The logo above the items.
void draw_title(const Pen& page, const Menu& menu, std::size_t selected, float time);

/// The controls, along the foot of the page.
void draw_controls(const Pen& page, bool controller);

}  // namespace toroids
