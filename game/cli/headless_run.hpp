// Plays matches with no window for `toroids sim`, and writes their event log, their replays and a
// screenshot.
#pragma once

#include "cli/cli_options.hpp"
#include "cli/output_file.hpp"
#include "cli/replay_output_files.hpp"
#include "client/render/scene_renderer.hpp"
#include "history/match_history.hpp"
#include "match/event_log.hpp"
#include "replay/input_records.hpp"

namespace toroids {

/// One run of `sim`: a level, or the fights of an Expedition.
class HeadlessRun {
public:
    /// `log` may be null. All the references must outlive this.
    HeadlessRun(const CliOptions& options, std::uint64_t seed, std::ostream* log,
                ReplayOutputFiles& recordings, bool keeps_picture);

    void log(const std::string& lines) const;

    /// Plays until the match has an outcome, or the run has lasted for `limit`.
    MatchSnapshot play(const ReplayHeader& header, Ticks limit);

    /// Returns the last tick that was played, as a PNG file. It needs `keeps_picture`, and a match.
    std::string screenshot() const;

    SimResult& result() { return result_; }
    std::string result_line();

private:
    void timed_tick(Match& match, TickReport& report);

    const CliOptions& options_;
    std::ostream* log_;
    ReplayOutputFiles& recordings_;
    bool keeps_picture_;
    SimResult result_;
    std::vector<float> tick_microseconds_;
    double ai_microseconds_ = 0;

    // The latest match as it is drawn.
    std::optional<Match> last_match_;
    SceneRenderer scene_;
    Frame frame_;
};

}  // namespace toroids
