#include "history/timeline.hpp"

#include <functional>

#include "brains/planning/decision_maker.hpp"
#include "match/match_edits.hpp"

namespace toroids {
namespace {

// A mind reports only the start of a step. So this compares the track's last bar with what the mind
// is running, and returns the event that puts the track right, if it is wrong.
std::optional<TimelineEvent> resume_event(const BrainDef& brain, const Mind& mind,
                                          const TimelineEvent& bar) {
    const ai::StateId leaf = mind.decision.run.leaf();
    if (leaf == ai::StateId::Global) return std::nullopt;
    const bool deliberates = std::ranges::any_of(brain.machine->path(leaf), [&](ai::StateId state) {
        return brain.behaviour(state).deliberates;
    });
    const RunningBehaviours running = deliberates ? running_behaviours(mind) : RunningBehaviours{};
    const auto is_the_bar = [&](std::size_t index) {
        return name_of(*brain.decision_maker, index) == bar.name;
    };
    const bool is_state_bar = bar.kind == TimelineEvent::Kind::State;
    if (running.empty() ? is_state_bar : std::ranges::any_of(running, is_the_bar))
        return std::nullopt;
    const std::string name = running.empty() ? brain.machine->path_name(leaf)
                                             : name_of(*brain.decision_maker, running.back());
    if (name == bar.name) return std::nullopt;
    return TimelineEvent{TimelineEvent::Kind::Resume, bar.track, name,
                         is_state_bar ? "after an interruption" : bar.name + " has ended"};
}

}  // namespace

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

const TimelineEvent* TimelineTrack::bar_at(Ticks tick) const {
    const auto past = events_until(tick);
    const auto found =
        std::find_if(past.rbegin(), past.rend(), std::mem_fn(&TimelineEvent::starts_bar));
    return found != past.rend() ? &*found : nullptr;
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
    for (const Mind& mind : match.minds) {
        const BrainDef& brain = match.content->assets.brains[mind.brain];
        if (!brain.decision_maker) continue;
        TimelineTrack& track = tracks_.at(track_of(mind.id));
        const TimelineEvent* bar = track.bar_at(now);
        if (auto resumed = bar ? resume_event(brain, mind, *bar) : std::nullopt) {
            resumed->at = now;
            resumed->by_edit = !events.empty() && events.back().by_edit;
            track.events.push_back(std::move(*resumed));
        }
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
        // Keep the bar that is showing at `tick`, and the state that is still active then.
        Ticks state_began;
        Ticks bar_began;
        for (const TimelineEvent& old : track.events_until(tick - Ticks{1})) {
            if (old.kind == TimelineEvent::Kind::State) state_began = old.at;
            if (old.starts_bar()) bar_began = old.at;
        }
        std::erase_if(track.events, [&](const TimelineEvent& old) {
            const bool is_active =
                (old.kind == TimelineEvent::Kind::State && old.at == state_began) ||
                (old.starts_bar() && old.at == bar_began);
            return old.at < tick && !is_active;
        });
    }
}

}  // namespace toroids
