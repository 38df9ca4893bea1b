#include "history/timeline.hpp"

#include "match/match_edits.hpp"

namespace toroids {

ShipId ship_for_track(const Match& match, TimelineTrackId track) {
    auto found = static_cast<ShipId>(track);
    for (const Ship& ship : match.world.ships) {
        if (ship.squad != static_cast<SquadId>(track)) continue;
        found = ship.id;
        if (ship.leads_squad) break;
    }
    return found;
}

std::string TimelineEvent::text() const {
    return (previous_state.empty() ? "" : previous_state + " > ") + name +
           (detail.empty() ? "" : ": " + detail);
}

bool Breakpoint::is_hit_by(const TimelineEvent& event) const {
    if (event.kind != kind || track.value_or(event.track) != event.track) return false;
    if (name.empty() || event.name == name) return true;
    const auto is_within = [&](const std::string& path) {
        return ("/" + path + "/").find("/" + name + "/") != std::string::npos;
    };
    return kind == TimelineEvent::Kind::State && is_within(event.name) &&
           !is_within(event.previous_state);
}

std::span<const TimelineEvent> TimelineTrack::events_until(Ticks tick) const {
    return {events.begin(), std::ranges::upper_bound(events, tick, {}, &TimelineEvent::at)};
}

void Timeline::record(const Match& match, std::span<const TimelineEvent> events) {
    const Ticks now = match.world.now;
    for (const Ship& ship : match.world.ships) {
        if (!tracks_.contains(track_of(ship.id)))
            tracks_[track_of(ship.id)] = {name_of(match, ship.identity()), ship.identity(), now};
    }
    for (const SquadMind& squad : match.squads) {
        if (!tracks_.contains(track_of(squad.id)))
            tracks_[track_of(squad.id)] = {
                "Squad " + match.content->level.squads.name(squad.def_id), std::nullopt, now};
    }
    for (auto& [id, track] : tracks_) {
        if (id != TimelineTrackId::Level && !track.ended &&
            find_by_id(match.world.ships, static_cast<ShipId>(id)) == nullptr &&
            find_by_id(match.squads, static_cast<SquadId>(id)) == nullptr)
            track.ended = now;
    }
    for (const TimelineEvent& event : events) {
        const auto track = tracks_.find(event.track);
        if (track != tracks_.end()) track->second.events.push_back(event);
    }
}

void Timeline::erase_after(Ticks tick) {
    for (auto& [id, track] : tracks_) {
        if (track.ended > tick) track.ended.reset();
        std::erase_if(track.events, [&](const TimelineEvent& event) {
            return event.at > tick || (event.at == tick && event.by_edit);
        });
    }
    // A track that a discarded edit created is now empty, so erase it. If its ship or squad still
    // exists, record() creates the track again.
    std::erase_if(tracks_, [&](const auto& entry) {
        const auto& [id, track] = entry;
        return id != TimelineTrackId::Level && track.began >= tick && track.events.empty();
    });
}

void Timeline::erase_before(Ticks tick) {
    std::erase_if(tracks_,
                  [&](const auto& entry) { return entry.second.ended.value_or(tick) < tick; });
    for (auto& [id, track] : tracks_) {
        // Keep the last state change before `tick`, because that state is still active.
        Ticks state_began;
        for (const TimelineEvent& old : track.events) {
            if (old.at < tick && old.kind == TimelineEvent::Kind::State) state_began = old.at;
        }
        std::erase_if(track.events, [&](const TimelineEvent& old) {
            return old.at < tick &&
                   (old.kind != TimelineEvent::Kind::State || old.at != state_began);
        });
    }
}

}  // namespace toroids
