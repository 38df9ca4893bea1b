// The inspector's Why tab: a summary of what the selected ship or squad is doing, and why.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

constexpr std::size_t most_recalled = 12;

void show_overrides(PanelContext& s, const Mind& mind) {
    const LabOverrides& imposed = mind.overrides;
    if (!imposed.any()) return;
    std::vector<std::string> all;
    for (const auto& [key, value] : imposed.pins)
        all.push_back(facts_of(s.assets().brains[mind.brain]).name(key) + " is pinned");
    if (imposed.holds_state) all.emplace_back("its state is held");
    if (imposed.holds_fire) all.emplace_back("it holds its fire");
    if (imposed.summons) all.emplace_back("it has been sent to a place");
    say(fmt::format("Edited: {}.", fmt::join(all, ", ")), palette::gold);
    if (button_beside("Let go"))
        s.edit(edit::CommandShip{mind.id, edit::CommandShip::Kind::Dismiss});
}

void show_ship(PanelContext& s, const Ship& ship) {
    const GameContent& content = *s.match().content;
    std::string summary =
        fmt::format("Team {}, hull {} of {}", content.level.teams[index_of(ship.team)], ship.health,
                    type_of(ship, content).hull.health);
    if (s.mind()) summary += ", brain " + s.assets().brains.name(s.mind()->brain);
    say(summary + ". " + token_of(s, track_of(ship.id)), palette::quiet);
    const Mind* const mind = require_mind(s);
    if (!mind) return;
    show_overrides(s, *mind);
    if (const auto posting = briefing_of(s.match(), ship).posting; posting && posting->errand)
        say("Its squad has given it the duty: " + duty_names.at(index_of(posting->errand->duty)),
            palette::relay);

    const MachineView view = machine_of(s, *mind);
    // A state that only runs the decision maker is not shown, as it adds nothing to the decision
    // below.
    if (!s.assets().brains[mind->brain].behaviour(mind->decision.run.leaf()).deliberates)
        show_state(s, view);
    std::visit(Overloaded{[&](const GoapState& planning) { show_plan(s, *mind, planning); },
                          [&](const ai::TreeRun& run) { show_tree(s, *mind, run); },
                          [&](const UtilityState& weighing) { show_options(s, *mind, weighing); },
                          [&](std::monostate) { show_exits(s, view); }},
               mind->decision.deliberation);
}

void show_absence(PanelContext& s, const TimelineTrack& track) {
    require_mind(s);
    const bool is_gone = track.ended && *track.ended <= s.now();
    if (ImGui::Button(is_gone ? "Go to its last moment" : "Go to its first moment"))
        s.seek(is_gone ? *track.ended - Ticks{1} : track.began);
}

}  // namespace

void why_tab(PanelContext& s) {
    const TimelineTrack* const track = s.track();
    if (s.ship()) {
        show_ship(s, *s.ship());
    } else if (s.squad()) {
        show_state(s, machine_of(s, *s.squad()));
        show_play(s, *s.squad());
    } else if (s.study.selected && track != nullptr) {
        show_absence(s, *track);
    } else {
        say("Click a ship to see what it is doing, and why. Click its track on the timeline to see "
            "what it was doing then.");
        say("Right-click the field to spawn things and give orders. The Keys menu has the rest.",
            palette::quiet);
    }
    if (!track) return;
    heading(s.study.selected ? "Lately" : "Lately, in the level");
    const auto past = track->until(s.now());
    std::vector<TimelineEvent> latest;
    // Barks are left out, because the Radio tab shows them.
    std::ranges::copy_if(past.last(std::min(past.size(), 8 * most_recalled)),
                         std::back_inserter(latest), [](const TimelineEvent& happening) {
                             return happening.kind != TimelineEvent::Kind::Unsaid &&
                                    happening.kind != TimelineEvent::Kind::Bark;
                         });
    show_happenings(s, latest, most_recalled);
}

}  // namespace toroids::lab
