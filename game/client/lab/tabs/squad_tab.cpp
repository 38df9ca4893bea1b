// The inspector's Squad tab: a squad's ships, its orders, its leader's HTN plan and its rules.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "brains/explain/trace_text.hpp"
#include "client/lab/panels.hpp"
#include "match/radio.hpp"
#include "sim/combat/perks.hpp"

namespace toroids::lab {
namespace {

void show_members(const LabPanelContext& panel, const SquadMind& squad) {
    table("members", {0.45f, 0.55f}, [&] {
        for (const Ship& ship : panel.match().world.ships) {
            if (ship.squad != squad.id) continue;
            ImGui::TableNextColumn();
            ImGui::PushID(static_cast<int>(ship.id));
            if (ImGui::Selectable(name_of(panel.match(), ship.identity()).c_str(),
                                  panel.ship() == &ship))
                panel.select(track_of(ship.id));
            ImGui::PopID();
            std::vector<std::string> notes;
            if (const Mind* mind = find_by_id(panel.match().minds, ship.id))
                notes.push_back(
                    panel.assets().brains[mind->brain].machine->name(mind->decision.run.leaf()));
            const SquadAndTokenGrants coordination = coordination_of(panel.match(), ship);
            if (squad.is_led_by(ship.id)) notes.emplace_back("leads");
            if (coordination.squad_role && coordination.squad_role->assignment)
                notes.push_back(
                    assignment_kind_names.at(index_of(coordination.squad_role->assignment->kind)));
            if (coordination.holds_token) notes.emplace_back("token");
            cell(fmt::format("{}", fmt::join(notes, ", ")), palette::dim_text);
        }
    });
}

// Returns why the leader may not plan at all, or null if it may.
const char* reason_leader_cannot_plan(const Match& match, const SquadMind& squad) {
    const Ship* leader = find_by_id(match.world.ships, squad.leader_state->leader);
    if (leader == nullptr) return "It has been destroyed.";
    if (squad.order) return "An order from the level is waiting.";
    if (squad.size < 2) return "It has no followers.";
    return is_jammed(match.world, *match.content, *leader) ? "It is jammed." : nullptr;
}

}  // namespace

std::string describe_attack_token(const LabPanelContext& panel, TimelineTrackId agent) {
    int ahead = 0;
    for (const ai::AttackTokens::TokenClaim& claim : panel.match().tokens.queue) {
        if (claim.request.agent == static_cast<std::uint32_t>(agent))
            return claim.held ? "It holds an attack token."
                              : fmt::format("It is waiting for an attack token, behind {}.", ahead);
        ++ahead;
    }
    return "";
}

void show_leader_plan(const LabPanelContext& panel, const SquadMind& squad) {
    static constexpr std::array kinds{"", " (in turn)", " (first of)"};
    if (!squad.leader_state) return;
    const SquadPlaybook& playbook =
        panel.assets().playbooks[*panel.match().content->level.squads[squad.def_id].playbook];
    const ai::HtnRun& run = squad.leader_state->run;
    show_heading(run.entry
                     ? "Its leader's plan: " + top_level_task_name(playbook, run.plan, *run.entry)
                     : "Its leader has no plan");
    if (const char* reason =
            run.entry ? nullptr : reason_leader_cannot_plan(panel.match(), squad)) {
        show_text(reason, palette::dim_text);
        return;
    }
    for (std::size_t i = 0; run.entry && i < run.plan.tree.size(); ++i) {
        const ai::HtnTask& task = playbook.network.task(run.plan.tree[i].task);
        const bool is_current = i == *run.entry;
        std::string note = kinds.at(index_of(task.kind));
        if (is_current)
            note = squad.leader_state->pending_order
                       ? " < yet to be heard"
                       : " < ordered " + time_ago(panel.now(), run.began);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                             0.8f * em() * static_cast<float>(run.plan.tree[i].depth));
        show_text(task.name + note, is_current ? palette::gold : palette::text);
    }
    table("refused", {0.35f, 0.65f}, [&] {
        for (const auto& [name, why] : rejected_tasks(playbook, run.plan)) {
            cell("not " + name, palette::dim_text);
            cell(why, palette::dim_text);
        }
    });
}

void squad_tab(LabPanelContext& panel) {
    const SquadMind* const squad = panel.squad();
    if (!squad) {
        show_text(panel.ship() ? "It is in no squad. " +
                                     describe_attack_token(panel, track_of(panel.ship()->id))
                               : "Select a squad, or one of its ships.",
                  palette::dim_text);
        return;
    }
    std::string summary = fmt::format("Squad {}. Stance: {}.",
                                      panel.match().content->level.squads.name(squad->def_id),
                                      stance_names.at(index_of(squad->stance)));
    if (squad->shape)
        summary += fmt::format(" Shape: {}.", panel.assets().formations.name(*squad->shape));
    if (squad->obeying)
        summary += fmt::format(" Order: {}.", order_names.at(index_of(*squad->obeying)));
    show_text(summary + " " + describe_attack_token(panel, track_of(squad->id)));
    show_members(panel, *squad);
    show_leader_plan(panel, *squad);
    const StateMachineView view = machine_view_of(panel, *squad);
    show_state(panel, view);
    if (squad->rules) {
        show_heading("Standing rules");
        show_text(describe_rules(panel.match(), *squad), palette::dim_text);
    }
    if (ImGui::CollapsingHeader("Its state machine")) show_state_graph(panel, view);
}

}  // namespace toroids::lab
