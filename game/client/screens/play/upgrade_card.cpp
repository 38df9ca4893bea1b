// Lays out an upgrade's rarity, icon, text and evolutions.
#include "client/screens/play/upgrade_card.hpp"

#include <fmt/ranges.h>

#include "view/palette.hpp"

namespace toroids {

Colour rarity_colour(UpgradeRarity rarity) {
    constexpr std::array colours{rgb(0x9fb0d8), palette::exit, palette::gold, rgb(0xff7ae0)};
    return colours.at(index_of(rarity));
}

std::string rarity_and_family(const UpgradeDef& upgrade) {
    const std::string& rarity = rarity_names.at(index_of(upgrade.rarity));
    const std::string& family = family_names.at(index_of(upgrade.family));
    return to_upper_case(upgrade.rarity == UpgradeRarity::Evolution ? family + ' ' + rarity
                                                                    : rarity + ' ' + family);
}

MenuTextBlock::Paragraph evolution_hint(const UpgradeDefs& all, UpgradeId upgrade,
                                        std::span<const UpgradeId> held) {
    const auto hint = [](std::string text, Colour colour) {
        return MenuTextBlock::Paragraph{std::move(text), {13.5f, colour}, 10};
    };
    const Colour bright = rarity_colour(UpgradeRarity::Evolution);
    if (const auto& parents = all[upgrade].parents; parents.size() == 2)
        return hint(fmt::format("From {} and {}", all[parents[0]].title, all[parents[1]].title),
                    bright);
    const auto is_held = [&](const UpgradeDef& other) {
        return std::ranges::any_of(held, [&](UpgradeId own) { return &all[own] == &other; });
    };
    std::vector<std::string> partners;
    for (const UpgradeDef& evolution : all.all()) {
        if (std::ranges::count(evolution.parents, upgrade) == 0 || is_held(evolution)) continue;
        const UpgradeId partner = evolution.parents[evolution.parents[0] == upgrade ? 1 : 0];
        if (is_held(all[partner]))
            return hint(
                fmt::format("Evolves with your {} into {}", all[partner].title, evolution.title),
                bright);
        partners.push_back(all[partner].title);
    }
    if (partners.empty()) return {};
    return hint(fmt::format("Evolves with {}", fmt::join(partners, " or ")), palette::dim_text);
}

ai::Box card_box(std::size_t index, std::size_t count, float top, float bottom) {
    constexpr float gap = 24;
    const float pitch = std::min(404.0f, (min_ui_size.x - gap) / static_cast<float>(count));
    const float left = menu_centre_x + gap / 2 +
                       pitch * (static_cast<float>(index) - static_cast<float>(count) / 2);
    return {{left, top}, {left + pitch - gap, bottom}};
}

void add_upgrade_card(Menu& menu, const UpgradeCard& card, const UpgradeDefs& all,
                      std::span<const UpgradeId> held) {
    const UpgradeDef& upgrade = all[card.upgrade];
    const auto [low, high] = card.box;
    const float middle = (low.x + high.x) / 2;
    const Colour rarity = rarity_colour(upgrade.rarity);
    menu.items.push_back({.style = MenuItem::MenuItemStyle::Frame,
                          .box = card.box,
                          .label = upgrade.title,
                          .on_choose = card.on_choose,
                          .colour = upgrade.icon.colour});
    menu.rectangles.push_back({{low + Vec2{12, 46}, {high.x - 12, low.y + 48}}, rarity, 0.55f});
    menu.texts.push_back({low + Vec2{20, 18}, card.corner, {15, palette::dim_text}});
    menu.texts.push_back(
        {{high.x - 20, low.y + 19}, rarity_and_family(upgrade), {13.5f, rarity, TextAlign::Right}});
    menu.icons.push_back({upgrade.icon, {middle, low.y + 120}, 3.6f});
    if (const auto count = std::ranges::count(held, card.upgrade); count > 0)
        menu.texts.push_back({{high.x - 20, low.y + 62},
                              fmt::format("HELD {}", count),
                              {13.5f, palette::dim_text, TextAlign::Right}});
    MenuTextBlock::Paragraph hint = evolution_hint(all, card.upgrade, held);
    hint.style.align = TextAlign::Centre;
    menu.blocks.push_back({{low + Vec2{16, 196}, high - Vec2{16, 18}},
                           {{upgrade.title, {22, palette::white, TextAlign::Centre}},
                            {upgrade.text, {15.5f, palette::text, TextAlign::Centre}, 10},
                            hint}});
}

}  // namespace toroids
