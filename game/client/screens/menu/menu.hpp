// A menu as data: text and items in boxes, laid out in an area of `min_ui_size` units. Each item
// has callbacks for what it does. The keyboard, controllers, the mouse and touch all navigate by
// the boxes, so a new menu needs no input code.
#pragma once

#include <functional>

#include "client/render/painter.hpp"
#include "content/levels/level_def.hpp"

namespace toroids {

using MenuCallback = std::function<void()>;

/// Pairs of a label and what choosing that label does.
using MenuChoices = std::vector<std::pair<std::string, MenuCallback>>;

struct Menu;

struct MenuItem {
    enum class MenuItemStyle : std::uint8_t {
        Text,     ///< The label is centred, with no frame.
        Button,   ///< The label is centred, in a frame.
        Setting,  ///< The label is on the left, and the current value is on the right.
        Tabs,     ///< All the values are shown side by side.
        Frame,    ///< Only a frame is drawn, around text that the menu adds separately.
        Area,     ///< Nothing is drawn. The item's `add_details` must show that it is selected.
    };

    MenuItemStyle style = MenuItemStyle::Text;
    ai::Box box;
    std::string label;
    MenuCallback on_choose;  ///< Empty if the item has `values`, or is only to be read.
    std::string help;        ///< Shown while the item is selected.
    std::vector<std::string> values;
    std::size_t value = 0;                       ///< The index of the current value.
    std::function<void(std::size_t)> on_change;  ///< Receives the index of the new value.
    MenuCallback on_erase;                       ///< Called for the erase key. It may be empty.
    Colour colour = rgb(0x46e6ff);
    /// Adds what the menu shows only while this item is selected. It may be empty.
    std::function<void(Menu&)> add_details;
    bool is_enabled = true;     ///< If not, the item can be selected but not chosen.
    bool is_previewed = false;  ///< The player needs its help or details before choosing it.

    bool has_values() const { return !values.empty(); }
    /// A finger cannot hover. Its first tap on such an item only selects it.
    bool needs_second_tap() const {
        return is_previewed || style == MenuItemStyle::Frame || style == MenuItemStyle::Area;
    }
    /// Whether a menu that is shrunk to one line lists the item.
    bool is_in_strip() const {
        return style == MenuItemStyle::Text || style == MenuItemStyle::Button;
    }
};

struct MenuText {
    Vec2 at;
    std::string text;
    TextStyle style;
    float width = min_ui_size.x - 80;  ///< The text wraps at this width.
    std::size_t max_lines = 1;
};

/// Paragraphs that wrap and follow one another down a box. If they would overflow it, all of them
/// are drawn smaller.
struct MenuTextBlock {
    struct Paragraph {
        std::string text;  ///< An empty paragraph takes no room.
        TextStyle style;
        float gap_before = 0;
    };

    ai::Box box;
    std::vector<Paragraph> paragraphs;
};

/// Draws a picture in the menu's units. `time` is a clock in seconds, for animation.
using MenuPicture = std::function<void(const Painter& painter, float time)>;

struct MenuIcon {
    Icon icon;
    Vec2 at;
    float scale = 1;
};

struct MenuRectangle {
    ai::Box box;
    Colour colour;
    float opacity = 1;
};

struct Menu {
    std::string heading;
    Colour colour = rgb(0xdde8ff);
    bool has_logo = false;
    std::vector<MenuText> texts;
    std::vector<MenuTextBlock> blocks;
    std::vector<MenuPicture> pictures;
    std::vector<MenuIcon> icons;
    std::vector<MenuRectangle> rectangles;
    std::vector<MenuItem> items;
    std::size_t initial_selection = 0;  ///< The item that is selected when the menu opens.
    /// The items stand in columns whose rows need not line up. Up and down then stay in a column,
    /// and left and right go to the nearest item of another.
    bool has_columns = false;
};

inline ai::Box box_at(Vec2 corner, Vec2 size) { return {corner, corner + size}; }

/// The item to move to from item `from`, in the given direction. Movement wraps at the edges.
std::size_t neighbour(const Menu& menu, std::size_t from, Vec2 direction);

/// The item after or before item `from`, of those that a menu lists when it is shrunk to one line.
std::size_t neighbour_in_strip(const Menu& menu, std::size_t from, bool is_forward);

/// The item at `at`, or else the nearest that is less than `reach` away.
std::optional<std::size_t> item_at(const Menu& menu, Vec2 at, float reach = 0);

/// The number of steps through an item's values that a click at `at` asks for.
int steps_for_click(const MenuItem& item, Vec2 at);

/// The index of the value that is `steps` from the item's current one. Tabs and items with two
/// values always wrap at the ends. Other items wrap only if `wraps` is set.
std::size_t value_after(const MenuItem& item, int steps, bool wraps);

/// The box in which an item of the Setting style shows its value.
ai::Box value_box(const MenuItem& item);

}  // namespace toroids
