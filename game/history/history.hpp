// A match that can be rewound. It keeps every turn, and copies of the match a few seconds apart:
// any tick is the copy before it, and the turns since.
#pragma once

#include <deque>

#include "history/retention.hpp"
#include "history/timeline.hpp"
#include "history/turn.hpp"
#include "match/debrief.hpp"

namespace toroids {

/// All that goes back when a match does.
struct Moment {
    Match match;
    Debrief debrief;
    std::optional<Ticks> ended;  ///< when it was decided; the world plays on
};

class History {
public:
    History(std::shared_ptr<const Content> content, const Setup& setup, const Pilots& pilots,
            Report& report);

    /// At end() this has the edits that have been made there. Anywhere else, it is as the tick left
    /// it, so going back to an edit and on from there undoes it.
    const Moment& moment() const { return moment_; }
    const Match& match() const { return moment_.match; }
    Ticks now() const { return moment_.match.world.now; }
    Ticks end() const { return {static_cast<std::int32_t>(sticks_.size())}; }
    bool is_live() const { return now() == end(); }
    std::size_t copies_kept() const { return copies_.size(); }
    const Timeline& timeline() const { return timeline_; }
    /// Those of the latest tick.
    std::span<const Happening> latest() const { return latest_; }
    /// The one that began on that tick, which is before end().
    Turn turn(Ticks tick) const;

    /// One tick: a new one if it is live, and otherwise the one that was, whatever the sticks say.
    void advance(const Sticks& sticks, Report& report);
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
    std::string edit(const Edit& edit, Report& report);

private:
    Retention retention() const { return Retention(match().world.ships.size()); }
    void play_from_copy(Ticks tick, bool must_restore);
    void play_turn(Report& report);
    void redo_edits();
    void keep_copy();

    Moment moment_;
    std::deque<Sticks> sticks_;
    std::map<Ticks, std::vector<Edit>> edits_;
    std::map<Ticks, Moment> copies_;
    Timeline timeline_;
    std::vector<Happening> latest_;
};

}  // namespace toroids
