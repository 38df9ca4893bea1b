#include "history/timeline.hpp"

#include "match/match_edits.hpp"

namespace toroids {

ShipId ship_for(const Match& match, TrackId track) {
    auto found = static_cast<ShipId>(track);
    for (const Ship& ship : match.world.ships) {
        if (ship.squad != static_cast<SquadId>(track)) continue;
        found = ship.id;
        if (ship.pennant) break;
    }
    return found;
}

std::string TimelineEvent::text() const {
    return (before.empty() ? "" : before + " > ") + name + (detail.empty() ? "" : ": " + detail);
}

bool Breakpoint::is_hit_by(const TimelineEvent& happening) const {
    if (happening.kind != kind || track.value_or(happening.track) != happening.track) return false;
    if (name.empty() || happening.name == name) return true;
    const auto is_within = [&](const std::string& path) {
        return ("/" + path + "/").find("/" + name + "/") != std::string::npos;
    };
    return kind == TimelineEvent::Kind::State && is_within(happening.name) &&
           !is_within(happening.before);
}

std::span<const TimelineEvent> TimelineTrack::until(Ticks tick) const {
    return {happenings.begin(), std::ranges::upper_bound(happenings, tick, {}, &TimelineEvent::at)};
}

void Timeline::note(const Match& match, std::span<const TimelineEvent> happenings) {
    const Ticks now = match.world.now;
    for (const Ship& ship : match.world.ships) {
        if (!tracks_.contains(track_of(ship.id)))
            tracks_[track_of(ship.id)] = {name_of(match, ship.owner()), ship.owner(), now};
    }
    for (const SquadMind& squad : match.squads) {
        if (!tracks_.contains(track_of(squad.id)))
            tracks_[track_of(squad.id)] = {"Squad " + match.content->level.squads.name(squad.plan),
                                           std::nullopt, now};
    }
    for (auto& [id, track] : tracks_) {
        if (id != TrackId::Level && !track.ended &&
            find_by_id(match.world.ships, static_cast<ShipId>(id)) == nullptr &&
            find_by_id(match.squads, static_cast<SquadId>(id)) == nullptr)
            track.ended = now;
    }
    for (const TimelineEvent& happening : happenings) {
        const auto track = tracks_.find(happening.track);
        if (track != tracks_.end()) track->second.happenings.push_back(happening);
    }
}

void Timeline::forget_after(Ticks tick) {
    for (auto& [id, track] : tracks_) {
        if (track.ended > tick) track.ended.reset();
        std::erase_if(track.happenings, [&](const TimelineEvent& happening) {
            return happening.at > tick || (happening.at == tick && happening.by_edit);
        });
    }
    // A track that a discarded edit created is now empty, so erase it. If its ship or squad still
    // exists, record() creates the track again.
    std::erase_if(tracks_, [&](const auto& entry) {
        const auto& [id, track] = entry;
        return id != TrackId::Level && track.began >= tick && track.happenings.empty();
    });
}

void Timeline::forget_before(Ticks tick) {
    std::erase_if(tracks_,
                  [&](const auto& entry) { return entry.second.ended.value_or(tick) < tick; });
    for (auto& [id, track] : tracks_) {
        // Keep the last state change before `tick`, because that state is still active.
        Ticks state_began;
        for (const TimelineEvent& old : track.happenings) {
            if (old.at < tick && old.kind == TimelineEvent::Kind::State) state_began = old.at;
        }
        std::erase_if(track.happenings, [&](const TimelineEvent& old) {
            return old.at < tick &&
                   (old.kind != TimelineEvent::Kind::State || old.at != state_began);
        });
    }
}

}  // namespace toroids
