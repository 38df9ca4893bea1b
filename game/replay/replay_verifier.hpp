// Plays a replay's turns through this version's simulation, to see whether the same game comes out.
#pragma once

#include "history/match_history.hpp"
#include "replay/input_records.hpp"
#include "replay/replay.hpp"

namespace toroids {

class ReplayVerifier {
public:
    enum class VerifyDepth : std::uint8_t {
        Hashes,  ///< enough for the lab
        All,     ///< every frame and event too
    };

    /// `replay` must outlive it.
    ReplayVerifier(const Replay& replay, VerifyDepth depth) : replay_(&replay), depth_(depth) {}

    /// One more tick, so that a window can spread the work out.
    void step();
    void finish();

    Ticks reached() const { return next_; }
    bool is_over() const { return fault_ || next_ > replay_->end(); }
    /// Why it does not match, as a clause: "the match differs at 0:12.0".
    const std::optional<std::string>& fault() const { return fault_; }
    /// Once it is over with no fault.
    const MatchHistory& history() const { return *history_; }

private:
    std::string play(const TickInput& turn, TickReport& report);
    void compare(const TickRecord& cue, const TickReport& report, const std::string& events);

    const Replay* replay_;
    VerifyDepth depth_;
    std::optional<MatchHistory> history_;
    Ticks next_;
    std::optional<std::string> fault_;
    // Of the reel that it is in.
    std::string_view cues_;
    std::vector<EncodedFrame> stills_;
    std::vector<std::string_view> events_;
};

}  // namespace toroids
