// The inspector's Break tab: the breakpoints, and the names that they can be set on.
#include <fmt/format.h>

#include <set>

#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

using Kind = TimelineEvent::Kind;
using BreakpointNames = std::set<std::string>;

void add_state_names(const ai::Machine& machine, std::size_t count, BreakpointNames& names) {
    for (std::size_t i = 1; i < count; ++i) names.insert(machine.name(static_cast<ai::StateId>(i)));
}

void add_names(Kind kind, const BrainDef& brain, BreakpointNames& names) {
    if (kind == Kind::State) add_state_names(*brain.machine, brain.behaviours.size(), names);
    if (!brain.decision_maker) return;
    if (const auto* goap = brain.decision_maker_as<GoapDef>();
        goap != nullptr && kind == Kind::Plan) {
        for (const ai::Goal& goal : goap->domain.goals()) names.insert(goal.name);
    }
    for (std::size_t i = 0; kind == Kind::Step && i < behaviour_count(*brain.decision_maker); ++i)
        names.insert(name_of(*brain.decision_maker, i));
}

void add_names(Kind kind, const Assets& assets, const SquadDef& def, BreakpointNames& names) {
    const SquadDoctrine& doctrine = assets.doctrines[def.doctrine];
    if (kind == Kind::State) add_state_names(*doctrine.machine, doctrine.behaviours.size(), names);
    if (kind == Kind::Plan && def.playbook) {
        const ai::TaskNetwork& network = assets.playbooks[*def.playbook].network;
        for (const ai::TaskKey task_key : network.task(ai::TaskKey::Root).children)
            names.insert(network.task(task_key).name);
    }
    if (kind == Kind::Rule && def.params.rulebook) {
        for (const ai::Rule& rule : assets.rulebooks[*def.params.rulebook].rules->rules())
            names.insert(rule.name);
    }
}

BreakpointNames breakpoint_names(const LabPanelContext& panel, const Breakpoint& draft) {
    const GameContent& content = *panel.match().content;
    const Assets& assets = content.assets;
    BreakpointNames names;
    if (draft.kind == Kind::Trigger)
        return {content.level.scripting.triggers.names().begin(),
                content.level.scripting.triggers.names().end()};
    for (const Mind& mind : panel.match().minds) {
        if (draft.track.value_or(track_of(mind.id)) == track_of(mind.id))
            add_names(draft.kind, assets.brains[mind.brain], names);
    }
    if (draft.track && panel.ship() != nullptr) return names;
    for (const SquadDef& def : content.level.squads.all())
        add_names(draft.kind, assets, def, names);
    if (draft.track) return names;
    for (const ShipTypeId type : ship_types_in_level(content))
        add_names(draft.kind, assets.brains[assets.ships[type].brain], names);
    return names;
}

std::string describe(const LabPanelContext& panel, const Breakpoint& breakpoint) {
    const auto& tracks = panel.history().timeline().tracks();
    const auto track = breakpoint.track ? tracks.find(*breakpoint.track) : tracks.end();
    return fmt::format("{}: {}{}", name_of(breakpoint.kind),
                       breakpoint.name.empty() ? "any" : breakpoint.name,
                       track != tracks.end() ? ", for " + track->second.name : "");
}

void choose_kind(Breakpoint& draft) {
    for (const Kind kind : {Kind::State, Kind::Plan, Kind::Step, Kind::Rule, Kind::Trigger}) {
        if (kind != Kind::State) ImGui::SameLine();
        if (ImGui::RadioButton(std::string(name_of(kind)).c_str(), draft.kind == kind))
            draft = {kind, "", draft.track};
    }
}

void choose_name(const LabPanelContext& panel, Breakpoint& draft) {
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##name", draft.name.empty() ? "any" : draft.name.c_str(),
                           ImGuiComboFlags_HeightLarge))
        return;
    if (ImGui::Selectable("any##", draft.name.empty())) draft.name.clear();
    for (const std::string& name : breakpoint_names(panel, draft)) {
        if (ImGui::Selectable(name.c_str(), name == draft.name)) draft.name = name;
    }
    ImGui::EndCombo();
}

}  // namespace

void breakpoints_tab(LabPanelContext& panel) {
    Breakpoint& draft = panel.state.draft_breakpoint;
    std::vector<Breakpoint>& all = panel.lab_state.breakpoints;
    show_heading("Pause on");
    choose_kind(draft);
    choose_name(panel, draft);

    // Rules belong to a squad, and triggers belong to the level.
    std::optional<TimelineTrackId> owner = panel.lab_state.selected;
    if (draft.kind == Kind::Rule)
        owner = panel.squad() ? std::optional(track_of(panel.squad()->id)) : std::nullopt;
    if (draft.kind == Kind::Trigger) owner.reset();
    bool selection_only = draft.track.has_value();
    if (owner) ImGui::Checkbox("For the selection only", &selection_only);
    draft.track = selection_only ? owner : std::nullopt;
    if (ImGui::Button("Add") && std::ranges::count(all, draft) == 0) all.push_back(draft);

    show_heading("Breakpoints");
    show_text(all.empty() ? "None." : "One that is hit while the lab is closed opens it.",
              palette::dim_text);
    std::optional<Breakpoint> to_remove;
    table("breakpoints", {0.78f, 0.22f}, [&] {
        for (const Breakpoint& breakpoint : all) {
            cell(describe(panel, breakpoint));
            ImGui::TableNextColumn();
            ImGui::PushID(static_cast<int>(&breakpoint - all.data()));
            if (ImGui::SmallButton("Remove")) to_remove = breakpoint;
            ImGui::PopID();
        }
    });
    if (to_remove) std::erase(all, *to_remove);
}

}  // namespace toroids::lab
