#include "sim/modes/upgrade_offers.hpp"

#include <algorithm>

#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

PerkRequirement requirement_of(const UpgradeDefs& defs, UpgradeId id) {
    const PerkStats without;
    const PerkStats with = with_upgrades({}, defs, std::span(&id, 1)).perks;
    PerkRequirement last = PerkRequirement::None;
    for (const PerkDef& perk : perk_defs) {
        if (std::visit([&](auto stat) { return with.*stat != without.*stat; }, perk.stat))
            last = std::max(last, perk.requirement);
    }
    return last;
}

// Whether the upgrade could have any effect in this level.
bool is_upgrade_useful(const StepContext& context, UpgradeId id) {
    const Assets& assets = context.content.assets;
    const LevelDef& level = context.content.level;
    const std::vector<ShipTypeId> ship_types = ship_types_in_level(context.content);
    const auto any_ship_type = [&](auto predicate) {
        return std::ranges::any_of(ship_types,
                                   [&](ShipTypeId type) { return predicate(assets.ships[type]); });
    };
    const auto has_relay = [](const SquadDef& def) { return !def.reserves.empty(); };
    const auto has_wingman = [](const PlayerState& player) {
        return player.upgraded_type->perks.wingman > 0;
    };
    switch (requirement_of(assets.upgrades, id)) {
        case PerkRequirement::None: break;
        case PerkRequirement::Enemies: return !ship_types.empty();
        case PerkRequirement::LeadersOrRelays:
            return any_ship_type([](const ShipType& type) { return type.playbook.has_value(); }) ||
                   std::ranges::any_of(level.squads.all(), has_relay);
        case PerkRequirement::NoWingmanYet:
            return !any_ship_type([](const ShipType& type) { return type.hull.wingman; }) &&
                   std::ranges::none_of(context.world.players, has_wingman);
    }
    return true;
}

// Draws a weighted random offer. Families in which the player already has an upgrade are more
// likely, so that a build can develop.
void draw_offer(const StepContext& context, PlayerState& player) {
    const UpgradeDefs& defs = context.content.assets.upgrades;
    std::vector<float> odds;
    for (const UpgradeDef& upgrade : defs.all()) {
        const auto id = static_cast<UpgradeId>(odds.size());
        const bool owns_family = std::ranges::any_of(
            player.upgrades, [&](UpgradeId own) { return defs[own].family == upgrade.family; });
        const float rarity_odds = context.rules().upgrades.odds.at(index_of(upgrade.rarity));
        const bool is_available =
            rarity_odds > 0 && can_take_upgrade(defs, id, *player.upgraded_type, player.upgrades) &&
            is_upgrade_useful(context, id);
        odds.push_back((is_available ? rarity_odds : 0) *
                       (owns_family ? context.rules().upgrades.kinship : 1));
    }
    while (!player.offer.full() && std::ranges::any_of(odds, [](float w) { return w > 0; })) {
        const std::size_t drawn =
            player.offer_random.weighted(odds, [](float weight) { return weight; });
        player.offer.push_back(static_cast<UpgradeId>(drawn));
        odds[drawn] = 0;
    }
}

}  // namespace

void grant_upgrades(const StepContext& context, int count) {
    for (PlayerState& player : context.world.players) player.pending_offers += count;
}

void make_upgrade_offers(const StepContext& context) {
    for (const Ship& ship : context.world.ships) {
        PlayerState* player = context.scoring_player(ship.seat);
        if (player == nullptr || player->pending_offers == 0 || !player->offer.empty()) continue;
        --player->pending_offers;
        draw_offer(context, *player);
        if (!player->offer.empty())
            context.emit(event::UpgradesOffered{ship.identity(), player->offer});
    }
}

void pick_upgrade(const StepContext& context, Ship& ship, std::size_t choice) {
    PlayerState* player = context.scoring_player(ship.seat);
    if (player == nullptr || choice >= player->offer.size()) return;
    fit_upgrade(context, ship, std::exchange(player->offer, {})[choice]);
    // Shield the players while they find their ships again, unless the level has just begun. In
    // co-op, both players have been looking at the upgrade cards.
    for (Ship& other : context.world.ships) {
        if (other.seat && context.world.now > Ticks{ticks_per_second})
            other.add_boost(PickupKind::Shield, context.world.now + context.rules().upgrades.cover);
    }
}

void fit_upgrade(const StepContext& context, Ship& ship, UpgradeId upgrade) {
    const Assets& assets = context.content.assets;
    PlayerState& player = context.world.players[index_of(*ship.seat)];
    const int full_health = type_of(ship, context.content).hull.health;
    player.upgrades.push_back(upgrade);
    player.lives += assets.upgrades[upgrade].lives;
    player.apply_upgrades(assets);
    ship.upgraded_type = player.upgraded_type;

    const ShipType& type = *ship.upgraded_type;
    ship.health =
        std::min(ship.health + std::max(0, type.hull.health - full_health), type.hull.health);
    ship.deflector = type.abilities.deflector;
    context.emit(event::UpgradeFitted{ship.identity(), ship.body.at, upgrade});
    replace_wingman(context, ship);
}

void replace_wingman(const StepContext& context, const Ship& ship) {
    if (type_of(ship, context.content).perks.wingman == 0) return;
    const WaveDef::SpawnGroup group{ShipSpawn{context.content.assets.wingman_ship, ship.team}};
    queue_spawn_groups(context, std::span(&group, 1), context.world.now, 1);
}

}  // namespace toroids
