#include "replay/replay_verifier.hpp"

#include <fmt/format.h>

#include "match/event_log.hpp"
#include "match/state_hash.hpp"
#include "view/compose_frame.hpp"

namespace toroids {

void ReplayVerifier::step() {
    if (is_finished()) return;
    try {
        const ReplaySegment& segment = replay_->segment_at(next_);
        if (segment.first == next_) {
            input_bytes_ = segment.input_bytes;
            annotations_ = segment.annotations();
        }
        if (segment.first == next_ && depth_ == ReplayVerifyDepth::All) {
            encoded_frames_ = segment.encoded_frames();
            events_ = segment.events();
        }
        ReplayTickRecord record = read_tick_record(input_bytes_);
        record.input.annotations =
            annotations_.at(static_cast<std::size_t>((next_ - segment.first).count));
        TickReport report;
        const std::string events = simulate_tick(record.input, report);
        compare(record, report, events);
    } catch (const ContentError& error) {
        mismatch_ = fmt::format("this version cannot load its content ({})", error.what());
    } catch (const std::runtime_error& error) {
        mismatch_ =
            fmt::format("it cannot be followed at {} ({})", clock_time(next_), error.what());
    }
    next_ += Ticks{1};
}

void ReplayVerifier::finish() {
    while (!is_finished()) step();
}

// Returns the event-log lines that precede the tick's own: the start line, or those of edits.
std::string ReplayVerifier::simulate_tick(const TickInput& input, TickReport& report) {
    if (!history_) {
        std::string_view bytes = replay_->header_bytes;
        const ReplayHeader header = read_header(bytes);
        history_.emplace(header.content, header.setup, header.pilots, report);
        return start_line(header.setup);
    }
    std::string events;
    for (const MatchEdit& edit : input.edits) {
        TickReport edited;
        const std::string what = history_->edit(edit, edited);
        events += edit_lines(history_->match(), what, edited);
    }
    history_->advance(input.commands, report, input.annotations);
    return events;
}

void ReplayVerifier::compare(const ReplayTickRecord& record, const TickReport& report,
                             const std::string& events) {
    const Match& match = history_->match();
    const auto differs = [&](const char* what) {
        mismatch_ = fmt::format("{} at {} (tick {})", what, clock_time(next_), next_.count);
    };
    const ReplaySegment& segment = replay_->segment_at(next_);
    const auto i = static_cast<std::size_t>((next_ - segment.first).count);
    if (record.hash && *record.hash != hash_of(match)) {
        differs("the match has gone another way");
    } else if (depth_ == ReplayVerifyDepth::All && i == 0 &&
               segment.assets->packed != pack_replay_assets(match)) {
        differs("the art or the terrain differs");
    } else if (depth_ == ReplayVerifyDepth::All &&
               encoded_frames_[i] != encode_frame(compose_frame(match, report, {}))) {
        differs("the frame differs");
    } else if (depth_ == ReplayVerifyDepth::All &&
               events_[i] != events + event_lines(match, report)) {
        differs("the events differ");
    }
}

}  // namespace toroids
