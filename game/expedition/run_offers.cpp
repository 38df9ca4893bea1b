#include "expedition/run_offers.hpp"

#include <algorithm>

namespace toroids {
namespace {

// Returns the relative odds of each upgrade. One of the wrong kind keeps a trace of its odds, so
// that it fills an offer that would otherwise be short. One that is being rerolled keeps less
// still.
std::vector<float> offer_odds(const ExpeditionDef& def, const Run& run) {
    constexpr float trace = 1e-5f;
    const UpgradeDefs& defs = def.assets.upgrades;
    const std::vector<UpgradeId> held = upgrades_of(def, run.seats[run.active_seat]);
    const ShipType ship = ship_of(def, run, run.active_seat);
    const OfferKind& kind = run.offer_kind;
    std::vector<float> odds;
    for (const UpgradeDef& upgrade : defs.all()) {
        const auto id = static_cast<UpgradeId>(odds.size());
        float& weight =
            odds.emplace_back(def.regions[run.region].odds.at(index_of(upgrade.rarity)));
        const auto unlock = def.unlock_of(id);
        if (!can_take_upgrade(defs, id, ship, held) ||
            (unlock && std::ranges::count(run.setup.locks, def.unlocks.name(*unlock)) > 0))
            weight = 0;
        const bool is_of_kind = upgrade.rarity == UpgradeRarity::Evolution ||
                                (kind.family.value_or(upgrade.family) == upgrade.family &&
                                 (!kind.is_rare || upgrade.rarity == UpgradeRarity::Rare));
        if (!is_of_kind) weight *= trace;
        if (std::ranges::count(run.offer, defs.name(id)) > 0) weight *= trace * trace;
        if (std::ranges::any_of(held,
                                [&](UpgradeId own) { return defs[own].family == upgrade.family; }))
            weight *= def.economy.kinship;
        if (!evolutions_completed_by(defs, id, held).empty()) weight *= def.economy.partner_odds;
    }
    return odds;
}

}  // namespace

std::vector<UpgradeId> evolutions_completed_by(const UpgradeDefs& defs, UpgradeId upgrade,
                                               std::span<const UpgradeId> held) {
    const auto is_held = [&](UpgradeId id) { return std::ranges::count(held, id) > 0; };
    std::vector<UpgradeId> evolutions;
    for (std::size_t i = 0; i < defs.all().size() && !is_held(upgrade); ++i) {
        const auto& parents = defs.all()[i].parents;
        if (std::ranges::count(parents, upgrade) > 0 && std::ranges::any_of(parents, is_held))
            evolutions.push_back(static_cast<UpgradeId>(i));
    }
    return evolutions;
}

void draw_run_offer(const ExpeditionDef& def, Run& run, int count) {
    const UpgradeDefs& defs = def.assets.upgrades;
    std::vector<float> odds = offer_odds(def, run);
    std::vector<float> evolution_odds(odds.size());
    for (std::size_t i = 0; i < odds.size(); ++i) {
        if (defs.all()[i].rarity == UpgradeRarity::Evolution) std::swap(odds[i], evolution_odds[i]);
    }
    Random random{run.random_state};
    run.offer.clear();
    const auto draw_from = [&](std::vector<float>& weights) {
        if (std::ranges::none_of(weights, [](float weight) { return weight > 0; })) return false;
        const std::size_t drawn = random.weighted(weights, [](float weight) { return weight; });
        run.offer.push_back(defs.name(static_cast<UpgradeId>(drawn)));
        weights[drawn] = 0;
        return true;
    };
    draw_from(evolution_odds);
    for (bool has_more = true; has_more && std::ssize(run.offer) < count;)
        has_more = draw_from(odds);
    run.random_state = random.state;
}

}  // namespace toroids
