// `toroids replay`, when it opens no window.
#include <fmt/format.h>

#include <iostream>

#include "app/commands.hpp"
#include "app/output_file.hpp"
#include "match/hash.hpp"
#include "replay/audit.hpp"

namespace toroids {

Replay replay_for(const Options& options) {
    if (!options.files.empty()) return read_replay(options.files.front());
    const auto last = ReplayShelf(Store::usual_folder() / "replays").last();
    if (!last) throw ReplayError("no game has been played yet; name a replay");
    return read_replay(*last);
}

ExitStatus inspect_replay(const Options& options) {
    const Replay replay = replay_for(options);
    if (options.events) {
        OutputFile events(options.events, OutputKind::EventLog, options.force);
        std::string log;
        for (const Reel& reel : replay.reels) {
            for (const std::string_view lines : reel.events()) log += lines;
        }
        *events.start() << log;
        events.check();
    }
    if (!options.verifies) {
        if (replay.is_cut) std::cerr << "toroids: " << replay.cut_notice() << '\n';
        return ExitStatus::Done;
    }

    Audit audit(replay, Audit::Depth::All);
    audit.finish();
    if (audit.fault()) throw ReplayError(replay.name + " does not verify: " + *audit.fault());
    if (replay.is_cut) throw ReplayError(replay.cut_notice() + " That much of it verifies.");
    print_result(fmt::format("{{\"hash\":\"{:016x}\",\"ticks\":{},\"verified\":true}}\n",
                             hash_of(audit.history().match()), replay.end().count));
    return ExitStatus::Done;
}

}  // namespace toroids
