// A match that can be rewound. It keeps every turn, and copies of the match a few seconds apart:
// any tick is the copy before it, and the turns since.
#pragma once

#include <deque>

#include "history/retention_policy.hpp"
#include "history/tick_input.hpp"
#include "history/timeline.hpp"
#include "match/ploy_statistics.hpp"

namespace toroids {

/// All that goes back when a match does.
struct MatchSnapshot {
    Match match;
    PloyStatistics debrief;
    std::optional<Ticks> ended;  ///< when it was decided; the world plays on
};

class MatchHistory {
public:
    MatchHistory(std::shared_ptr<const GameContent> content, const MatchSetup& setup,
                 const SeatPilots& pilots, TickReport& report);

    /// At end() this has the edits that have been made there. Anywhere else, it is as the tick left
    /// it, so going back to an edit and on from there undoes it.
    const MatchSnapshot& moment() const { return moment_; }
    const Match& match() const { return moment_.match; }
    Ticks now() const { return moment_.match.world.now; }
    Ticks end() const { return {static_cast<std::int32_t>(sticks_.size())}; }
    bool is_live() const { return now() == end(); }
    std::size_t copies_kept() const { return copies_.size(); }
    const Timeline& timeline() const { return timeline_; }
    /// Those of the latest tick.
    std::span<const TimelineEvent> latest() const { return latest_; }
    /// The one that began on that tick, which is before end().
    TickInput turn(Ticks tick) const;

    /// One tick: a new one if it is live, and otherwise the one that was, whatever the sticks say.
    void advance(const RecordedCommands& sticks, TickReport& report);
    /// Clamped to what there is. The cost is that of the ticks since the nearest copy.
    /// In a crowd, a tick that is long after any copy is out of reach, and it goes to the next
    /// copy.
    void seek(Ticks tick);
    /// Makes the present the end.
    void forget_future();
    /// Those that have been made at the end.
    bool can_undo() const { return is_live() && edits_.contains(now()); }
    void undo();
    /// Forgets the future too, unless it throws EditError. Returns what it did, in words.
    std::string edit(const MatchEdit& edit, TickReport& report);

private:
    RetentionPolicy retention() const { return RetentionPolicy(match().world.ships.size()); }
    void play_from_copy(Ticks tick, bool must_restore);
    void play_turn(TickReport& report);
    void redo_edits();
    void keep_copy();

    MatchSnapshot moment_;
    std::deque<RecordedCommands> sticks_;
    std::map<Ticks, std::vector<MatchEdit>> edits_;
    std::map<Ticks, MatchSnapshot> copies_;
    Timeline timeline_;
    std::vector<TimelineEvent> latest_;
};

}  // namespace toroids
