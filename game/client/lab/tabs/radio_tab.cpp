// The inspector's Radio tab: the barks that were said, and those that were suppressed.
#include "match/radio.hpp"

#include "client/lab/panels.hpp"

namespace toroids::lab {

void radio_tab(PanelContext& s) {
    constexpr std::size_t most = 30;
    const ai::Channel& channel = s.match().radio.channel;
    heading("On the air");
    if (channel.on_air) say(channel.on_air->text, colour_of(TimelineEvent::Kind::Bark));
    say(channel.on_air ? account_of_line(s.assets().radio, *channel.on_air) : "Silence.",
        palette::quiet);

    const bool is_one = s.study.selected && s.track() != nullptr && s.track()->ship;
    std::vector<TimelineEvent> talk;
    for (const auto& [id, track] : s.history().timeline().tracks()) {
        if (is_one && id != s.study.selected) continue;
        const auto past = track.until(s.now());
        std::size_t found = 0;
        for (auto line = past.rbegin(); line != past.rend() && found < most; ++line) {
            if (line->kind != TimelineEvent::Kind::Bark &&
                line->kind != TimelineEvent::Kind::Unsaid)
                continue;
            talk.push_back(*line);
            if (!is_one) talk.back().name = track.name + ", " + line->name;
            ++found;
        }
    }
    std::ranges::stable_sort(talk, {}, &TimelineEvent::at);
    heading(is_one ? "Its barks, said and suppressed" : "All barks, said and suppressed");
    show_happenings(s, talk, most);
}

}  // namespace toroids::lab
