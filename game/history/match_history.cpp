#include "history/match_history.hpp"

namespace toroids {

MatchHistory::MatchHistory(std::shared_ptr<const GameContent> content, const MatchSetup& setup,
                           const SeatPilots& pilots, TickReport& report)
    : moment_{start_match(std::move(content), setup, pilots, report)} {
    moment_.debrief.note(match(), report);
    timeline_.note(match(), happenings_in(match(), report));
    keep_copy();
}

TickInput MatchHistory::turn(Ticks tick) const {
    const auto edits = edits_.find(tick);
    return {edits != edits_.end() ? edits->second : std::vector<MatchEdit>{},
            sticks_.at(static_cast<std::size_t>(tick.count))};
}

void MatchHistory::advance(const RecordedCommands& sticks, TickReport& report) {
    const bool is_new = is_live();
    if (is_new) {
        sticks_.push_back(sticks);
    } else {
        redo_edits();
    }
    play_turn(report);
    latest_ = happenings_in(match(), report);
    if (is_new) timeline_.note(match(), latest_);
    if (const auto start = retention().timeline_start(now()); start && is_new)
        timeline_.forget_before(*start);
    if (is_live()) redo_edits();
    report.laps.end("history");
}

void MatchHistory::seek(Ticks tick) {
    tick = std::clamp(tick, Ticks{}, end());
    const auto next_copy = copies_.upper_bound(tick);
    const Ticks from = std::max(std::prev(next_copy)->first, now() <= tick ? now() : Ticks{});
    if (retention().is_too_far(tick - from) && next_copy != copies_.end()) tick = next_copy->first;
    if (tick == now()) return;
    play_from_copy(tick, tick < now());
    if (is_live()) redo_edits();
}

void MatchHistory::undo() {
    edits_.erase(now());
    play_from_copy(now(), true);
    timeline_.forget_after(now());
    timeline_.note(match(), {});
}

void MatchHistory::play_from_copy(Ticks tick, bool must_restore) {
    const auto& [copied, copy] = *std::prev(copies_.upper_bound(tick));
    if (must_restore || copied > now()) moment_ = copy;
    while (now() < tick) {
        TickReport unheard;
        redo_edits();
        play_turn(unheard);
    }
    latest_.clear();
}

void MatchHistory::forget_future() {
    if (is_live()) return;
    sticks_.resize(static_cast<std::size_t>(now().count));
    edits_.erase(edits_.lower_bound(now()), edits_.end());
    copies_.erase(copies_.upper_bound(now()), copies_.end());
    timeline_.forget_after(now());
    timeline_.note(match(), {});
}

std::string MatchHistory::edit(const MatchEdit& edit, TickReport& report) {
    Match edited = match();
    std::string what = toroids::apply(edited, edit, report);
    forget_future();
    moment_.match = std::move(edited);
    edits_[now()].push_back(edit);

    std::vector<TimelineEvent> happenings = happenings_in(match(), report);
    happenings.push_back({.kind = TimelineEvent::Kind::Edit, .name = what, .at = now()});
    for (TimelineEvent& happening : happenings) happening.by_edit = true;
    timeline_.note(match(), happenings);
    return what;
}

void MatchHistory::play_turn(TickReport& report) {
    std::array<Command, most_seats> commands;
    std::ranges::transform(sticks_.at(static_cast<std::size_t>(now().count)), commands.begin(),
                           &RecordedCommand::command);
    tick(moment_.match, commands, report);
    if (!moment_.ended) moment_.debrief.note(match(), report);
    if (!moment_.ended && match().world.progress.outcome) moment_.ended = now();
    if (now().count % RetentionPolicy::copy_period.count == 0) keep_copy();
}

void MatchHistory::redo_edits() {
    const auto edits = edits_.find(now());
    if (edits == edits_.end()) return;
    TickReport unheard;
    for (const MatchEdit& edit : edits->second) toroids::apply(moment_.match, edit, unheard);
}

void MatchHistory::keep_copy() {
    copies_.try_emplace(now(), moment_);
    std::vector<Ticks> times;
    times.reserve(copies_.size());
    for (const auto& [at, copy] : copies_) times.push_back(at);
    if (const auto spare = retention().spare_copy(times, now(), end())) copies_.erase(*spare);
}

}  // namespace toroids
