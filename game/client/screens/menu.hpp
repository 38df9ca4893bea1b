// A menu, as plain data: words and items in boxes, on a board of `least_page` units. Each item says
// what choosing it does. The keyboard, a controller and the mouse all go by the boxes, so a new
// menu needs no input code.
#pragma once

#include <variant>

#include "client/render/painter.hpp"
#include "client/screens/game_config.hpp"

namespace toroids {

enum class Screen : std::uint8_t {
    Playing,
    Title,
    Levels,
    OwnLevels,
    Endless,
    Seed,
    Scores,
    Gallery,
    Options,
    Keys,
    Paused,
    Upgrade,
    Debrief,
    Lab,
    Replay,
    Closed
};

namespace menu_action {

enum class SimpleAction : std::uint8_t {
    Back,
    Restart,
    Reroll,
    Next,
    Title,
    Quit,
    NewSeed,
    ResetKeys,
    Reread,
    Tab
};

struct OpenScreen {
    Screen screen{};
    std::size_t tab = 0;
};

struct PlayLevel {
    LevelRef level;
};

struct ShowTrial {
    LevelRef level;
};
/// One after another.
struct WatchReplays {
    std::vector<std::filesystem::path> replays;
};
struct AdjustSetting {
    const SettingDef* option = nullptr;
};

struct RebindKey {
    BindingSlot slot;
};

struct PickUpgrade {
    std::uint8_t choice = 0;
};

/// A digit of the seed; or, with none, one fewer.
struct TypeSeedDigit {
    std::optional<char> digit;
};

}  // namespace menu_action

using MenuAction =
    std::variant<menu_action::SimpleAction, menu_action::OpenScreen, menu_action::PlayLevel,
                 menu_action::ShowTrial, menu_action::WatchReplays, menu_action::AdjustSetting,
                 menu_action::RebindKey, menu_action::PickUpgrade, menu_action::TypeSeedDigit>;

struct MenuItem {
    enum class ItemStyle : std::uint8_t {
        Word,     ///< centred, with no frame
        Button,   ///< centred, in a frame
        Setting,  ///< `label` on the left, and one of `values` on the right
        Tabs,     ///< all of `values`, side by side
        Frame,    ///< round whatever words the menu puts there
    };

    ItemStyle style = ItemStyle::Word;
    ai::Box box;
    std::string label;
    MenuAction action;
    std::string help;  ///< shown while it is selected
    std::vector<std::string> values;
    std::size_t value = 0;
    Colour colour = rgb(0x46e6ff);

    bool has_values() const { return !values.empty(); }
};

struct MenuText {
    Vec2 at;
    std::string text;
    TextStyle type;
    float width = least_page.x - 80;  ///< it wraps at this
    std::size_t most_lines = 1;
};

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
    std::vector<MenuText> words;
    std::vector<MenuIcon> emblems;
    std::vector<MenuRectangle> patches;
    std::vector<MenuItem> items;
    std::size_t first = 0;  ///< the item that is selected as it opens
};

inline ai::Box box_at(Vec2 corner, Vec2 size) { return {corner, corner + size}; }

/// The item to move to from `from`, going `way`. Past an edge it wraps, as everything here does.
std::size_t neighbour(const Menu& menu, std::size_t from, Vec2 way);

std::optional<std::size_t> item_at(const Menu& menu, Vec2 at);

/// The steps through an item's values that a click at `at` asks for.
int steps_for_click(const MenuItem& item, Vec2 at);

/// Where a Setting shows its value.
ai::Box value_box(const MenuItem& item);

}  // namespace toroids
