// Lays out a card for each upgrade on offer.
#include "client/screens/play/upgrade_screen.hpp"

#include "client/screens/play/fitted_upgrades.hpp"
#include "client/screens/play/upgrade_card.hpp"
#include "view/palette.hpp"

namespace toroids {

Menu UpgradeScreen::menu() {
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
    for (std::size_t i = 0; i < player.offer.size(); ++i) {
        add_upgrade_card(menu,
                         {player.offer[i], card_box(i, player.offer.size(), 176, 606),
                          std::to_string(i + 1), [this, i] { pick(static_cast<std::uint8_t>(i)); }},
                         all, player.upgrades);
        menu.items.back().help = context_.window.on_controller
                                     ? "A takes it."
                                     : "Enter takes it. So does a click, or its number.";
        if (context_.window.touch) menu.items.back().help = "Tap a card twice to take it.";
    }
    add_fitted_upgrades(menu, player.upgrades, all, 630);
    return menu;
}

void UpgradeScreen::handle(const UiInput& input) {
    if (input.kind == UiInput::Kind::ToggleAutopilot) {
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
