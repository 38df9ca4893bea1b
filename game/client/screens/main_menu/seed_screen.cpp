// Edits the chosen seed, by the keypad's buttons or by the keyboard.
#include "client/screens/main_menu/seed_screen.hpp"

#include "view/palette.hpp"

namespace toroids {

Menu SeedScreen::menu() {
    constexpr Vec2 size{160, 70};
    Menu menu{.heading = "SEED"};
    menu.texts.push_back({{menu_centre_x, 160},
                          std::to_string(context_.runs.chosen_seed()),
                          {40, palette::gold, TextAlign::Centre}});
    MenuChoices keys;
    for (const char digit : std::string_view("123456789"))
        keys.emplace_back(std::string(1, digit), [this, digit] { type_digit(digit); });
    keys.emplace_back("ERASE", [this] { erase_digit(); });
    keys.emplace_back("0", [this] { type_digit('0'); });
    keys.push_back(back_choice("DONE"));
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const std::size_t row = i / 3;
        const Vec2 corner{menu_centre_x - 254 + 174 * static_cast<float>(i % 3),
                          270 + 84 * static_cast<float>(row)};
        menu.items.push_back({MenuItem::MenuItemStyle::Button, box_at(corner, size), keys[i].first,
                              keys[i].second, "Type it, or use these keys."});
    }
    menu.initial_selection = keys.size() - 1;
    return menu;
}

void SeedScreen::handle(const UiInput& input) {
    if (input.kind == UiInput::Kind::Character && input.character >= '0' &&
        input.character <= '9') {
        choose([&] { type_digit(input.character); });
    } else if (input.kind == UiInput::Kind::Erase) {
        choose([&] { erase_digit(); });
    } else {
        MenuScreen::handle(input);
    }
}

void SeedScreen::type_digit(char digit) {
    constexpr std::uint64_t max_extendable_seed = 99999999999;  // A seed has at most twelve digits.
    const std::uint64_t seed = std::exchange(is_edited_, true) ? context_.runs.chosen_seed() : 0;
    if (seed <= max_extendable_seed)
        context_.runs.choose_seed(10 * seed + static_cast<std::uint64_t>(digit - '0'));
}

void SeedScreen::erase_digit() {
    is_edited_ = true;
    context_.runs.choose_seed(context_.runs.chosen_seed() / 10);
}

}  // namespace toroids
