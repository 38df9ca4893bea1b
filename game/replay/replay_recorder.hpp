// Writes a replay as its match is played. docs/replays.md gives the format.
#pragma once

#include <ostream>

#include "replay/frame_delta_coder.hpp"
#include "replay/input_records.hpp"

namespace toroids {

class ReplayRecorder {
public:
    /// `copy` may be null. Otherwise it must outlive the recorder, and gets each chunk as it is
    /// made, so that a crash loses only the last two seconds.
    ReplayRecorder(const ReplayHeader& header, std::ostream* copy);

    /// Call it for every tick from 0, with the input that led to the tick and the tick's lines of
    /// the event log. Adding a tick again replaces the earlier one, and all ticks after it.
    void add(const Match& match, const TickInput& input, const Frame& frame,
             const std::string& events);
    /// Returns a complete replay of the match so far.
    std::string file_bytes();
    /// Writes the End chunk to `copy`. Nothing more is written to that stream.
    void close();

private:
    struct ReplaySegmentInProgress {
        Ticks first;
        int count = 0;
        std::string inputs;
        std::string frames;
        std::string events;
        std::string annotations;
        AnnotationsBySeat latest_annotations;
        FrameDeltaCoder coder;
    };

    void write(std::string_view bytes);
    void flush_segment();

    std::string file_;
    std::ostream* copy_;
    std::shared_ptr<const GameContent> assets_written_for_;
    ReplaySegmentInProgress segment_;
};

}  // namespace toroids
