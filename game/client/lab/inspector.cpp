// The inspector, the lab's right-hand panel: a selector for ships and squads, and the tabs.
#include <fmt/format.h>

#include "client/lab/panels.hpp"
#include "replay/replay.hpp"

namespace toroids::lab {
namespace {

void chooser(PanelContext& s) {
    const auto& tracks = s.history().timeline().tracks();
    const TimelineTrack* const selected = s.study.selected ? s.track() : nullptr;
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##who", selected ? selected->name.c_str() : "Pick a ship or a squad",
                           ImGuiComboFlags_HeightLarge))
        return;
    const auto offer = [&](TrackId id) {
        const auto track = tracks.find(id);
        if (track == tracks.end()) return;
        ImGui::PushID(static_cast<int>(id));
        if (ImGui::Selectable(track->second.name.c_str(), s.study.selected == id)) s.select(id);
        ImGui::PopID();
    };
    offer(TrackId::Level);
    for (const SquadMind& squad : s.match().squads) offer(track_of(squad.id));
    for (const Ship& ship : s.match().world.ships) offer(track_of(ship.id));
    ImGui::EndCombo();
}

}  // namespace

void inspector(PanelContext& s) {
    using Tab = std::pair<const char*, void (*)(PanelContext&)>;
    static constexpr auto tabs = std::to_array<Tab>({{"Why", why_tab},
                                                     {"States", states_tab},
                                                     {"Facts", facts_tab},
                                                     {"Squad", squad_tab},
                                                     {"Radio", radio_tab},
                                                     {"Break", breakpoints_tab},
                                                     {"Profile", profile_tab}});
    chooser(s);
    if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_FittingPolicyScroll)) return;
    for (const auto& [name, contents] : tabs) {
        if (!ImGui::BeginTabItem(name)) continue;
        if (ImGui::BeginChild(name, {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar))
            contents(s);
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

const Mind* require_mind(const PanelContext& s) {
    if (s.mind()) return s.mind();
    if (s.ship()) {
        say("A person is flying it. Tab hands it to the autopilot.", palette::quiet);
    } else if (s.study.selected && s.squad() == nullptr) {
        say("It is not on the field at this time.", palette::quiet);
    } else {
        say("Click a ship, on the field or on the timeline.", palette::quiet);
    }
    return nullptr;
}

void show_happenings(PanelContext& s, std::span<const TimelineEvent> happenings, std::size_t most) {
    if (happenings.empty()) say("Nothing yet.", palette::quiet);
    table("happenings", {0.17f, 0.17f, 0.66f}, [&] {
        for (std::size_t back = 1; back <= std::min(most, happenings.size()); ++back) {
            const TimelineEvent& happening = happenings[happenings.size() - back];
            ImGui::TableNextColumn();
            ImGui::PushID(static_cast<int>(back));
            if (ImGui::SmallButton(clock_time(happening.at).c_str())) s.seek(happening.at);
            ImGui::PopID();
            tip("Go back to then: " + ago(s.now(), happening.at));
            cell(name_of(happening.kind), colour_of(happening.kind));
            cell(happening.text(),
                 happening.kind == TimelineEvent::Kind::Unsaid ? palette::quiet : palette::text);
        }
    });
}

}  // namespace toroids::lab
