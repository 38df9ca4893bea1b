#include "toroids/ai/planning/agenda.hpp"

#include <utility>

#include "part_checker.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids::ai {
namespace {

void check_goap_settings(const DefinitionCheck& check, const GoapSettings& settings) {
    check.not_negative(settings.period, "period");
    check.not_negative(settings.retry, "retry");
    check.not_negative(settings.ban_duration, "ban_duration");
    check.not_negative(settings.penalty.duration, "penalty.duration");
    check.not_negative(settings.penalty.max_duration, "penalty.max_duration");
    check.require(settings.penalty.interval > Ticks{}, "penalty.interval must be positive");
    check.not_negative(settings.penalty.cost, "penalty.cost");
    check.require(settings.max_bans != 0U, "max_bans must be positive");
    check.require(settings.stall_timeout > Ticks{}, "stall_timeout must be positive");
    check.require(settings.budget > 0, "budget must be positive");
}

}  // namespace

GoapDomain::GoapDomain(Schema schema, std::vector<PlanAction> actions, std::vector<Goal> goals,
                       FactSet imagined, const GoapSettings& settings)
    : schema_(std::move(schema)),
      actions_(std::move(actions)),
      goals_(std::move(goals)),
      imagined_(imagined),
      settings_(settings) {
    PartChecker checker(schema_);
    check_goap_settings(checker.begin("GOAP domain"), settings);
    checker.check_literals("imagined", {imagined});

    Literals achievable;
    for (std::size_t i = 0; i < actions_.size(); ++i) {
        const PlanAction& each = actions_[i];
        const DefinitionCheck check = checker.begin(part_title("action", each.name, i));
        checker.check_literals("preconditions", each.preconditions);
        checker.check_literals("effects", each.effects);
        check.require(each.cost >= 0, "its cost is negative or NaN");
        achievable = achievable | each.effects;
    }
    for (std::size_t i = 0; i < goals_.size(); ++i) {
        const Goal& each = goals_[i];
        const DefinitionCheck check = checker.begin(part_title("goal", each.name, i));
        check.require(each.wants.any(), "it wants nothing");
        checker.check_literals("wants", each.wants);
        checker.check_condition(each.when);
        check.not_negative(each.rest, "rest");
        // A sensed fact may change by itself, so it is enough for actions to give part of the goal.
        // A plan-only fact becomes true in no other way.
        Literals lacking = each.wants.without(achievable);
        if (lacking != each.wants) lacking = {lacking.yes & imagined};
        check.require(!lacking.any(), "no action has the effect " + describe(lacking, schema_));
    }
}

}  // namespace toroids::ai
