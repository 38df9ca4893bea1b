// The inspector's Facts tab: what a ship or a squad knows, and its blackboard. A ship's facts can
// be edited.
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "brains/think.hpp"
#include "client/lab/panels.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids::lab {
namespace {

std::string time_ago_or_never(const LabPanelContext& panel, std::optional<Ticks> time) {
    return time ? time_ago(panel.now(), *time) : "never";
}

void knowledge_row(const char* name, const std::string& text) {
    cell(name);
    cell(text, palette::dim_text);
}

void show_senses(const LabPanelContext& panel, const Mind& mind) {
    const SenseParams& senses = panel.assets().brains[mind.brain].senses;
    const Percept& percept = mind.perception.percept;
    const auto when = [&](std::optional<Ticks> time) { return time_ago_or_never(panel, time); };
    show_heading("Senses");
    table("senses", {0.24f, 0.76f}, [&] {
        knowledge_row("sight", fmt::format("to {:.0f}, over {:.0f}°", senses.sight.range,
                                           180 * 2 * senses.sight.half_angle.radians /
                                               ai::half_turn.radians));
        knowledge_row("hearing",
                      senses.hearing > 0 ? fmt::format("to {:.0f}", senses.hearing) : "none");
        knowledge_row("last look", when(percept.sampled_at));
        knowledge_row("enemy", fmt::format("{}seen {}, heard {}", percept.enemy ? "in sight; " : "",
                                           when(mind.perception.enemy.seen),
                                           when(mind.perception.enemy.heard)));
        knowledge_row(
            "watching",
            fmt::format("solids {}, shots {}, allies {}{}{}", percept.obstacles.size(),
                        percept.shots.size(), percept.allies.size(),
                        percept.pickup ? ", a pickup" : "", percept.breadcrumb ? ", a trail" : ""));
    });
}

void show_fact(LabPanelContext& panel, const Mind& mind, const std::string& name, ai::FactKey key) {
    const bool is_pinned = mind.overrides.is_pinned(key);
    ImGui::PushID(name.c_str());
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    show_text(name, is_pinned ? palette::gold : palette::text);
    ImGui::TableNextColumn();
    if (const auto* flag = std::get_if<ai::FlagKey>(&key)) {
        const auto* goap_state = std::get_if<GoapState>(&mind.decision.decision_maker);
        bool value = mind.decision.facts.get(*flag) || (!is_pinned && goap_state != nullptr &&
                                                        goap_state->run.plan_only_facts.has(*flag));
        if (ImGui::Checkbox("##value", &value))
            panel.edit(edit::PinFact{mind.id, key, value ? 1.0f : 0.0f});
    } else {
        // This is a text box because InputFloat cannot wait for Enter in ImGui 1.91.4 and later.
        std::string text =
            fmt::format("{:.5g}", mind.decision.facts.get(std::get<ai::NumberKey>(key)));
        ImGui::SetNextItemWidth(-1);
        if (ImGui::InputText(
                "##value", &text,
                ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
            char* end = nullptr;
            const float value = std::strtof(text.c_str(), &end);
            if (end != text.c_str() && !std::isnan(value))
                panel.edit(edit::PinFact{mind.id, key, value});
        }
    }
    ImGui::TableNextColumn();
    if (is_pinned && ImGui::Button("Unpin")) panel.edit(edit::PinFact{mind.id, key, std::nullopt});
    ImGui::PopID();
}

// Returns the names of the facts that contain `filter`, in alphabetical order.
std::vector<std::string> matching_facts(const ai::Schema& schema, const std::string& filter) {
    std::vector<std::string> names;
    std::ranges::copy_if(schema.names(), std::back_inserter(names), [&](const std::string& name) {
        return name.find(filter) != std::string::npos;
    });
    std::ranges::sort(names);
    return names;
}

void show_ship_facts(LabPanelContext& panel, const Mind& mind, const std::string& filter) {
    if (filter.empty()) {
        show_senses(panel, mind);
        show_heading("Blackboard: a fact that you change stays so");
    }
    const ai::Schema& schema = fact_schema_of(panel.assets().brains[mind.brain]);
    table("facts", {0.52f, 0.28f, 0.2f}, [&] {
        for (const std::string& name : matching_facts(schema, filter))
            show_fact(panel, mind, name, *schema.find(name));
    });
}

void show_squad_knowledge(const LabPanelContext& panel, const SquadMind& squad) {
    show_heading("What the squad knows");
    table("knowledge", {0.24f, 0.76f}, [&] {
        knowledge_row("enemy",
                      fmt::format("seen {}, heard {}", time_ago_or_never(panel, squad.enemy.seen),
                                  time_ago_or_never(panel, squad.enemy.heard)));
        knowledge_row("last loss", time_ago_or_never(panel, squad.last_loss));
        knowledge_row("last order", time_ago_or_never(panel, squad.last_order));
    });
}

// A leader's playbook adds facts of its own, which are derived from the squad's.
void show_squad_facts(const LabPanelContext& panel, const SquadMind& squad,
                      const std::string& filter) {
    if (filter.empty()) {
        show_squad_knowledge(panel, squad);
        show_heading("The squad's blackboard");
    }
    const ai::Schema* schema = &vocabulary().squads.facts;
    ai::Blackboard facts = squad.facts;
    if (squad.leader_state) {
        const PlaybookId playbook = *panel.match().content->level.squads[squad.def_id].playbook;
        const PlanningFacts& planning_facts = panel.assets().playbooks[playbook].planning_facts;
        planning_facts.update_derived(facts);
        schema = &planning_facts.schema;
    }
    table("squad facts", {0.52f, 0.48f}, [&] {
        for (const std::string& name : matching_facts(*schema, filter)) {
            cell(name);
            cell(std::visit(
                     Overloaded{
                         [&](ai::FlagKey key) { return fmt::format("{}", facts.get(key)); },
                         [&](ai::NumberKey key) { return fmt::format("{:.5g}", facts.get(key)); }},
                     *schema->find(name)),
                 palette::dim_text);
        }
    });
}

}  // namespace

void facts_tab(LabPanelContext& panel) {
    const SquadMind* const squad = panel.ship() ? nullptr : panel.squad();
    if (squad == nullptr && require_mind(panel) == nullptr) return;
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##filter", "Find a fact", &panel.state.fact_filter);
    const std::string filter = ai::fold_case(panel.state.fact_filter);
    if (squad) {
        show_squad_facts(panel, *squad, filter);
    } else {
        show_ship_facts(panel, *panel.mind(), filter);
    }
}

}  // namespace toroids::lab
