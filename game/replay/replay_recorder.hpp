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
    ReplayRecorder(const ReplayHeader& opening, std::ostream* copy);

    /// For every tick from 0, with the turn that led to it and its lines of the event log. A tick
    /// that has been given before takes the place of that one, and of all after it.
    void add(const Match& match, const TickInput& turn, const Frame& frame,
             const std::string& events);
    /// A whole replay, of the match so far.
    std::string file();
    /// Ends the copy. Nothing more goes to it.
    void close();

private:
    struct OpenSegment {
        Ticks first;
        int count = 0;
        std::string cues;
        std::string frames;
        std::string events;
        FrameDeltaCoder coder;
    };

    void write(std::string_view bytes);
    void close_reel();

    std::string file_;
    std::ostream* copy_;
    std::shared_ptr<const GameContent> dressed_for_;
    OpenSegment reel_;
};

}  // namespace toroids
