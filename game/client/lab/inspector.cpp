// The inspector, the lab's right-hand panel: a selector for ships and squads, and the tabs.
#include <fmt/format.h>

#include "client/lab/panels.hpp"
#include "replay/replay.hpp"

namespace toroids::lab {
namespace {

void show_track_selector(LabPanelContext& panel) {
    const auto& tracks = panel.history().timeline().tracks();
    const TimelineTrack* const selected = panel.lab_state.selected ? panel.track() : nullptr;
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##who", selected ? selected->name.c_str() : "Pick a ship or a squad",
                           ImGuiComboFlags_HeightLarge))
        return;
    const auto add_item = [&](TimelineTrackId id) {
        const auto track = tracks.find(id);
        if (track == tracks.end()) return;
        ImGui::PushID(static_cast<int>(id));
        if (ImGui::Selectable(track->second.name.c_str(), panel.lab_state.selected == id))
            panel.select(id);
        ImGui::PopID();
    };
    add_item(TimelineTrackId::Level);
    for (const SquadMind& squad : panel.match().squads) add_item(track_of(squad.id));
    for (const Ship& ship : panel.match().world.ships) add_item(track_of(ship.id));
    ImGui::EndCombo();
}

}  // namespace

void inspector_panel(LabPanelContext& panel) {
    using InspectorTab = std::pair<const char*, void (*)(LabPanelContext&)>;
    static constexpr auto tabs = std::to_array<InspectorTab>({{"Why", why_tab},
                                                              {"States", states_tab},
                                                              {"Facts", facts_tab},
                                                              {"Squad", squad_tab},
                                                              {"Radio", radio_tab},
                                                              {"Break", breakpoints_tab},
                                                              {"Profile", profile_tab}});
    show_track_selector(panel);
    if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_FittingPolicyScroll)) return;
    for (const auto& [name, contents] : tabs) {
        if (!ImGui::BeginTabItem(name)) continue;
        if (ImGui::BeginChild(name, {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar))
            contents(panel);
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

const Mind* require_mind(const LabPanelContext& panel) {
    if (panel.mind()) return panel.mind();
    if (panel.ship() && is_flown_by_program(panel.match(), *panel.ship())) {
        show_text("A program is flying it. The Why tab has its label and its controls.",
                  palette::dim_text);
    } else if (panel.ship()) {
        show_text("A person is flying it. Tab hands it to the autopilot.", palette::dim_text);
    } else if (panel.lab_state.selected && panel.squad() == nullptr) {
        const bool is_to_come = panel.track() != nullptr && panel.now() < panel.track()->began;
        show_text(is_to_come ? "It has not arrived yet." : "It has left the field.",
                  palette::dim_text);
    } else {
        show_text("Click a ship, on the field or on the timeline.", palette::dim_text);
    }
    return nullptr;
}

void show_events(LabPanelContext& panel, std::span<const TimelineEvent> events,
                 std::size_t max_count) {
    if (events.empty()) show_text("Nothing yet.", palette::dim_text);
    table("happenings", {0.17f, 0.17f, 0.66f}, [&] {
        for (std::size_t back = 1; back <= std::min(max_count, events.size()); ++back) {
            const TimelineEvent& event = events[events.size() - back];
            ImGui::TableNextColumn();
            ImGui::PushID(static_cast<int>(back));
            if (ImGui::SmallButton(clock_time(event.at).c_str())) panel.seek(event.at);
            ImGui::PopID();
            item_tooltip("Go back to then: " + time_ago(panel.now(), event.at));
            cell(name_of(event.kind), colour_of(event.kind));
            cell(event.text(), event.kind == TimelineEvent::Kind::SuppressedBark ? palette::dim_text
                                                                                 : palette::text);
        }
    });
}

}  // namespace toroids::lab
