// A test match that keeps a history and records a replay, as the game does.
#pragma once

#include "history/match_history.hpp"
#include "match/event_log.hpp"
#include "replay/replay_recorder.hpp"
#include "support/test_match.hpp"
#include "view/compose_frame.hpp"

namespace toroids::test {

inline ReplayHeader make_replay_header(std::shared_ptr<const GameContent> content,
                                       std::uint64_t seed = 1, const std::string& pilot = "fsm") {
    const AutopilotsBySeat pilots{content->assets.brains.find(pilot)};
    return {std::move(content), {.seed = seed}, pilots};
}

/// Returns `content` reloaded, with the first `from` in one asset file replaced by `to`.
std::shared_ptr<const GameContent> with_edited_file(const GameContent& content,
                                                    const std::string& file,
                                                    const std::string& from, const std::string& to);

/// Returns a random edit of any kind except a reload. The edit is often invalid.
MatchEdit random_edit(const Match& match, Random& random);
/// Returns the reason that the replay bytes in `file` fail verification, or "none".
std::string replay_verify_error(const std::string& file);

struct RecordedMatch {
    explicit RecordedMatch(const ReplayHeader& header)
        : history(header.content, header.setup, header.pilots, report),
          recorder(header, nullptr),
          lines(start_line(header.setup)) {
        record({});
    }

    void tick(const Command& command = {}) {
        report = {};
        history.advance({RecordedCommand::of(command)}, report);
        record(history.input_at(history.now() - Ticks{1}));
    }

    void run(float seconds, const Command& command = {}) {
        for (int i = to_ticks(seconds).count; i > 0; --i) tick(command);
    }

    void edit(const MatchEdit& edit) {
        const bool rewinds = !history.is_live();
        TickReport edited;
        const std::string what = history.edit(edit, edited);
        if (rewinds) lines.clear();
        lines += edit_lines(match(), what, edited);
    }

    const Match& match() const { return history.match(); }

    TickReport report;
    MatchHistory history;
    ReplayRecorder recorder;
    std::string lines;

private:
    void record(const TickInput& input) {
        recorder.add(match(), input, compose_frame(match(), report, {}),
                     std::exchange(lines, {}) + event_lines(match(), report));
    }
};

}  // namespace toroids::test
