// Navigates and draws a menu, and runs the match behind it.
#include "client/screens/menu/menu_screen.hpp"

#include "client/screens/menu/menu_painter.hpp"
#include "client/screens/shared/common_input.hpp"
#include "client/screens/shared/match_drawing.hpp"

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
    selected_ = is_shrunk() ? neighbour_in_strip(shown, from, direction.x + direction.y > 0)
                            : neighbour(shown, from, direction);
    context_.feedback.add_sound(SoundId::MenuMove);
}

void MenuScreen::use_pointer(const Menu& shown, const UiInput& input) {
    const Vec2 at = menu_viewport(ui_viewport(context_)).to_units(input.pixel);
    const auto index = item_at(shown, at);
    if (!index || is_shrunk()) return;
    if (std::exchange(selected_, *index) != *index) context_.feedback.add_sound(SoundId::MenuMove);
    if (input.kind != UiInput::Kind::Click) return;
    const MenuItem& item = shown.items[*index];
    const bool is_text = item.style == MenuItem::MenuItemStyle::Text;
    activate(item, is_text ? 1 : steps_for_click(item, at), is_text);
}

void MenuScreen::activate(const MenuItem& item, int steps, bool wraps) {
    if (!item.is_enabled) return;
    if (item.has_values()) {
        choose([&] { item.on_change(value_after(item, steps, wraps)); });
    } else {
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
    MatchDrawOptions appearance;
    if (!is_shrunk()) appearance.dimmed_to = match_brightness();
    const Painter ui = draw_match(context_, canvas, lag, appearance);
    const Menu shown = menu_with_details();
    if (is_shrunk()) {
        draw_menu_strip(ui, shown, selected_in(shown));
    } else {
        draw_menu(ui, shown, selected_in(shown), to_seconds(age_), context_.view.seconds() - lag);
    }
    draw_fade_and_notice(context_, ui, lag);
}

}  // namespace toroids
