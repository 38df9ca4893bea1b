// The card that shows one upgrade on offer, in any mode.
#pragma once

#include "client/screens/menu/menu_layout.hpp"

namespace toroids {

struct UpgradeCard {
    UpgradeId upgrade{};
    ai::Box box;
    std::string corner;  ///< Short text for the top left corner, such as the card's key.
    MenuCallback on_choose;
};

Colour rarity_colour(UpgradeRarity rarity);

/// Returns text such as "RARE GUN".
std::string rarity_and_family(const UpgradeDef& upgrade);

/// Says what `upgrade` evolves from or with, for a player who holds `held`. It may be empty.
MenuTextBlock::Paragraph evolution_hint(const UpgradeDefs& all, UpgradeId upgrade,
                                        std::span<const UpgradeId> held);

/// The box of card `index` in a centred row of `count`, from `top` down to `bottom`.
ai::Box card_box(std::size_t index, std::size_t count, float top, float bottom);

/// Adds the card as one item, whose label is the upgrade's title.
void add_upgrade_card(Menu& menu, const UpgradeCard& card, const UpgradeDefs& all,
                      std::span<const UpgradeId> held);

}  // namespace toroids
