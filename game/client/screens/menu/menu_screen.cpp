// Navigates and draws a menu, and runs the match behind it.
#include "client/screens/menu/menu_screen.hpp"

#include "client/screens/menu/menu_painter.hpp"
#include "client/screens/shared/common_input.hpp"
#include "client/screens/shared/match_drawing.hpp"
#include "client/screens/touch/touch_buttons.hpp"

namespace toroids {

Menu MenuScreen::menu_with_details() {
    Menu shown = menu();
    const auto add_details = shown.items.at(selected_in(shown)).add_details;
    if (add_details) add_details(shown);
    return shown;
}

void MenuScreen::handle(const UiInput& input) {
    if (shrinks_for_overlays()) pick_inspected_ship(context_, input);
    if (is_navigation(input)) navigate(input);
    if (input.kind == UiInput::Kind::Pause) go_back();
    if (input.kind == UiInput::Kind::Overlays) toggle_overlays(context_);
}

void MenuScreen::navigate(const UiInput& input) {
    using Kind = UiInput::Kind;
    const Menu shown = menu();
    const MenuItem& item = shown.items.at(selected_in(shown));
    switch (input.kind) {
        case Kind::Up: move_selection(shown, {0, -1}); break;
        case Kind::Down: move_selection(shown, {0, 1}); break;
        case Kind::Left: move_selection(shown, {-1, 0}); break;
        case Kind::Right: move_selection(shown, {1, 0}); break;
        case Kind::Confirm: activate(item, 1, true); break;
        case Kind::Erase:
            if (item.on_erase) item.on_erase();
            break;
        case Kind::Back: go_back(); break;
        case Kind::Tap: use_tap(shown, input.pixel); break;
        default: use_pointer(shown, input);
    }
}

// On an item with values, left and right change the value and leave the selection where it is.
void MenuScreen::move_selection(const Menu& shown, Vec2 direction) {
    const std::size_t from = selected_in(shown);
    if (direction.x != 0 && shown.items[from].has_values()) {
        activate(shown.items[from], static_cast<int>(direction.x), false);
        return;
    }
    select(is_shrunk() ? neighbour_in_strip(shown, from, direction.x + direction.y > 0)
                       : neighbour(shown, from, direction));
    context_.feedback.add_sound(SoundId::MenuMove);
}

void MenuScreen::use_pointer(const Menu& shown, const UiInput& input) {
    const Vec2 at = viewport().to_units(input.pixel);
    const auto index = item_at(shown, at);
    if (!index || is_shrunk()) return;
    if (selected_ != *index) context_.feedback.add_sound(SoundId::MenuMove);
    select(*index);
    if (input.kind != UiInput::Kind::Click) return;
    const MenuItem& item = shown.items[*index];
    const bool is_text = item.style == MenuItem::MenuItemStyle::Text;
    activate(item, is_text ? 1 : steps_for_click(item, at), is_text);
}

void MenuScreen::use_tap(const Menu& shown, Vec2 pixel) {
    constexpr float reach_points = 14;
    const Viewport area = viewport();
    const Vec2 at = area.to_units(pixel);
    const auto index = item_at(shown, at, reach_points * touch_layout().point / area.scale);
    if (!index || is_shrunk() || !accepts_choice()) return;
    const MenuItem& item = shown.items[*index];
    const bool is_second_tap = is_tapped_ && selected_ == *index;
    const bool is_on_label =
        item.style == MenuItem::MenuItemStyle::Setting && at.x < value_box(item).low.x - 20;
    select(*index);
    if (is_on_label || (item.needs_second_tap() && !is_second_tap)) {
        is_tapped_ = !is_on_label;
        context_.feedback.add_sound(SoundId::MenuMove);
        return;
    }
    const bool is_text = item.style == MenuItem::MenuItemStyle::Text;
    const ai::Box target =
        item.style == MenuItem::MenuItemStyle::Setting ? value_box(item) : item.box;
    activate(item, is_text ? 1 : steps_for_click(item, inset(target, {1, 1}).clamped(at)), is_text);
}

// A menu that has shrunk for the overlays gives way to buttons that switch their layers.
TouchLayout MenuScreen::touch_layout() {
    TouchLayout layout = Screen::touch_layout();
    TouchBar bar = touch_bar();
    TouchButtons back;
    if (!bar.back_label.empty()) back.push_back(touch_button(bar.back_label, UiInput::Kind::Pause));
    if (is_shrunk()) {
        back.push_back(touch_button("MENU", UiInput::Kind::Overlays));
        layout.add_bottom_row(std::move(back));
        layout.add_bottom_row(layer_buttons(context_.config.overlays.chosen));
    } else {
        if (shrinks_for_overlays()) back.push_back(touch_button("AI", UiInput::Kind::Overlays));
        layout.add_menu_bar(std::move(back), std::move(bar.others), min_ui_size);
    }
    return layout;
}

// For a finger, the menu is as large as the window allows.
Viewport MenuScreen::viewport() {
    if (!context_.window.touch) return menu_viewport(ui_viewport(context_));
    const ai::Box area = touch_layout().text_area;
    const Vec2 size = area.high - area.low;
    Viewport fitted = Viewport::fit(min_ui_size, {std::max(size.x, 1.0f), std::max(size.y, 1.0f)});
    fitted.corner += Vec2{std::round(area.low.x), std::round(area.low.y)};
    return fitted;
}

void MenuScreen::activate(const MenuItem& item, int steps, bool wraps) {
    if (!item.is_enabled) return;
    if (item.has_values()) {
        choose([&] { item.on_change(value_after(item, steps, wraps)); });
    } else if (item.on_choose) {
        choose(item.on_choose);
    }
}

void MenuScreen::choose(const MenuCallback& callback) {
    if (!accepts_choice()) return;
    context_.feedback.add_sound(SoundId::MenuPick);
    callback();
}

MenuChoices::value_type MenuScreen::back_choice(std::string label) {
    return {std::move(label), [this] { go_back(); }};
}

void MenuScreen::tick(const PlayerInputs& /*inputs*/) {
    age_ += Ticks{1};
    if (context_.screens.is_match_paused()) return;
    RunTracker& runs = context_.runs;
    context_.view.spectator.tick(runs.session().match().world);
    runs.tick(SeatCommands{}, view_options());
    collect_notices(context_);
    if (runs.is_demo() && runs.session().has_finished()) runs.start_demo();
}

float MenuScreen::match_brightness() const { return brightness_under_menu; }

void MenuScreen::draw(Canvas& canvas, float lag) {
    const bool on_touch = context_.window.touch.has_value();
    MatchDrawOptions appearance{.has_layer_buttons = on_touch};
    if (!is_shrunk()) appearance.dimmed_to = match_brightness();
    const Painter ui = draw_match(context_, canvas, lag, appearance);
    const Menu shown = menu_with_details();
    const std::size_t index = selected_in(shown);
    if (!is_shrunk()) {
        const Painter area = on_touch ? Painter{&canvas, viewport(), ui.layer} : ui;
        draw_menu(area, shown, index, to_seconds(age_), context_.view.seconds() - lag);
        const MenuItem& item = shown.items[index];
        if (on_touch && is_tapped_ && item.is_enabled && item.on_choose)
            draw_second_tap_tag(area, item);
    } else if (!on_touch) {
        draw_menu_strip(ui, shown, index);
    }
    draw_fade_and_notice(context_, ui, lag);
}

}  // namespace toroids
