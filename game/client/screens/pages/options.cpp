// The options, and the keys.
#include "client/screens/pages.hpp"
#include "view/palette.hpp"

namespace toroids {

Menu options_page(const MenuContext& facts) {
    constexpr Vec2 size{860, 54};
    const auto group = static_cast<SettingDef::SettingGroup>(facts.tab);
    Menu menu{.heading = "OPTIONS"};
    add_tabs(menu, {"GAME", "CONTROLS", "SOUND", "DISPLAY"}, facts.tab);
    Vec2 corner{board_middle - size.x / 2, 200};
    for (const SettingDef& option : all_options()) {
        if (option.group != group) continue;
        menu.items.push_back(item_for(option, facts.programme.settings));
        menu.items.back().box = box_at(corner, size);
        corner.y += size.y + 8;
    }
    if (group == SettingDef::SettingGroup::Controls)
        add_row(menu, corner.y + 30,
                {{"KEYS AND BUTTONS",
                  menu_action::OpenScreen{Screen::Keys,
                                          index_of(facts.on_controller ? BindingLayout::Controller
                                                                       : BindingLayout::Solo)}}});
    add_row(menu, 662, {{"BACK", menu_action::SimpleAction::Back}});
    return menu;
}

Menu keys_page(const MenuContext& facts) {
    constexpr Vec2 size{280, 46};
    const auto layout = static_cast<BindingLayout>(facts.tab);
    const KeyRebinder& rebinder = facts.rebinder;
    Menu menu{.heading = "KEYS AND BUTTONS"};
    add_tabs(menu, {"ONE PLAYER", "CO-OP: FIRST", "CO-OP: SECOND", "CONTROLLER"}, facts.tab);
    for (const BindingSlot slot : slots_of(layout)) {
        const Vec2 corner{490 + 300 * static_cast<float>(slot.index),
                          188 + 56 * static_cast<float>(slot.control)};
        const InputCode code = facts.programme.settings.bindings[slot];
        const bool is_asked = rebinder.slot() == slot;
        const bool clashes = facts.programme.settings.bindings.clash(slot, code).has_value();
        if (slot.index == 0)
            menu.words.push_back(
                {{210, corner.y + 14}, title_of(slot.control), {19, palette::text}});
        const std::string key = code == InputCode::None ? "-" : label_of(layout, code);
        menu.items.push_back({.style = MenuItem::ItemStyle::Button,
                              .box = box_at(corner, size),
                              .label = is_asked ? "?" : key,
                              .action = menu_action::RebindKey{slot},
                              .colour = is_asked || clashes ? palette::gold : palette::accent});
        if (rebinder.message().empty())
            menu.items.back().help = clashes ? "This is bound to something else as well."
                                             : "Choose it to change it. Backspace or X clears it.";
    }
    menu.words.push_back(
        {{board_middle, 738}, rebinder.message(), {15, palette::gold, TextAlign::Centre}, 1100, 2});
    add_row(menu, 662,
            {{"RESET THESE", menu_action::SimpleAction::ResetKeys},
             {"BACK", menu_action::SimpleAction::Back}});
    return menu;
}

}  // namespace toroids
