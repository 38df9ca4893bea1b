// Goal-oriented action planning (GOAP): the cheapest plan for supper depends on the start state.
#include <iostream>
#include <toroids/ai/knowledge/literals.hpp>
#include <toroids/ai/planning/goap.hpp>

#include "harbour.hpp"

using namespace toroids::ai;

void skipper_plans_supper() {
    Schema schema;
    for (const char* name : {"has_fish", "has_coins", "has_coal", "stove_lit", "fed"})
        schema.add_flag(name);
    const auto literals = [&](std::string_view text) {
        Literals all;
        for (const NamedLiteral& literal : parse_literals(text)) add_literal(all, literal, schema);
        return all;
    };
    const std::vector<PlanAction> actions{
        {"sell the fish", literals("has_fish"), literals("has_coins and not has_fish"), 2},
        {"eat at the inn", literals("has_coins"), literals("fed and not has_coins"), 4},
        {"light the stove", literals("has_coal"), literals("stove_lit and not has_coal"), 1},
        {"fry the fish", literals("has_fish and stove_lit"), literals("fed and not has_fish"), 2},
    };

    Planner planner;
    for (const char* start : {"has_fish and has_coal", "has_fish", "has_coal"}) {
        const PlanResult plan = planner.plan(
            {.actions = actions, .start = literals(start).yes, .goal = literals("fed")});
        std::cout << "With " << start << ':';
        for (const ActionKey step : plan.steps)
            std::cout << ' ' << actions[static_cast<std::size_t>(step)].name << '.';
        if (plan.status != PlanStatus::Found) std::cout << " no supper.";
        std::cout << '\n';
    }
}
