// Lays out columns, rows, tabs, settings and the reminder of the controls.
#include "client/screens/menu/menu_layout.hpp"

#include <fmt/ranges.h>

#include "client/screens/menu/menu_painter.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// Returns "Arrows" or text such as "WASD". If the names are too long, only the thrust key is given.
std::string flying_keys(const KeyBindings& bindings, KeyBindingLayout layout) {
    const PerShipControl<std::string> keys = bindings.labels(layout);
    std::string all;
    for (const ShipControl control :
         {ShipControl::Thrust, ShipControl::Left, ShipControl::Reverse, ShipControl::Right})
        all += keys.at(index_of(control));
    if (all == "UpLeftDownRight") return "Arrows";
    return all.size() <= 8 ? all : keys.at(index_of(ShipControl::Thrust)) + "...";
}

ai::Box column_box(float top, float height = column_pitch) {
    constexpr float width = 800;
    return box_at({menu_centre_x - width / 2, top}, {width, height});
}

}  // namespace

void add_column(Menu& menu, float top, const MenuChoices& choices) {
    for (const auto& [label, callback] : choices) {
        menu.items.push_back({MenuItem::MenuItemStyle::Text, column_box(top), label, callback});
        top += column_pitch;
    }
}

void fit_column(Menu& menu, float top, float bottom, float max_pitch) {
    const float pitch = std::min(max_pitch, (bottom - top) / static_cast<float>(menu.items.size()));
    for (MenuItem& item : menu.items) {
        item.box = column_box(top, pitch);
        top += pitch;
    }
}

void spread_column_for_touch(Menu& menu, const ClientContext& context, float bottom) {
    std::vector<ai::Box*> boxes;
    for (MenuItem& item : menu.items) {
        if (item.style == MenuItem::MenuItemStyle::Text) boxes.push_back(&item.box);
    }
    if (!context.window.touch || boxes.empty()) return;
    float top = boxes.front()->low.y;
    const float pitch =
        std::min(touch_column_pitch, (bottom - top) / static_cast<float>(boxes.size()));
    for (ai::Box* box : boxes) {
        box->low.y = top;
        box->high.y = top += pitch;
    }
}

void add_row(Menu& menu, float top, const MenuChoices& choices) {
    const float pitch = std::min(300.0f, 1260 / static_cast<float>(choices.size()));
    const Vec2 size{pitch - 20, 50};
    float x = menu_centre_x - (pitch * static_cast<float>(choices.size()) - 20) / 2;
    for (const auto& [label, callback] : choices) {
        menu.items.push_back(
            {MenuItem::MenuItemStyle::Button, box_at({x, top}, size), label, callback});
        x += pitch;
    }
}

void add_page_choice(MenuChoices& choices, std::size_t count, std::size_t per_page,
                     std::size_t& page) {
    const std::size_t pages = std::max<std::size_t>(1, (count + per_page - 1) / per_page);
    page %= pages;
    if (pages > 1)
        choices.emplace_back(fmt::format("PAGE {} OF {}", page + 1, pages), [&page] { ++page; });
}

void add_panel(Menu& menu, const ai::Box& box, Colour colour) {
    menu.pictures.emplace_back([box, colour](const Painter& painter, float /*time*/) {
        draw_frame(painter, box, colour, false);
    });
}

ai::Box grid_cell(const ai::Box& first, Vec2 gap, std::size_t columns, std::size_t index) {
    const Vec2 size = first.high - first.low;
    const std::size_t row = index / columns;
    return box_at(first.low + Vec2{(size.x + gap.x) * static_cast<float>(index % columns),
                                   (size.y + gap.y) * static_cast<float>(row)},
                  size);
}

void add_tabs(Menu& menu, std::vector<std::string> names, std::size_t& open_tab) {
    menu.items.push_back({.style = MenuItem::MenuItemStyle::Tabs,
                          .box = box_at({90, 112}, {1100, 50}),
                          .label = names.at(open_tab),
                          .values = std::move(names),
                          .value = open_tab,
                          .on_change = [&open_tab](std::size_t tab) { open_tab = tab; }});
}

MenuItem setting_item(ClientContext& context, const SettingDef& setting) {
    return {.style = MenuItem::MenuItemStyle::Setting,
            .label = std::string(setting.label),
            .help = std::string(setting.help),
            .values = setting.values,
            .value = setting.get(context.config.settings),
            .on_change = [&context, &setting](std::size_t value) {
                change_settings(context, [&](Settings& settings) { setting.set(settings, value); });
            }};
}

void add_controls(Menu& menu, const ClientContext& context, bool two_players) {
    const KeyBindings& bindings = context.config.settings.bindings;
    constexpr float pitch = 154;
    const auto row = [&](float top, const std::vector<std::string>& texts, Colour colour) {
        float x = menu_centre_x - 3.5f * pitch;
        for (const std::string& text : texts) {
            menu.texts.push_back({{x, top}, text, {14, colour, TextAlign::Centre}, pitch - 6});
            x += pitch;
        }
    };
    const auto keys_of = [&](KeyBindingLayout layout) {
        const PerShipControl<std::string> keys = bindings.labels(layout);
        std::vector<std::string> texts{
            layout == KeyBindingLayout::Controller ? "Stick" : flying_keys(bindings, layout)};
        texts.insert(texts.end(), keys.begin() + index_of(ShipControl::Fire), keys.end());
        if (layout == KeyBindingLayout::Controller) {
            texts.insert(texts.end(), {"Back", "Right stick", "Start"});
        } else if (layout != KeyBindingLayout::Second) {
            texts.insert(texts.end(), {"Tab", "F1, F2", "Esc"});
        }
        return texts;
    };
    const bool on_touch = context.window.touch.has_value();
    const std::vector<std::string> touches{"Left thumb", "Right thumb", "SHIELD",  "JUMP",
                                           "CALL",       "AUTOPILOT",   "AI, LAB", "PAUSE"};
    const KeyBindingLayout first =
        context.window.on_controller ? KeyBindingLayout::Controller : KeyBindingLayout::Solo;
    row(720,
        {"fly", "fire", "shield", "jump", "call out", "autopilot",
         first == KeyBindingLayout::Controller && !two_players && !on_touch ? "AI overlays"
                                                                            : "overlays, lab",
         "pause"},
        palette::dim_text);
    row(746, on_touch ? touches : keys_of(two_players ? KeyBindingLayout::First : first),
        palette::accent);
    if (two_players)
        row(772, keys_of(context.window.on_controller ? first : KeyBindingLayout::Second),
            palette::second_seat);
}

std::string minutes_and_seconds(Ticks time) {
    const int seconds = time.count / ticks_per_second;
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string describe_mods(const RunMarks& marks) {
    return fmt::format("{}: {}", marks.mods.size() == 1 ? "mod" : "mods",
                       fmt::join(marks.mods, ", "));
}

std::string describe_conditions(Difficulty difficulty, const RunMarks& marks) {
    std::string text = difficulty_names.at(index_of(difficulty));
    for (const std::string& assist : marks.names()) text.append(", ").append(assist);
    return marks.mods.empty() ? text : text + ", " + describe_mods(marks);
}

}  // namespace toroids
