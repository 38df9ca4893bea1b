// The inspector's Facts tab: what a ship has perceived, and its blackboard, which can be edited.
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "client/lab/panels.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids::lab {
namespace {

void show_senses(const LabPanelContext& panel, const Mind& mind) {
    const SenseParams& senses = panel.assets().brains[mind.brain].senses;
    const Percept& percept = mind.perception.percept;
    const auto when = [&](std::optional<Ticks> time) {
        return time ? time_ago(panel.now(), *time) : "never";
    };
    const auto row = [](const char* name, const std::string& text) {
        cell(name);
        cell(text, palette::dim_text);
    };
    show_heading("Senses");
    table("senses", {0.24f, 0.76f}, [&] {
        row("sight",
            fmt::format("to {:.0f}, over {:.0f}°", senses.sight.range,
                        180 * 2 * senses.sight.half_angle.radians / ai::half_turn.radians));
        row("hearing", senses.hearing > 0 ? fmt::format("to {:.0f}", senses.hearing) : "none");
        row("last look", when(percept.sampled_at));
        row("enemy",
            fmt::format("{}seen {}, heard {}", percept.enemy ? "in sight; " : "",
                        when(mind.perception.enemy.seen), when(mind.perception.enemy.heard)));
        row("watching",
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

}  // namespace

void facts_tab(LabPanelContext& panel) {
    const Mind* const mind = require_mind(panel);
    if (!mind) return;
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##filter", "Find a fact", &panel.state.fact_filter);
    const std::string filter = ai::fold_case(panel.state.fact_filter);
    if (filter.empty()) {
        show_senses(panel, *mind);
        show_heading("Blackboard: a fact that you change stays so");
    }
    const ai::Schema& schema = fact_schema_of(panel.assets().brains[mind->brain]);
    std::vector<std::string> names(schema.names().begin(), schema.names().end());
    std::ranges::sort(names);
    table("facts", {0.52f, 0.28f, 0.2f}, [&] {
        for (const std::string& name : names) {
            if (name.find(filter) != std::string::npos)
                show_fact(panel, *mind, name, *schema.find(name));
        }
    });
}

}  // namespace toroids::lab
