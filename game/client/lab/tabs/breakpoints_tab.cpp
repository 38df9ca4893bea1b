// The inspector's Break tab: the breakpoints, and the names that they can be set on.
#include <fmt/format.h>

#include <set>

#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

using Kind = TimelineEvent::Kind;
using Names = std::set<std::string>;

void add_states(const ai::Machine& machine, std::size_t count, Names& names) {
    for (std::size_t i = 1; i < count; ++i) names.insert(machine.name(static_cast<ai::StateId>(i)));
}

void add_names(Kind kind, const BrainDef& brain, Names& names) {
    if (kind == Kind::State) add_states(*brain.machine, brain.behaviours.size(), names);
    if (!brain.decider) return;
    if (const auto* repertoire = brain.decider_as<GoapDef>();
        repertoire != nullptr && kind == Kind::Plan) {
        for (const ai::Goal& goal : repertoire->agenda.goals) names.insert(goal.name);
    }
    for (std::size_t i = 0; kind == Kind::Step && i < count_of(*brain.decider); ++i)
        names.insert(name_of(*brain.decider, i));
}

void add_names(Kind kind, const Assets& assets, const SquadDef& plan, Names& names) {
    const SquadDoctrine& doctrine = assets.doctrines[plan.doctrine];
    if (kind == Kind::State) add_states(*doctrine.machine, doctrine.behaviours.size(), names);
    if (kind == Kind::Plan && plan.playbook) {
        const ai::TaskNetwork& network = assets.playbooks[*plan.playbook].network;
        for (const ai::TaskKey play : network.task(ai::TaskKey::Root).children)
            names.insert(network.task(play).name);
    }
    if (kind == Kind::Rule && plan.drill.rulebook) {
        for (const ai::Rule& rule : assets.rulebooks[*plan.drill.rulebook].rules->rules())
            names.insert(rule.name);
    }
}

Names names_of(const PanelContext& s, const Breakpoint& draft) {
    const GameContent& content = *s.match().content;
    const Assets& assets = content.assets;
    Names names;
    if (draft.kind == Kind::Trigger)
        return {content.level.encounters.triggers.names().begin(),
                content.level.encounters.triggers.names().end()};
    for (const Mind& mind : s.match().minds) {
        if (draft.track.value_or(track_of(mind.id)) == track_of(mind.id))
            add_names(draft.kind, assets.brains[mind.brain], names);
    }
    if (draft.track && s.ship() != nullptr) return names;
    for (const SquadDef& plan : content.level.squads.all())
        add_names(draft.kind, assets, plan, names);
    if (draft.track) return names;
    for (const ShipTypeId type : cast_of(content))
        add_names(draft.kind, assets.brains[assets.ships[type].brain], names);
    return names;
}

std::string describe(const PanelContext& s, const Breakpoint& breakpoint) {
    const auto& tracks = s.history().timeline().tracks();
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

void choose_name(const PanelContext& s, Breakpoint& draft) {
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##name", draft.name.empty() ? "any" : draft.name.c_str(),
                           ImGuiComboFlags_HeightLarge))
        return;
    if (ImGui::Selectable("any##", draft.name.empty())) draft.name.clear();
    for (const std::string& name : names_of(s, draft)) {
        if (ImGui::Selectable(name.c_str(), name == draft.name)) draft.name = name;
    }
    ImGui::EndCombo();
}

}  // namespace

void breakpoints_tab(PanelContext& s) {
    Breakpoint& draft = s.recall.draft;
    std::vector<Breakpoint>& all = s.study.breakpoints;
    heading("Pause on");
    choose_kind(draft);
    choose_name(s, draft);

    // Rules belong to a squad, and triggers belong to the level.
    std::optional<TrackId> owner = s.study.selected;
    if (draft.kind == Kind::Rule)
        owner = s.squad() ? std::optional(track_of(s.squad()->id)) : std::nullopt;
    if (draft.kind == Kind::Trigger) owner.reset();
    bool is_narrow = draft.track.has_value();
    if (owner) ImGui::Checkbox("For the selection only", &is_narrow);
    draft.track = is_narrow ? owner : std::nullopt;
    if (ImGui::Button("Add") && std::ranges::count(all, draft) == 0) all.push_back(draft);

    heading("Breakpoints");
    say(all.empty() ? "None." : "One that is hit while the lab is closed opens it.",
        palette::quiet);
    std::optional<Breakpoint> unwanted;
    table("breakpoints", {0.78f, 0.22f}, [&] {
        for (const Breakpoint& breakpoint : all) {
            cell(describe(s, breakpoint));
            ImGui::TableNextColumn();
            ImGui::PushID(static_cast<int>(&breakpoint - all.data()));
            if (ImGui::SmallButton("Remove")) unwanted = breakpoint;
            ImGui::PopID();
        }
    });
    if (unwanted) std::erase(all, *unwanted);
}

}  // namespace toroids::lab
