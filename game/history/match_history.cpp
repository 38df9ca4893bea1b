#include "history/match_history.hpp"

namespace toroids {

MatchHistory::MatchHistory(std::shared_ptr<const GameContent> content, const MatchSetup& setup,
                           const AutopilotsBySeat& pilots, TickReport& report)
    : current_{start_match(std::move(content), setup, pilots, report)} {
    current_.ploy_statistics.record(match(), report);
    timeline_.record(match(), timeline_events_in(match(), report));
    save_snapshot();
}

TickInput MatchHistory::input_at(Ticks tick) const {
    const auto edits = edits_.find(tick);
    return {edits != edits_.end() ? edits->second : std::vector<MatchEdit>{},
            commands_.at(static_cast<std::size_t>(tick.count)), annotations_.at(tick)};
}

void MatchHistory::advance(const RecordedCommands& commands, TickReport& report,
                           const AnnotationsBySeat& annotations) {
    const bool is_new = is_live();
    if (is_new) {
        commands_.push_back(commands);
        annotations_.record(now(), annotations);
    } else {
        reapply_edits();
    }
    simulate_tick(report);
    latest_events_ = timeline_events_in(match(), report);
    if (is_new) timeline_.record(match(), latest_events_);
    if (const auto start = retention().timeline_start(now()); start && is_new)
        timeline_.erase_before(*start);
    if (is_live()) reapply_edits();
    report.timings.end("history");
}

void MatchHistory::seek(Ticks tick) {
    tick = std::clamp(tick, Ticks{}, end());
    const auto next_snapshot = snapshots_.upper_bound(tick);
    const Ticks from = std::max(std::prev(next_snapshot)->first, now() <= tick ? now() : Ticks{});
    if (retention().is_catch_up_too_long(tick - from) && next_snapshot != snapshots_.end())
        tick = next_snapshot->first;
    if (tick == now()) return;
    simulate_from_snapshot(tick, tick < now());
    if (is_live()) reapply_edits();
}

void MatchHistory::undo() {
    edits_.erase(now());
    simulate_from_snapshot(now(), true);
    timeline_.erase_after(now());
    timeline_.record(match(), {});
}

void MatchHistory::simulate_from_snapshot(Ticks tick, bool must_restore) {
    const auto& [saved_at, saved] = *std::prev(snapshots_.upper_bound(tick));
    if (must_restore || saved_at > now()) current_ = saved;
    while (now() < tick) {
        TickReport discarded_report;
        reapply_edits();
        simulate_tick(discarded_report);
    }
    latest_events_.clear();
}

void MatchHistory::discard_future() {
    if (is_live()) return;
    commands_.resize(static_cast<std::size_t>(now().count));
    annotations_.erase_from(now());
    edits_.erase(edits_.lower_bound(now()), edits_.end());
    snapshots_.erase(snapshots_.upper_bound(now()), snapshots_.end());
    timeline_.erase_after(now());
    timeline_.record(match(), {});
}

std::string MatchHistory::edit(const MatchEdit& edit, TickReport& report) {
    Match edited = match();
    std::string description = toroids::apply(edited, edit, report);
    discard_future();
    current_.match = std::move(edited);
    edits_[now()].push_back(edit);

    std::vector<TimelineEvent> events = timeline_events_in(match(), report);
    events.push_back({.kind = TimelineEvent::Kind::Edit, .name = description, .at = now()});
    for (TimelineEvent& event : events) event.by_edit = true;
    timeline_.record(match(), events);
    return description;
}

void MatchHistory::simulate_tick(TickReport& report) {
    std::array<Command, max_seats> commands;
    std::ranges::transform(commands_.at(static_cast<std::size_t>(now().count)), commands.begin(),
                           &RecordedCommand::command);
    annotate(current_.match, annotations_.at(now()), report);
    tick(current_.match, commands, report);
    if (!current_.ended_at) {
        current_.ploy_statistics.record(match(), report);
        current_.habits.record(match(), report);
    }
    if (!current_.ended_at && match().world.progress.outcome) current_.ended_at = now();
    if (now().count % SnapshotRetentionPolicy::snapshot_period.count == 0) save_snapshot();
}

void MatchHistory::reapply_edits() {
    const auto edits = edits_.find(now());
    if (edits == edits_.end()) return;
    TickReport discarded_report;
    for (const MatchEdit& edit : edits->second)
        toroids::apply(current_.match, edit, discarded_report);
}

void MatchHistory::save_snapshot() {
    snapshots_.try_emplace(now(), current_);
    std::vector<Ticks> times;
    times.reserve(snapshots_.size());
    for (const auto& [at, saved] : snapshots_) times.push_back(at);
    if (const auto evicted = retention().snapshot_to_evict(times, now(), end()))
        snapshots_.erase(*evicted);
}

}  // namespace toroids
