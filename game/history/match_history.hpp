// A match that can be rewound. It keeps the input of every tick, and snapshots a few seconds apart.
// To reach a tick, it restores the previous snapshot and simulates the inputs since.
#pragma once

#include <deque>

#include "history/annotation_history.hpp"
#include "history/retention_policy.hpp"
#include "history/tick_input.hpp"
#include "history/timeline.hpp"
#include "match/player_habits.hpp"
#include "match/ploy_statistics.hpp"

namespace toroids {

/// All the state that a rewind restores.
struct MatchSnapshot {
    Match match;
    PloyStatistics ploy_statistics;
    PlayerHabits habits;
    /// When the outcome was decided. The world keeps running after that.
    std::optional<Ticks> ended_at;
};

class MatchHistory {
public:
    MatchHistory(std::shared_ptr<const GameContent> content, const MatchSetup& setup,
                 const AutopilotsBySeat& pilots, TickReport& report);

    /// The current state. At end() it includes the edits made on that tick. At any other tick it
    /// does not, so rewinding to an edit and resuming from there undoes the edit.
    const MatchSnapshot& snapshot() const { return current_; }
    const Match& match() const { return current_.match; }
    Ticks now() const { return current_.match.world.now; }
    Ticks end() const { return {static_cast<std::int32_t>(commands_.size())}; }
    bool is_live() const { return now() == end(); }
    std::size_t snapshot_count() const { return snapshots_.size(); }
    const Timeline& timeline() const { return timeline_; }
    /// The timeline events of the latest tick.
    std::span<const TimelineEvent> latest_events() const { return latest_events_; }
    /// The input of the tick that began at `tick`, which must be before end().
    TickInput input_at(Ticks tick) const;

    /// Runs one tick. If is_live(), records and uses `commands` and `annotations`. Otherwise
    /// ignores them and replays the recorded input.
    void advance(const RecordedCommands& commands, TickReport& report,
                 const AnnotationsBySeat& annotations = {});
    /// Goes to `tick`, clamped to the recorded range. The cost is that of simulating from the
    /// previous snapshot. With very many ships, if `tick` is long after that snapshot, this goes to
    /// the next snapshot instead.
    void seek(Ticks tick);
    /// Discards everything after now(), which becomes end().
    void discard_future();
    /// Whether there are edits at end(), which are the only ones that undo() removes.
    bool can_undo() const { return is_live() && edits_.contains(now()); }
    void undo();
    /// Applies an edit, discards the future, and returns a description of the edit. If it throws
    /// EditError, the future is kept.
    std::string edit(const MatchEdit& edit, TickReport& report);

private:
    SnapshotRetentionPolicy retention() const {
        return SnapshotRetentionPolicy(match().world.ships.size());
    }
    void simulate_from_snapshot(Ticks tick, bool must_restore);
    void simulate_tick(TickReport& report);
    void reapply_edits();
    void save_snapshot();

    MatchSnapshot current_;
    std::deque<RecordedCommands> commands_;
    AnnotationHistory annotations_;
    std::map<Ticks, std::vector<MatchEdit>> edits_;
    std::map<Ticks, MatchSnapshot> snapshots_;
    Timeline timeline_;
    std::vector<TimelineEvent> latest_events_;
};

}  // namespace toroids
