// The inspector's Squad tab: a squad's ships, its orders, its leader's HTN plan and its rules.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "brains/explain/trace_text.hpp"
#include "client/lab/panels.hpp"
#include "match/radio.hpp"

namespace toroids::lab {
namespace {

void show_members(const PanelContext& s, const SquadMind& squad) {
    table("members", {0.45f, 0.55f}, [&] {
        for (const Ship& ship : s.match().world.ships) {
            if (ship.squad != squad.id) continue;
            ImGui::TableNextColumn();
            ImGui::PushID(static_cast<int>(ship.id));
            if (ImGui::Selectable(name_of(s.match(), ship.owner()).c_str(), s.ship() == &ship))
                s.select(track_of(ship.id));
            ImGui::PopID();
            std::vector<std::string> notes;
            if (const Mind* mind = find_by_id(s.match().minds, ship.id))
                notes.push_back(
                    s.assets().brains[mind->brain].machine->name(mind->decision.run.leaf()));
            const CoordinationState briefing = briefing_of(s.match(), ship);
            if (squad.is_led_by(ship.id)) notes.emplace_back("leads");
            if (briefing.posting && briefing.posting->errand)
                notes.push_back(duty_names.at(index_of(briefing.posting->errand->duty)));
            if (briefing.holds_token) notes.emplace_back("token");
            cell(fmt::format("{}", fmt::join(notes, ", ")), palette::quiet);
        }
    });
}

}  // namespace

std::string token_of(const PanelContext& s, TrackId agent) {
    int ahead = 0;
    for (const ai::AttackTokens::TokenClaim& claim : s.match().tokens.queue) {
        if (claim.request.agent == static_cast<std::uint32_t>(agent))
            return claim.held ? "It holds an attack token."
                              : fmt::format("It is waiting for an attack token, behind {}.", ahead);
        ++ahead;
    }
    return "";
}

void show_play(const PanelContext& s, const SquadMind& squad) {
    static constexpr std::array kinds{"", " (in turn)", " (first of)"};
    if (!squad.leadership) return;
    const SquadPlaybook& book =
        s.assets().playbooks[*s.match().content->level.squads[squad.plan].playbook];
    const ai::HtnRun& run = squad.leadership->run;
    heading(run.entry ? "Its leader's plan: " + play_of(book, run.plan, *run.entry)
                      : "Its leader has no plan");
    for (std::size_t i = 0; run.entry && i < run.plan.tree.size(); ++i) {
        const ai::HtnTask& task = book.network.task(run.plan.tree[i].task);
        const bool is_current = i == *run.entry;
        std::string note = kinds.at(index_of(task.kind));
        if (is_current)
            note = squad.leadership->pending ? " < yet to be heard"
                                             : " < ordered " + ago(s.now(), run.began);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                             0.8f * em() * static_cast<float>(run.plan.tree[i].depth));
        say(task.name + note, is_current ? palette::gold : palette::text);
    }
    table("refused", {0.35f, 0.65f}, [&] {
        for (const auto& [name, why] : tasks_passed_over(book, run.plan)) {
            cell("not " + name, palette::quiet);
            cell(why, palette::quiet);
        }
    });
}

void squad_tab(PanelContext& s) {
    const SquadMind* const squad = s.squad();
    if (!squad) {
        say(s.ship() ? "It is in no squad. " + token_of(s, track_of(s.ship()->id))
                     : "Select a squad, or one of its ships.",
            palette::quiet);
        return;
    }
    std::string summary =
        fmt::format("Squad {}. Stance: {}.", s.match().content->level.squads.name(squad->plan),
                    stance_names.at(index_of(squad->stance)));
    if (squad->shape)
        summary += fmt::format(" Shape: {}.", s.assets().formations.name(*squad->shape));
    if (squad->obeying)
        summary += fmt::format(" Order: {}.", order_names.at(index_of(*squad->obeying)));
    say(summary + " " + token_of(s, track_of(squad->id)));
    show_members(s, *squad);
    show_play(s, *squad);
    const MachineView view = machine_of(s, *squad);
    show_state(s, view);
    if (squad->rules) {
        heading("Standing rules");
        say(account_of_rules(s.match(), *squad), palette::quiet);
    }
    if (ImGui::CollapsingHeader("Its state machine")) show_graph(s, view);
}

}  // namespace toroids::lab
