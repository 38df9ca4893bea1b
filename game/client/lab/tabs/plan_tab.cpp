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
        return found ? name_of(match, found->owner()) : "a ship that is gone";
    };
    const auto pickup = [&](PickupId id) {
        const Pickup* found = find_by_id(world.pickups, id);
        return found ? item_names.at(index_of(found->item)) : "a pickup that is gone";
    };
    return std::visit(
        Overloaded{place, rock, ship, pickup, [](std::monostate) { return std::string(); }},
        target);
}

void explain_action(const GoapDef& repertoire, const ai::PlanAction& action) {
    if (!ImGui::IsItemHovered()) return;
    const ai::Schema& schema = repertoire.terms.schema;
    show_tip(fmt::format("needs: {}\ngives: {}",
                         action.needs.any() ? describe(action.needs, schema) : "nothing",
                         describe(action.gives, schema)));
}

void show_steps(const PanelContext& s, const GoapDef& repertoire, const GoapState& planning) {
    const ai::PlanRun& run = planning.run;
    table("steps", {0.48f, 0.12f, 0.4f}, [&] {
        for (std::size_t i = 0; i < run.steps.size(); ++i) {
            Colour colour = i < run.step ? palette::quiet : palette::text;
            if (i == run.step) colour = palette::gold;
            const ai::PlanAction& action = repertoire.agenda.action(run.steps[i]);
            cell(fmt::format("{} {}{}", i + 1, action.name, i == run.step ? " <" : ""), colour);
            explain_action(repertoire, action);
            cell(fmt::format("{:.1f}", planning.record.costs[index_of(run.steps[i])]), colour);
            cell(name_of_target(s.match(), planning.record.targets[i]), colour);
        }
    });
}

void show_goals(PanelContext& s, const Mind& mind, const GoapDef& repertoire,
                const ai::PlanDecision& decision) {
    const std::vector<RejectedChoice> passed = goals_passed_over(repertoire, decision);
    heading("Goals, the most pressing first");
    table("goals", {0.24f, 0.62f, 0.14f}, [&] {
        for (std::size_t i = 0; i < decision.verdicts.size(); ++i) {
            const ai::Goal& goal = repertoire.agenda.goals[i];
            const auto lost = std::ranges::find(passed, goal.name, &RejectedChoice::name);
            cell(goal.name, lost == passed.end() ? palette::gold : palette::text);
            tip(fmt::format("wants: {}\nwhen: {}", describe(goal.wants, repertoire.terms.schema),
                            goal.when.text().empty() ? "always" : goal.when.text()));
            cell(lost == passed.end() ? "chosen" : lost->why, palette::quiet);
            ImGui::TableNextColumn();
            ImGui::PushID(static_cast<int>(i));
            if (ImGui::SmallButton("Force"))
                s.edit(edit::ForceGoal{mind.id, static_cast<ai::GoalKey>(i)});
            ImGui::PopID();
        }
    });
}

void show_actions(const char* name, const GoapDef& repertoire,
                  std::span<const RejectedChoice> passed) {
    table(name, {0.38f, 0.62f}, [&] {
        for (const auto& [action, why] : passed) {
            cell(action);
            explain_action(repertoire, *std::ranges::find(repertoire.agenda.actions, action,
                                                          &ai::PlanAction::name));
            cell(why, palette::quiet);
        }
    });
}

}  // namespace

void show_plan(PanelContext& s, const Mind& mind, const GoapState& planning) {
    const GoapDef& repertoire = *s.assets().brains[mind.brain].decider_as<GoapDef>();
    const ai::PlanDecision& decision = planning.record.decision;
    const auto goal = planning.run.goal;
    heading(goal ? fmt::format("Plan: {}, at a cost of {:.1f}", repertoire.agenda.goal(*goal).name,
                               decision.cost)
                 : "No plan");
    if (mind.overrides.rethinks)
        say("It will plan again when it next thinks: press Play.", palette::gold);
    if (decision.verdicts.empty()) return;
    say(fmt::format("Decided {}, because {}. It searched {} of its budget of {} states.",
                    ago(s.now(), decision.at), reason_for(decision.prompt), decision.expanded,
                    repertoire.agenda.budget),
        palette::quiet);
    if (goal) show_steps(s, repertoire, planning);

    const std::vector<RejectedChoice> rivals = plans_passed_over(repertoire, planning.record);
    if (!rivals.empty()) heading("Other ways to that goal");
    show_actions("rivals", repertoire, rivals);
    show_goals(s, mind, repertoire, decision);
    if (ImGui::CollapsingHeader("Every other action"))
        show_actions("others", repertoire,
                     actions_passed_over(repertoire, planning.record, rivals));
}

}  // namespace toroids::lab
