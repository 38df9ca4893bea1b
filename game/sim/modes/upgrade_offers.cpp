#include "sim/modes/upgrade_offers.hpp"

#include <algorithm>

#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

PerkRequirement requirement_of(const UpgradeDefs& all, UpgradeId id) {
    const PerkStats without;
    const PerkStats with = refitted({}, all, std::span(&id, 1)).perks;
    PerkRequirement last = PerkRequirement::None;
    for (const PerkDef& perk : perk_defs) {
        if (std::visit([&](auto stat) { return with.*stat != without.*stat; }, perk.stat))
            last = std::max(last, perk.requirement);
    }
    return last;
}

// Whether the upgrade could have any effect in this level.
bool is_of_use(const StepContext& stage, UpgradeId id) {
    const Assets& assets = stage.content.assets;
    const LevelDef& level = stage.content.level;
    const std::vector<ShipTypeId> cast = cast_of(stage.content);
    const auto has = [&](auto is_wanted) {
        return std::ranges::any_of(cast,
                                   [&](ShipTypeId type) { return is_wanted(assets.ships[type]); });
    };
    const auto has_relay = [](const SquadDef& plan) { return !plan.reserves.empty(); };
    const auto has_wingman = [](const PlayerState& player) {
        return player.refit && player.refit->perks.wingman > 0;
    };
    switch (requirement_of(assets.upgrades, id)) {
        case PerkRequirement::None: break;
        case PerkRequirement::Enemies: return !cast.empty();
        case PerkRequirement::LeadersOrRelays:
            return has([](const ShipType& type) { return type.playbook.has_value(); }) ||
                   std::ranges::any_of(level.squads.all(), has_relay);
        case PerkRequirement::NoWingmanYet:
            return !has([](const ShipType& type) { return type.hull.wingman; }) &&
                   std::ranges::none_of(stage.world.players, has_wingman);
    }
    return true;
}

// Draws a weighted random offer. Families in which the player already has an upgrade are more
// likely, so that a build can develop.
void draw_offer(const StepContext& stage, PlayerState& player) {
    const UpgradeDefs& all = stage.content.assets.upgrades;
    std::vector<float> odds;
    for (const UpgradeDef& upgrade : all.all()) {
        const auto id = static_cast<UpgradeId>(odds.size());
        const bool has_begun = std::ranges::any_of(
            player.upgrades, [&](UpgradeId own) { return all[own].family == upgrade.family; });
        const bool is_open =
            std::ranges::count(player.upgrades, id) < upgrade.most && is_of_use(stage, id);
        odds.push_back(static_cast<float>(is_open) *
                       (has_begun ? stage.rules().upgrades.kinship : 1));
    }
    while (!player.offer.full() && std::ranges::any_of(odds, [](float w) { return w > 0; })) {
        const std::size_t drawn = player.draft.weighted(odds, [](float weight) { return weight; });
        player.offer.push_back(static_cast<UpgradeId>(drawn));
        odds[drawn] = 0;
    }
}

}  // namespace

void grant_upgrades(const StepContext& stage, int count) {
    for (PlayerState& player : stage.world.players) player.picks_owed += count;
}

void make_offers(const StepContext& stage) {
    for (const Ship& ship : stage.world.ships) {
        PlayerState* player = stage.tally(ship.seat);
        if (player == nullptr || player->picks_owed == 0 || !player->offer.empty()) continue;
        --player->picks_owed;
        draw_offer(stage, *player);
        if (!player->offer.empty())
            stage.report(event::UpgradesOffered{ship.owner(), player->offer});
    }
}

void pick_upgrade(const StepContext& stage, Ship& ship, std::size_t choice) {
    PlayerState* player = stage.tally(ship.seat);
    if (player == nullptr || choice >= player->offer.size()) return;
    fit_upgrade(stage, ship, std::exchange(player->offer, {})[choice]);
    // Shield the players while they find their ships again, unless the level has just begun. In
    // co-op, both players have been looking at the upgrade cards.
    for (Ship& each : stage.world.ships) {
        if (each.seat && stage.world.now > Ticks{ticks_a_second})
            each.boost(PickupKind::Shield, stage.world.now + stage.rules().upgrades.cover);
    }
}

void fit_upgrade(const StepContext& stage, Ship& ship, UpgradeId upgrade) {
    const Assets& assets = stage.content.assets;
    PlayerState& player = stage.world.players[index_of(*ship.seat)];
    const int full_health = type_of(ship, stage.content).hull.health;
    player.upgrades.push_back(upgrade);
    player.lives += assets.upgrades[upgrade].lives;
    ship.refit = player.refit = std::make_shared<const ShipType>(
        refitted(assets.ships[ship.type], assets.upgrades, player.upgrades));

    const ShipType& type = *ship.refit;
    ship.health =
        std::min(ship.health + std::max(0, type.hull.health - full_health), type.hull.health);
    ship.deflector = type.abilities.deflector;
    stage.report(event::UpgradeFitted{ship.owner(), ship.body.at, upgrade});
    replace_wingman(stage, ship);
}

void replace_wingman(const StepContext& stage, const Ship& ship) {
    if (type_of(ship, stage.content).perks.wingman == 0) return;
    const WaveDef::SpawnGroup group{ShipSpawn{stage.content.assets.wingman_ship, ship.team}};
    send_groups(stage, std::span(&group, 1), stage.world.now, 1);
}

}  // namespace toroids
