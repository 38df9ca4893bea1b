// Lists the bindings, and passes captured keys and buttons to the rebinder.
#include "client/screens/options/keys_screen.hpp"

#include "view/palette.hpp"

namespace toroids {

Menu KeysScreen::menu() {
    constexpr Vec2 size{280, 46};
    const auto layout = static_cast<KeyBindingLayout>(tab_);
    Menu menu{.heading = "KEYS AND BUTTONS"};
    add_tabs(menu, {"ONE PLAYER", "CO-OP: FIRST", "CO-OP: SECOND", "CONTROLLER"}, tab_);
    for (const BindingSlot slot : slots_of(layout)) {
        const Vec2 corner{490 + 300 * static_cast<float>(slot.index),
                          188 + 56 * static_cast<float>(slot.control)};
        if (slot.index == 0)
            menu.texts.push_back(
                {{210, corner.y + 14}, title_of(slot.control), {19, palette::text}});
        menu.items.push_back(item_for(slot));
        menu.items.back().box = box_at(corner, size);
    }
    menu.texts.push_back({{menu_centre_x, 738},
                          rebinder_.message(),
                          {15, palette::gold, TextAlign::Centre},
                          1100,
                          2});
    const auto reset = [this, layout] {
        change_bindings([&](KeyBindings& bindings) { bindings.reset(layout); });
    };
    add_row(menu, bottom_row_top, {{"RESET THESE", reset}, back_choice()});
    return menu;
}

MenuItem KeysScreen::item_for(BindingSlot slot) {
    const KeyBindings& current = context_.config.settings.bindings;
    const KeyOrButtonCode code = current[slot];
    const bool is_waiting = rebinder_.slot() == slot;
    const bool has_conflict = current.find_conflict(slot, code).has_value();
    const std::string key = code == KeyOrButtonCode::None ? "-" : label_of(slot.layout, code);
    MenuItem item{.style = MenuItem::MenuItemStyle::Button,
                  .label = is_waiting ? "?" : key,
                  .colour = is_waiting || has_conflict ? palette::gold : palette::accent};
    item.on_choose = [this, slot] { rebinder_.begin(slot); };
    item.on_erase = [this, slot] {
        change_bindings([&](KeyBindings& bindings) { rebinder_.clear(slot, bindings); });
    };
    if (rebinder_.message().empty())
        item.help = has_conflict ? "This is bound to something else as well."
                                 : "Choose it to change it. Backspace or X clears it.";
    return item;
}

void KeysScreen::handle(const UiInput& input) {
    using Kind = UiInput::Kind;
    switch (input.kind) {
        case Kind::Key:
        case Kind::Button:
            if (is_capturing_binding())
                change_bindings([&](KeyBindings& bindings) { rebinder_.press(input, bindings); });
            return;
        case Kind::Hover:
        case Kind::Click:
        case Kind::Tap:
            if (!is_capturing_binding()) break;
            if (input.kind != Kind::Hover) rebinder_.cancel();
            return;
        case Kind::Up:
        case Kind::Down:
        case Kind::Left:
        case Kind::Right:
        case Kind::Interrupt: rebinder_.cancel(); break;
        default: break;
    }
    MenuScreen::handle(input);
}

void KeysScreen::change_bindings(const std::function<void(KeyBindings&)>& change) {
    change_settings(context_, [&](Settings& settings) { change(settings.bindings); });
}

}  // namespace toroids
