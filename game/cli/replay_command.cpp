// `toroids replay` with --verify or --events, which opens no window.
#include <fmt/format.h>

#include <iostream>

#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "match/state_hash.hpp"
#include "platform/environment.hpp"
#include "replay/replay_verifier.hpp"

namespace toroids {

Replay load_requested_replay(const CliOptions& options) {
    if (!options.files.empty()) return read_replay(options.files.front());
    const auto last = ReplayStore(platform::user_data_folder() / "replays").last();
    if (!last) throw ReplayError("no game has been played yet; name a replay");
    return read_replay(*last);
}

ExitStatus run_headless_replay_command(const CliOptions& options) {
    const Replay replay = load_requested_replay(options);
    if (options.events) {
        OutputFile events(options.events, OutputFileKind::EventLog, options.force);
        std::string log;
        for (const ReplaySegment& segment : replay.segments) {
            for (const std::string_view lines : segment.events()) log += lines;
        }
        *events.start() << log;
        events.flush_or_throw();
    }
    if (!options.verify) {
        if (replay.is_truncated) std::cerr << "toroids: " << replay.truncation_notice() << '\n';
        return ExitStatus::Done;
    }

    ReplayVerifier verifier(replay, ReplayVerifier::ReplayVerifyDepth::All);
    verifier.finish();
    if (verifier.mismatch())
        throw ReplayError(replay.name + " does not verify: " + *verifier.mismatch());
    if (replay.is_truncated)
        throw ReplayError(replay.truncation_notice() + " That much of it verifies.");
    print_result(fmt::format("{{\"hash\":\"{:016x}\",\"ticks\":{},\"verified\":true}}\n",
                             hash_of(verifier.history().match()), replay.end().count));
    return ExitStatus::Done;
}

}  // namespace toroids
