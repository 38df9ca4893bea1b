// The GOAP section of the Why tab: a ship's goal and plan, and why the alternatives were rejected.
#include <fmt/format.h>

#include "brains/explain/trace_text.hpp"
#include "client/lab/panels.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids::lab {
namespace {

std::string name_of_target(const Match& match, const Target& target) {
    const World& world = match.world;
    const auto place = [&](Point at) {
        const Vec2 where = world.level_coordinates(at);
        return fmt::format("{:.0f}, {:.0f}", where.x, where.y);
    };
    const auto rock = [&](RockId id) {
        const Rock* found = find_by_id(world.rocks, id);
        return found ? "rock at " + place(found->body.at) : "a rock that is gone";
    };
    const auto ship = [&](ShipId id) {
        const Ship* found = find_by_id(world.ships, id);
        return found ? name_of(match, found->identity()) : "a ship that is gone";
    };
    const auto pickup = [&](PickupId id) {
        const Pickup* found = find_by_id(world.pickups, id);
        return found ? pickup_names.at(index_of(found->item)) : "a pickup that is gone";
    };
    return std::visit(
        Overloaded{place, rock, ship, pickup, [](std::monostate) { return std::string(); }},
        target);
}

void action_tooltip(const GoapDef& goap, const ai::PlanAction& action) {
    if (!ImGui::IsItemHovered()) return;
    const ai::Schema& schema = goap.planning_facts.schema;
    show_tooltip(
        fmt::format("needs: {}\ngives: {}",
                    action.preconditions.any() ? describe(action.preconditions, schema) : "nothing",
                    describe(action.effects, schema)));
}

void show_steps(const LabPanelContext& panel, const GoapDef& goap, const GoapState& goap_state) {
    const ai::PlanRun& run = goap_state.run;
    table("steps", {0.48f, 0.12f, 0.4f}, [&] {
        for (std::size_t i = 0; i < run.steps.size(); ++i) {
            Colour colour = i < run.step ? palette::dim_text : palette::text;
            if (i == run.step) colour = palette::gold;
            const ai::PlanAction& action = goap.domain.action(run.steps[i]);
            cell(fmt::format("{} {}{}", i + 1, action.name, i == run.step ? " <" : ""), colour);
            action_tooltip(goap, action);
            cell(fmt::format("{:.1f}", goap_state.record.decision.costs[index_of(run.steps[i])]),
                 colour);
            cell(name_of_target(panel.match(), goap_state.record.targets[i]), colour);
        }
    });
}

void show_goals(LabPanelContext& panel, const Mind& mind, const GoapDef& goap,
                const ai::ReplanTrace& decision) {
    const std::vector<RejectedPlanReason> rejected = rejected_goals(goap, decision);
    show_heading("Goals, the most pressing first");
    table("goals", {0.24f, 0.62f, 0.14f}, [&] {
        for (std::size_t i = 0; i < decision.verdicts.size(); ++i) {
            const ai::Goal& goal = goap.domain.goals()[i];
            const auto rejection =
                std::ranges::find(rejected, goal.name, &RejectedPlanReason::name);
            cell(goal.name, rejection == rejected.end() ? palette::gold : palette::text);
            item_tooltip(fmt::format("wants: {}\nwhen: {}",
                                     describe(goal.wants, goap.planning_facts.schema),
                                     goal.when.text().empty() ? "always" : goal.when.text()));
            cell(rejection == rejected.end() ? "chosen" : rejection->why, palette::dim_text);
            ImGui::TableNextColumn();
            ImGui::PushID(static_cast<int>(i));
            if (ImGui::SmallButton("Force"))
                panel.edit(edit::ForceGoal{mind.id, static_cast<ai::GoalKey>(i)});
            ImGui::PopID();
        }
    });
}

void show_rejected_actions(const char* name, const GoapDef& goap,
                           std::span<const RejectedPlanReason> rejected) {
    table(name, {0.38f, 0.62f}, [&] {
        for (const auto& [action, why] : rejected) {
            cell(action);
            action_tooltip(
                goap, *std::ranges::find(goap.domain.actions(), action, &ai::PlanAction::name));
            cell(why, palette::dim_text);
        }
    });
}

}  // namespace

void show_plan(LabPanelContext& panel, const Mind& mind, const GoapState& goap_state) {
    const GoapDef& goap = *panel.assets().brains[mind.brain].decision_maker_as<GoapDef>();
    const ai::ReplanTrace& decision = goap_state.record.decision;
    const auto goal = goap_state.run.goal;
    show_heading(goal ? fmt::format("Plan: {}, at a cost of {:.1f}", goap.domain.goal(*goal).name,
                                    decision.cost)
                      : "No plan");
    if (mind.overrides.forces_replan)
        show_text("It will plan again when it next thinks: press Play.", palette::gold);
    if (decision.verdicts.empty()) return;
    show_text(fmt::format("Decided {}, because {}. It searched {} of its budget of {} states.",
                          time_ago(panel.now(), decision.at), reason_for(goap, goap_state.record),
                          decision.expanded, goap.domain.settings().budget),
              palette::dim_text);
    if (goal) show_steps(panel, goap, goap_state);

    const std::vector<RejectedPlanReason> alternatives = rejected_plans(goap, goap_state.record);
    if (!alternatives.empty()) show_heading("Other ways to that goal");
    show_rejected_actions("rivals", goap, alternatives);
    show_goals(panel, mind, goap, decision);
    if (ImGui::CollapsingHeader("Every other action"))
        show_rejected_actions("others", goap,
                              rejected_actions(goap, goap_state.record, alternatives));
}

}  // namespace toroids::lab
