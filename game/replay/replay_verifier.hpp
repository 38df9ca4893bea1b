// Runs a replay's inputs through this version's simulation, to check that the same game results.
#pragma once

#include "history/match_history.hpp"
#include "replay/input_records.hpp"
#include "replay/replay.hpp"

namespace toroids {

class ReplayVerifier {
public:
    enum class ReplayVerifyDepth : std::uint8_t {
        Hashes,  ///< compares only the match's hashes, which is enough for the lab
        All,     ///< also compares every frame and event
    };

    /// `replay` must outlive the verifier.
    ReplayVerifier(const Replay& replay, ReplayVerifyDepth depth)
        : replay_(&replay), depth_(depth) {}

    /// Verifies one more tick, so that the client can spread the work over its frames.
    void step();
    void finish();

    Ticks reached() const { return next_; }
    bool is_finished() const { return mismatch_ || next_ > replay_->end(); }
    /// Why the replay does not match, as a clause: "the frame differs at 0:12.0 (tick 720)".
    const std::optional<std::string>& mismatch() const { return mismatch_; }
    /// Valid once verification has finished with no mismatch.
    const MatchHistory& history() const { return *history_; }

private:
    std::string simulate_tick(const TickInput& input, TickReport& report);
    void compare(const ReplayTickRecord& record, const TickReport& report,
                 const std::string& events);

    const Replay* replay_;
    ReplayVerifyDepth depth_;
    std::optional<MatchHistory> history_;
    Ticks next_;
    std::optional<std::string> mismatch_;
    // The data of the current segment.
    std::string_view input_bytes_;
    std::vector<AnnotationsBySeat> annotations_;
    std::vector<EncodedFrame> encoded_frames_;
    std::vector<std::string_view> events_;
};

}  // namespace toroids
