// `toroids replay` with --verify or --events, which opens no window.
#include <fmt/format.h>

#include <iostream>

#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "match/state_hash.hpp"
#include "platform/environment.hpp"
#include "replay/replay_verifier.hpp"

namespace toroids {

Replay replay_for(const CliOptions& options) {
    if (!options.files.empty()) return read_replay(options.files.front());
    const auto last = ReplayStore(platform::user_data_folder() / "replays").last();
    if (!last) throw ReplayError("no game has been played yet; name a replay");
    return read_replay(*last);
}

ExitStatus inspect_replay(const CliOptions& options) {
    const Replay replay = replay_for(options);
    if (options.events) {
        OutputFile events(options.events, OutputKind::EventLog, options.force);
        std::string log;
        for (const ReplaySegment& reel : replay.reels) {
            for (const std::string_view lines : reel.events()) log += lines;
        }
        *events.start() << log;
        events.check();
    }
    if (!options.verifies) {
        if (replay.is_cut) std::cerr << "toroids: " << replay.cut_notice() << '\n';
        return ExitStatus::Done;
    }

    ReplayVerifier audit(replay, ReplayVerifier::VerifyDepth::All);
    audit.finish();
    if (audit.fault()) throw ReplayError(replay.name + " does not verify: " + *audit.fault());
    if (replay.is_cut) throw ReplayError(replay.cut_notice() + " That much of it verifies.");
    print_result(fmt::format("{{\"hash\":\"{:016x}\",\"ticks\":{},\"verified\":true}}\n",
                             hash_of(audit.history().match()), replay.end().count));
    return ExitStatus::Done;
}

}  // namespace toroids
