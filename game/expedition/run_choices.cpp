#include "expedition/run_choices.hpp"

#include <algorithm>

#include "expedition/run_offers.hpp"

namespace toroids {
namespace {

using run_choice::Action;

// An upgrade cannot be parted with if it gave lives, or if an evolution that is held came from it.
bool can_part_with(const UpgradeDefs& defs, UpgradeId upgrade, std::span<const UpgradeId> held) {
    return defs[upgrade].lives == 0 && std::ranges::none_of(held, [&](UpgradeId own) {
               return std::ranges::count(defs[own].parents, upgrade) > 0;
           });
}

void remove_upgrade(const ExpeditionDef& def, SeatBuild& build, UpgradeId upgrade) {
    const auto latest = std::ranges::find_if(
        build.upgrades.rbegin(), build.upgrades.rend(),
        [&](const std::string& name) { return def.assets.upgrades.find(name) == upgrade; });
    build.upgrades.erase(std::next(latest).base());
}

bool can_afford(const ExpeditionDef& def, const Run& run, const RunEffects& effects) {
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat) {
        const SeatBuild& build = run.seats[seat];
        if (build.lives + effects.lives < 1 ||
            build.damage + effects.damage >= ship_of(def, run, seat).hull.health ||
            (effects.loses_upgrade && !upgrade_at_stake(def, build)))
            return false;
    }
    return run.credits + effects.credits >= 0 && run.rerolls + effects.rerolls >= 0;
}

void leave_sector(const ExpeditionDef& def, Run& run) {
    run.offer.clear();
    run.active_seat = 0;
    run.phase = RunPhase::Map;
    if (run.route.size() <= def.regions[run.region].columns.size()) return;
    if (run.region + 1 == def.regions.size()) {
        run.phase = RunPhase::Won;
        return;
    }
    ++run.region;
    run.route.clear();
}

void redraw_offer(const ExpeditionDef& def, Run& run) {
    draw_run_offer(def, run,
                   run.phase == RunPhase::Depot ? def.economy.depot_stock : def.economy.offer_size);
}

void begin_turn(const ExpeditionDef& def, Run& run, std::size_t seat) {
    if (seat == run.seats.size()) {
        if (run.phase == RunPhase::Depot) ++run.sectors_cleared;
        leave_sector(def, run);
        return;
    }
    run.active_seat = seat;
    run.offer.clear();
    redraw_offer(def, run);
}

void add_depot_choices(const ExpeditionDef& def, const Run& run, std::vector<RunChoice>& choices) {
    const SeatBuild& build = run.seats[run.active_seat];
    if (build.damage > 0) choices.emplace_back(Action::Mend);
    if (build.lives < max_lives) choices.emplace_back(Action::BuyLife);
    choices.emplace_back(Action::BuyReroll);
    const std::vector<UpgradeId> held = upgrades_of(def, build);
    for (const UpgradeId upgrade : held) {
        const RunChoice sale = run_choice::SellUpgrade{upgrade};
        if (can_part_with(def.assets.upgrades, upgrade, held) &&
            std::ranges::count(choices, sale) == 0)
            choices.push_back(sale);
    }
    choices.emplace_back(Action::Leave);
}

void add_offer_choices(const ExpeditionDef& def, const Run& run, std::vector<RunChoice>& choices) {
    const ShipType ship = ship_of(def, run, run.active_seat);
    const std::vector<UpgradeId> held = upgrades_of(def, run.seats[run.active_seat]);
    for (const std::string& name : run.offer) {
        // The sale of an upgrade can put one that is in stock out of reach.
        const UpgradeId upgrade = *def.assets.upgrades.find(name);
        if (can_take_upgrade(def.assets.upgrades, upgrade, ship, held))
            choices.emplace_back(run_choice::TakeUpgrade{upgrade});
    }
    if (run.rerolls > 0) choices.emplace_back(Action::Reroll);
}

struct ChoiceApplier {
    const ExpeditionDef& def;
    Run& run;
    std::optional<RunEffects>& event_outcome;

    SeatBuild& build() const { return run.seats[run.active_seat]; }

    void operator()(run_choice::GoTo choice) const {
        run.route.push_back(choice.row);
        const SectorKind kind = current_sector(def, run).kind;
        run.phase = kind == SectorKind::RunEvent ? RunPhase::RunEvent : RunPhase::Fight;
        if (kind != SectorKind::Depot) return;
        run.phase = RunPhase::Depot;
        run.offer_kind = {};
        begin_turn(def, run, 0);
    }

    void operator()(run_choice::TakeUpgrade choice) const {
        const std::string& name = def.assets.upgrades.name(choice.upgrade);
        build().upgrades.push_back(name);
        build().lives += def.assets.upgrades[choice.upgrade].lives;
        clamp_build(def, run, run.active_seat);
        std::erase_if(run.offer, [&](const std::string& offered) {
            return def.assets.upgrades.find(offered) == choice.upgrade;
        });
        if (run.phase == RunPhase::Reward) begin_turn(def, run, run.active_seat + 1);
    }

    void operator()(run_choice::SellUpgrade choice) const {
        remove_upgrade(def, build(), choice.upgrade);
        clamp_build(def, run, run.active_seat);
    }

    void operator()(run_choice::EventOption choice) const {
        const EventOptionDef& option =
            def.events[*current_sector(def, run).event].options[choice.index];
        Random random{run.random_state};
        event_outcome = random.chance(option.chance) ? option.effects : option.failure;
        run.random_state = random.state;
        ++run.sectors_cleared;
        grant_reward(def, run, *event_outcome);
    }

    void operator()(Action action) const {
        switch (action) {
            case Action::Reroll:
                --run.rerolls;
                redraw_offer(def, run);
                break;
            case Action::Mend: --build().damage; break;
            case Action::BuyLife: ++build().lives; break;
            case Action::BuyReroll: ++run.rerolls; break;
            case Action::Skip:
            case Action::Leave: begin_turn(def, run, run.active_seat + 1); break;
        }
    }
};

int price_of_action(const EconomyDef& economy, Action action) {
    switch (action) {
        case Action::Skip: return -economy.skip_credits;
        case Action::Mend: return economy.mend_price;
        case Action::BuyLife: return economy.life_price;
        case Action::BuyReroll: return economy.reroll_price;
        case Action::Reroll:
        case Action::Leave: break;
    }
    return 0;
}

}  // namespace

std::vector<RunChoice> choices_of(const ExpeditionDef& def, const Run& run) {
    std::vector<RunChoice> choices;
    if (run.phase == RunPhase::Map) {
        const RegionMap map = map_of(def, run);
        for (std::size_t row = 0; row < map[run.route.size()].size(); ++row) {
            if (run.route.empty() ||
                std::ranges::count(map[run.route.size() - 1][run.route.back()].next_rows, row) > 0)
                choices.emplace_back(run_choice::GoTo{row});
        }
    } else if (run.phase == RunPhase::RunEvent) {
        const auto& options = def.events[*current_sector(def, run).event].options;
        for (std::size_t i = 0; i < options.size(); ++i) {
            if (can_afford(def, run, options[i].effects) &&
                can_afford(def, run, options[i].failure))
                choices.emplace_back(run_choice::EventOption{i});
        }
    } else if (run.phase == RunPhase::Reward) {
        add_offer_choices(def, run, choices);
        choices.emplace_back(Action::Skip);
    } else if (run.phase == RunPhase::Depot) {
        add_offer_choices(def, run, choices);
        add_depot_choices(def, run, choices);
    }
    std::erase_if(choices, [&](const RunChoice& choice) {
        return price_of(def, run, choice) > std::max(0, run.credits);
    });
    return choices;
}

int price_of(const ExpeditionDef& def, const Run& run, const RunChoice& choice) {
    const auto list_price = [&](UpgradeId upgrade) {
        return def.economy.upgrade_prices.at(index_of(def.assets.upgrades[upgrade].rarity));
    };
    // An upgrade that gives lives is never a cheaper way to buy them.
    const auto depot_price = [&](UpgradeId upgrade) {
        return std::max(list_price(upgrade),
                        def.assets.upgrades[upgrade].lives * def.economy.life_price);
    };
    return std::visit(
        Overloaded{[&](run_choice::TakeUpgrade take) {
                       return run.phase == RunPhase::Depot ? depot_price(take.upgrade) : 0;
                   },
                   [&](run_choice::SellUpgrade sale) {
                       return -static_cast<int>(def.economy.resale *
                                                static_cast<float>(list_price(sale.upgrade)));
                   },
                   [&](Action action) { return price_of_action(def.economy, action); },
                   IgnoreAs<int, run_choice::GoTo, run_choice::EventOption>{}},
        choice);
}

std::optional<RunEffects> apply_choice(const ExpeditionDef& def, Run& run,
                                       const RunChoice& choice) {
    run.credits -= price_of(def, run, choice);
    std::optional<RunEffects> event_outcome;
    std::visit(ChoiceApplier{def, run, event_outcome}, choice);
    return event_outcome;
}

void grant_reward(const ExpeditionDef& def, Run& run, const RunEffects& effects) {
    run.credits = std::max(0, run.credits + effects.credits);
    run.rerolls = std::max(0, run.rerolls + effects.rerolls);
    run.alert_fights += effects.alert_fights;
    if (effects.unwatched_fights > 0)
        run.commander = {.unwatched_fights =
                             run.commander.unwatched_fights + effects.unwatched_fights};
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat) {
        SeatBuild& build = run.seats[seat];
        if (const auto lost = effects.loses_upgrade ? upgrade_at_stake(def, build) : std::nullopt)
            remove_upgrade(def, build, *lost);
        build.lives += effects.lives;
        build.damage += effects.damage;
        clamp_build(def, run, seat);
    }
    if (!effects.offer) {
        leave_sector(def, run);
        return;
    }
    run.phase = RunPhase::Reward;
    run.offer_kind = *effects.offer;
    begin_turn(def, run, 0);
}

std::optional<UpgradeId> upgrade_at_stake(const ExpeditionDef& def, const SeatBuild& build) {
    const std::vector<UpgradeId> held = upgrades_of(def, build);
    const auto latest = std::ranges::find_if(held.rbegin(), held.rend(), [&](UpgradeId upgrade) {
        return can_part_with(def.assets.upgrades, upgrade, held);
    });
    return latest != held.rend() ? std::optional(*latest) : std::nullopt;
}

}  // namespace toroids
