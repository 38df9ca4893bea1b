#include "expedition/run_autopilot.hpp"

#include <algorithm>

#include "brains/upgrade_choice.hpp"
#include "expedition/run_offers.hpp"

namespace toroids {
namespace {

// Utilities are in units of one ordinary upgrade.
constexpr float credit_utility = 0.008f;
constexpr float reroll_utility = 0.15f;
constexpr float hit_utility = 0.35f;
constexpr float alert_fight_utility = -0.35f;
constexpr float unwatched_fight_utility = 0.2f;
constexpr float rare_offer_utility = 1.4f;
// An offer whose best upgrade scores less than this is rerolled.
constexpr float reroll_threshold = 1.1f;

struct ChoiceScorer {
    const ExpeditionDef& def;
    const Run& run;

    const SeatBuild& build() const { return run.seats[run.active_seat]; }
    // A ship is worth more when there are fewer.
    float life_utility() const { return 1 + 3 / static_cast<float>(build().lives); }
    float bias(std::uint64_t key) const {
        return Random{run.setup.seed ^ Random{key}.next()}.between(0.7f, 1.3f);
    }

    float utility_of(const RunEffects& effects) const {
        const float offer = effects.offer && effects.offer->is_rare ? rare_offer_utility : 1;
        return (effects.offer ? offer : 0) - (effects.loses_upgrade ? 1.0f : 0) +
               credit_utility * static_cast<float>(effects.credits) +
               reroll_utility * static_cast<float>(effects.rerolls) +
               life_utility() * static_cast<float>(effects.lives) -
               hit_utility * static_cast<float>(std::max(effects.damage, -build().damage)) +
               alert_fight_utility * static_cast<float>(effects.alert_fights) +
               unwatched_fight_utility * static_cast<float>(effects.unwatched_fights);
    }

    float operator()(run_choice::GoTo choice) const {
        constexpr float battle_risk = 0.15f;  // In ships.
        constexpr float elite_risk = 0.4f;
        constexpr float event_utility = 0.8f;
        const SectorPlan sector = map_of(def, run)[run.route.size()][choice.row];
        float utility = event_utility;
        if (sector.kind == SectorKind::Depot)
            utility = credit_utility * static_cast<float>(run.credits) +
                      hit_utility * static_cast<float>(build().damage);
        if (is_fight(sector.kind))
            utility =
                utility_of(sector.reward) -
                life_utility() * (sector.kind == SectorKind::Elite ? elite_risk : battle_risk);
        return utility * bias(sector.seed);
    }

    float operator()(run_choice::TakeUpgrade choice) const {
        constexpr float evolution_step_utility = 0.5f;
        const UpgradeDefs& defs = def.assets.upgrades;
        const PlayerState player{.upgrades = upgrades_of(def, build())};
        const bool leads_to_evolution =
            !evolutions_completed_by(defs, choice.upgrade, player.upgrades).empty();
        return std::max(
            upgrade_utility(choice.upgrade, player, defs) * bias(index_of(choice.upgrade)) +
                (leads_to_evolution ? evolution_step_utility : 0),
            life_utility() * static_cast<float>(defs[choice.upgrade].lives));
    }

    float operator()(run_choice::SellUpgrade /*choice*/) const { return -INFINITY; }

    float operator()(run_choice::EventOption choice) const {
        const EventOptionDef& option =
            def.events[*current_sector(def, run).event].options[choice.index];
        return std::lerp(utility_of(option.failure), utility_of(option.effects), option.chance);
    }

    float operator()(run_choice::Action action) const {
        using enum run_choice::Action;
        switch (action) {
            case Reroll: return run.phase == RunPhase::Reward ? reroll_threshold : -INFINITY;
            case Mend: return hit_utility;
            case BuyLife: return life_utility();
            case BuyReroll: return -INFINITY;
            case Skip:
            case Leave: break;
        }
        return 0;
    }
};

}  // namespace

RunChoice autopilot_choice(const ExpeditionDef& def, const Run& run) {
    return std::ranges::max(choices_of(def, run), {}, [&](const RunChoice& choice) {
        return std::visit(ChoiceScorer{def, run}, choice) -
               credit_utility * static_cast<float>(price_of(def, run, choice));
    });
}

}  // namespace toroids
