// Builds a GOAP domain from names and strings.
//
//     GoapBuilder(schema)
//         .action("load").preconditions("has_ammo").effects("loaded")
//         .action("shoot").preconditions("loaded").effects("thief_down and not loaded").cost(2)
//         .goal("stop thief").wants("thief_down").when("sees_thief and health > 30%")
//         .build();
//
// Preconditions, effects and what a goal wants are literals (knowledge/literals.hpp). A goal's
// `when` is any condition. Every call throws std::invalid_argument on a mistake.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "toroids/ai/planning/agenda.hpp"

namespace toroids::ai {

/// Collects the actions and the goals of a GoapDomain, in any order.
class GoapBuilder {
public:
    /// Takes a copy of `schema`, so add every fact to it first.
    explicit GoapBuilder(Schema schema) : schema_(std::move(schema)) {}

    /// Marks flags as plan-only: "at_door", or "at_door and knocked". See GoapDomain::imagined().
    GoapBuilder& imagined(std::string_view text);

    /// Adds an action, with a cost of 1. No two actions may have the same name.
    GoapBuilder& action(std::string_view name);
    /// Adds to the preconditions of the action that was just added.
    GoapBuilder& preconditions(std::string_view text);
    /// Adds to the effects of the action that was just added.
    GoapBuilder& effects(std::string_view text);
    /// Sets the cost of the action that was just added.
    GoapBuilder& cost(Cost value);

    /// Adds a goal, with a lower priority than those before it. No two goals may have the same
    /// name.
    GoapBuilder& goal(std::string_view name);
    /// Adds to the goal state of the goal that was just added.
    GoapBuilder& wants(std::string_view text);
    /// Adds an activation condition to the goal that was just added.
    GoapBuilder& when(std::string_view text);
    /// Sets Goal::rest on the goal that was just added.
    GoapBuilder& rest(Ticks duration);

    /// Checks and returns the domain.
    GoapDomain build(const GoapSettings& settings = {}) const;

private:
    enum class Part : std::uint8_t { None, Action, Goal };

    PlanAction& latest_action(std::string_view call);
    Goal& latest_goal(std::string_view call);
    GoapBuilder& add_literals(Literals& literals, std::string_view text);
    std::string title() const;

    Schema schema_;
    std::vector<PlanAction> actions_;
    std::vector<Goal> goals_;
    FactSet imagined_;
    Part latest_ = Part::None;
};

}  // namespace toroids::ai
