// Lays out the upgrades that a reward offers to one player.
#include "client/screens/expedition/run_menus.hpp"
#include "client/screens/expedition/run_status.hpp"
#include "client/screens/play/fitted_upgrades.hpp"
#include "client/screens/play/upgrade_card.hpp"
#include "view/palette.hpp"

namespace toroids {

Menu reward_menu(const RunView& view) {
    using run_choice::Action;
    const Run& run = view.run;
    const UpgradeDefs& all = view.def.assets.upgrades;
    const std::vector<UpgradeId> held = upgrades_of(view.def, run.seats[run.active_seat]);
    Menu menu{.initial_selection = run.offer.size() / 2};
    add_status_bar(menu, view.def, run, view.labels);
    add_turn_title(menu, run, "CHOOSE ONE", palette::text);
    for (std::size_t i = 0; i < run.offer.size(); ++i) {
        const UpgradeId upgrade = *all.find(run.offer[i]);
        add_upgrade_card(menu,
                         {upgrade, card_box(i, run.offer.size(), 146, 606), std::to_string(i + 1)},
                         all, held);
        view.bind_last_item(menu, run_choice::TakeUpgrade{upgrade});
    }
    const auto add_button = [&](std::size_t index, std::string label) {
        menu.items.push_back({MenuItem::MenuItemStyle::Button, card_box(index, 3, 626, 676),
                              std::move(label), view.show_build});
    };
    add_button(0, fmt::format("REROLL ({} LEFT)", run.rerolls));
    view.bind_last_item(menu, Action::Reroll);
    add_button(1, "BUILD");
    add_button(2, fmt::format("SKIP FOR {} CREDITS", -price_of(view.def, run, Action::Skip)));
    view.bind_last_item(menu, Action::Skip);
    add_fitted_upgrades(menu, held, all, 700);
    return menu;
}

}  // namespace toroids
