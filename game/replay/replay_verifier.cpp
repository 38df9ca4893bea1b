#include "replay/replay_verifier.hpp"

#include <fmt/format.h>

#include "match/event_log.hpp"
#include "match/state_hash.hpp"
#include "view/compose_frame.hpp"

namespace toroids {

void ReplayVerifier::step() {
    if (is_over()) return;
    try {
        const ReplaySegment& reel = replay_->reel_at(next_);
        if (reel.first == next_) cues_ = reel.cues;
        if (reel.first == next_ && depth_ == VerifyDepth::All) {
            stills_ = reel.stills();
            events_ = reel.events();
        }
        const TickRecord cue = take_cue(cues_);
        TickReport report;
        const std::string events = play(cue.turn, report);
        compare(cue, report, events);
    } catch (const ContentError& error) {
        fault_ = fmt::format("this version cannot load its content ({})", error.what());
    } catch (const std::runtime_error& error) {
        fault_ = fmt::format("it cannot be followed at {} ({})", clock_time(next_), error.what());
    }
    next_ += Ticks{1};
}

void ReplayVerifier::finish() {
    while (!is_over()) step();
}

// Returns the event-log lines that precede the tick's own: the start line, or those of edits.
std::string ReplayVerifier::play(const TickInput& turn, TickReport& report) {
    if (!history_) {
        std::string_view bytes = replay_->opening;
        const ReplayHeader opening = take_opening(bytes);
        history_.emplace(opening.content, opening.setup, opening.pilots, report);
        return start_line(opening.setup);
    }
    std::string events;
    for (const MatchEdit& edit : turn.edits) {
        TickReport edited;
        const std::string what = history_->edit(edit, edited);
        events += edit_lines(history_->match(), what, edited);
    }
    history_->advance(turn.sticks, report);
    return events;
}

void ReplayVerifier::compare(const TickRecord& cue, const TickReport& report,
                             const std::string& events) {
    const Match& match = history_->match();
    const auto differs = [&](const char* what) {
        fault_ = fmt::format("{} at {} (tick {})", what, clock_time(next_), next_.count);
    };
    const ReplaySegment& reel = replay_->reel_at(next_);
    const auto i = static_cast<std::size_t>((next_ - reel.first).count);
    if (cue.hash && *cue.hash != hash_of(match)) {
        differs("the match has gone another way");
    } else if (depth_ == VerifyDepth::All && i == 0 && reel.props->packed != pack_props(match)) {
        differs("the art or the terrain differs");
    } else if (depth_ == VerifyDepth::All && stills_[i] != still_of(compose(match, report, {}))) {
        differs("the frame differs");
    } else if (depth_ == VerifyDepth::All && events_[i] != events + event_lines(match, report)) {
        differs("the events differ");
    }
}

}  // namespace toroids
