// Lays out a depot's stock and services, and the upgrades that one player can sell there.
#include "client/render/hud/hud.hpp"
#include "client/screens/expedition/run_menus.hpp"
#include "client/screens/expedition/run_status.hpp"
#include "client/screens/play/upgrade_card.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

using run_choice::Action;

// Returns `offer`, with the reason if the price is too high.
std::string with_shortfall(const RunView& view, const RunChoice& choice, const std::string& offer) {
    const int shortfall = price_of(view.def, view.run, choice) - view.run.credits;
    return shortfall > 0 ? fmt::format("{} You need {} more.", offer, shortfall) : offer;
}

void add_depot_stock(Menu& menu, const RunView& view, std::span<const UpgradeId> held) {
    const UpgradeDefs& all = view.def.assets.upgrades;
    const std::vector<std::string>& stock = view.run.offer;
    if (stock.empty())
        menu.texts.push_back(
            {{menu_centre_x, 340}, "Sold out.", {19, palette::dim_text, TextAlign::Centre}});
    for (std::size_t i = 0; i < stock.size(); ++i) {
        const run_choice::TakeUpgrade purchase{*all.find(stock[i])};
        const int price = price_of(view.def, view.run, purchase);
        const ai::Box box = card_box(i, stock.size(), 140, 584);
        add_upgrade_card(menu, {purchase.upgrade, box}, all, held);
        view.bind_last_item(menu, purchase);
        menu.items.back().help = with_shortfall(
            view, purchase,
            fmt::format("Buy {} for {} credits.", all[purchase.upgrade].title, price));
        menu.texts.push_back({box.low + Vec2{18, 16},
                              std::to_string(price),
                              {19, view.is_open(purchase) ? palette::gold : palette::danger}});
        if (!view.names_keys) continue;
        menu.texts.push_back(
            {box.low + Vec2{18, 62}, fmt::format("KEY {}", i + 1), {13.5f, palette::dim_text}});
    }
}

void add_depot_services(Menu& menu, const RunView& view) {
    const Run& run = view.run;
    const auto price = [&](Action action) { return price_of(view.def, run, action); };
    float left = 24;
    const auto add = [&](Action action, float width, std::string label, const std::string& help) {
        menu.items.push_back({.style = MenuItem::MenuItemStyle::Button,
                              .box = box_at({left, 598}, {width, 48}),
                              .label = std::move(label),
                              .help = with_shortfall(view, action, help),
                              .is_previewed = action != Action::Leave});
        view.bind_last_item(menu, action);
        left += width + 13;
    };
    add(Action::Mend, 200, fmt::format("MEND: {}", price(Action::Mend)),
        run.seats[run.active_seat].damage > 0
            ? fmt::format("Mend one hit to your hull for {} credits.", price(Action::Mend))
            : "Your hull is whole.");
    add(Action::BuyLife, 200, fmt::format("SHIP: {}", price(Action::BuyLife)),
        fmt::format("Buy a spare ship for {} credits.", price(Action::BuyLife)));
    add(Action::BuyReroll, 250, fmt::format("+1 REROLL: {}", price(Action::BuyReroll)),
        fmt::format("Buy a reroll for {} credits.", price(Action::BuyReroll)));
    add(Action::Reroll, 340, "NEW STOCK: 1 REROLL",
        run.rerolls > 0 ? "Spend a reroll on new stock."
                        : "New stock costs a reroll, and you have none.");
    add(Action::Leave, 190, "LEAVE",
        run.active_seat + 1 < run.seats.size() ? "Let the next player trade."
                                               : "Go back to the map.");
}

// An upgrade that cannot be sold is a part of an evolution that is held, or has given a ship.
std::string why_unsellable(const UpgradeDefs& all, UpgradeId upgrade,
                           std::span<const UpgradeId> held) {
    const auto evolution = std::ranges::find_if(
        held, [&](UpgradeId own) { return std::ranges::count(all[own].parents, upgrade) > 0; });
    return fmt::format("{} cannot be sold: {}.", all[upgrade].title,
                       evolution != held.end() ? "it is a part of your " + all[*evolution].title
                                               : "it has already given you a ship");
}

void add_depot_sales(Menu& menu, const RunView& view, std::span<const UpgradeId> held) {
    const std::vector<UpgradeStack> stacks = stack_upgrades(held);
    if (stacks.empty()) return;
    menu.texts.push_back({{26, 680}, "SELL", {15, palette::dim_text}});
    const float pitch = std::min(56.0f, 1156 / static_cast<float>(stacks.size()));
    for (std::size_t i = 0; i < stacks.size(); ++i) {
        const run_choice::SellUpgrade sale{stacks[i].upgrade};
        const UpgradeDef& upgrade = view.def.assets.upgrades[sale.upgrade];
        const ai::Box box =
            grid_cell(box_at({104, 662}, {pitch - 4, 50}), {4, 0}, stacks.size(), i);
        const std::string terms =
            view.is_open(sale) ? fmt::format("Sell {} for {} credits.", upgrade.title,
                                             -price_of(view.def, view.run, sale))
                               : why_unsellable(view.def.assets.upgrades, sale.upgrade, held);
        menu.items.push_back({.style = MenuItem::MenuItemStyle::Frame,
                              .box = box,
                              .label = "SELL " + upgrade.title,
                              .help = terms + ' ' + upgrade.text,
                              .colour = upgrade.icon.colour});
        view.bind_last_item(menu, sale);
        menu.icons.push_back({upgrade.icon, lerp(box.low, box.high, 0.5f), pitch / 46});
        if (!view.is_open(sale)) menu.icons.back().icon.colour = palette::dim_text * 0.4f;
    }
}

}  // namespace

Menu depot_menu(const RunView& view) {
    const std::vector<UpgradeId> held = upgrades_of(view.def, view.run.seats[view.run.active_seat]);
    Menu menu;
    add_status_bar(menu, view.def, view.run, view.labels);
    add_turn_title(menu, view.run, "DEPOT", sector_colour(SectorKind::Depot));
    add_depot_stock(menu, view, held);
    add_depot_services(menu, view);
    add_depot_sales(menu, view, held);
    return menu;
}

}  // namespace toroids
