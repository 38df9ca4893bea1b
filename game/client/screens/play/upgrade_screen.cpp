// Lays out a card for each upgrade on offer.
#include "client/screens/play/upgrade_screen.hpp"

#include "client/screens/play/fitted_upgrades.hpp"
#include "view/palette.hpp"

namespace toroids {

Menu UpgradeScreen::menu() {
    constexpr Vec2 size{380, 420};
    constexpr float pitch = 404;
    const Match& match = session().match();
    const UpgradeDefs& all = match.content->assets.upgrades;
    const PlayerState& player = match.world.players.at(seat_);
    Menu menu{.heading = match.world.players.size() > 1
                             ? fmt::format("PLAYER {}: CHOOSE ONE", seat_ + 1)
                             : "CHOOSE ONE",
              .initial_selection = player.offer.size() / 2};
    // At the start of a level, the player has not yet seen the level's name or hint.
    if (match.world.now < Ticks{ticks_per_second})
        menu.texts.push_back({{menu_centre_x, 112},
                              match.content->level.name + ": " + match.content->level.hint,
                              {15, palette::text, TextAlign::Centre},
                              1200,
                              2});
    float x = menu_centre_x - pitch * (static_cast<float>(player.offer.size()) - 1) / 2;
    for (const UpgradeId id : player.offer) {
        const UpgradeDef& upgrade = all[id];
        const Colour colour = upgrade.icon.colour;
        const bool is_fitted = std::ranges::count(player.upgrades, id) > 0;
        const auto index = static_cast<std::uint8_t>(menu.items.size());
        menu.items.push_back({.style = MenuItem::MenuItemStyle::Frame,
                              .box = box_at({x - size.x / 2, 176}, size),
                              .label = upgrade.title,
                              .on_choose = [this, index] { pick(index); },
                              .help = context_.window.on_controller
                                          ? "A takes it."
                                          : "Enter takes it. So does a click, or its number.",
                              .colour = colour});
        menu.icons.push_back({upgrade.icon, {x, 290}, 4});
        menu.texts.push_back(
            {{x - size.x / 2 + 20, 196}, std::to_string(index + 1), {15, palette::dim_text}});
        menu.texts.push_back({{x + size.x / 2 - 20, 196},
                              to_upper_case(family_names.at(index_of(upgrade.family))) +
                                  (is_fitted ? ", AGAIN" : ""),
                              {13.5f, colour, TextAlign::Right}});
        menu.texts.push_back(
            {{x, 378}, upgrade.title, {24, palette::white, TextAlign::Centre}, size.x - 20});
        menu.texts.push_back(
            {{x, 434}, upgrade.text, {16, palette::text, TextAlign::Centre}, size.x - 40, 6});
        x += pitch;
    }
    add_fitted_upgrades(menu, player, all, 630);
    return menu;
}

void UpgradeScreen::handle(const UiInput& input) {
    if (input.kind == UiInput::Kind::Autopilot) {
        play_.toggle_autopilot(input);
    } else if (input.kind == UiInput::Kind::Character && input.character >= '1' &&
               input.character <= '9') {
        const auto index = static_cast<std::uint8_t>(input.character - '1');
        if (index < menu().items.size()) choose([&] { pick(index); });
    } else {
        InterruptingMenuScreen::handle(input);
    }
}

void UpgradeScreen::navigate(const UiInput& input) {
    if (!input.seat || input.seat == seat_) InterruptingMenuScreen::navigate(input);
}

void UpgradeScreen::pick(std::uint8_t index) {
    context_.picks.at(seat_) = index;
    close();
}

}  // namespace toroids
