// The inspector's Radio tab: the barks that were said, and those that were suppressed.
#include "match/radio.hpp"

#include "client/lab/panels.hpp"

namespace toroids::lab {

void radio_tab(LabPanelContext& panel) {
    constexpr std::size_t max_barks = 30;
    const ai::Channel& channel = panel.match().radio.channel;
    show_heading("On the air");
    if (channel.on_air) show_text(channel.on_air->text, colour_of(TimelineEvent::Kind::Bark));
    show_text(
        channel.on_air ? describe_radio_line(panel.assets().radio, *channel.on_air) : "Silence.",
        palette::dim_text);

    const bool is_one_ship =
        panel.lab_state.selected && panel.track() != nullptr && panel.track()->ship;
    std::vector<TimelineEvent> barks;
    for (const auto& [id, track] : panel.history().timeline().tracks()) {
        if (is_one_ship && id != panel.lab_state.selected) continue;
        const auto past = track.events_until(panel.now());
        std::size_t found = 0;
        for (auto line = past.rbegin(); line != past.rend() && found < max_barks; ++line) {
            if (line->kind != TimelineEvent::Kind::Bark &&
                line->kind != TimelineEvent::Kind::SuppressedBark)
                continue;
            barks.push_back(*line);
            if (!is_one_ship) barks.back().name = track.name + ", " + line->name;
            ++found;
        }
    }
    std::ranges::stable_sort(barks, {}, &TimelineEvent::at);
    show_heading(is_one_ship ? "Its barks, said and suppressed" : "All barks, said and suppressed");
    show_events(panel, barks, max_barks);
}

}  // namespace toroids::lab
