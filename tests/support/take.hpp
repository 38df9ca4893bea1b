// A match that is being recorded, as the game records one.
#pragma once

#include "history/history.hpp"
#include "match/log.hpp"
#include "replay/recorder.hpp"
#include "support/game.hpp"
#include "view/compose.hpp"

namespace toroids::test {

inline Opening opening_of(std::shared_ptr<const Content> content, std::uint64_t seed = 1,
                          const std::string& pilot = "fsm") {
    const Pilots pilots{content->assets.brains.find(pilot)};
    return {std::move(content), {.seed = seed}, pilots};
}

/// The shipped assets, with the first `from` in one file changed to `to`.
std::shared_ptr<const Content> with_edited_file(const Content& content, const std::string& file,
                                                const std::string& from, const std::string& to);

/// Of any kind but a reload, and often a bad one.
Edit random_edit(const Match& match, Random& random);
/// Why a replay does not verify, or "none".
std::string fault_in(const std::string& file);

struct Take {
    explicit Take(const Opening& opening)
        : history(opening.content, opening.setup, opening.pilots, report),
          recorder(opening, nullptr),
          lines(start_line(opening.setup)) {
        record({});
    }

    void tick(const Command& command = {}) {
        report = {};
        history.advance({Stick::of(command)}, report);
        record(history.turn(history.now() - Ticks{1}));
    }

    void run(float seconds, const Command& command = {}) {
        for (int i = to_ticks(seconds).count; i > 0; --i) tick(command);
    }

    void edit(const Edit& edit) {
        const bool rewinds = !history.is_live();
        Report edited;
        const std::string what = history.edit(edit, edited);
        if (rewinds) lines.clear();
        lines += edit_lines(match(), what, edited);
    }

    const Match& match() const { return history.match(); }

    Report report;
    History history;
    Recorder recorder;
    std::string lines;

private:
    void record(const Turn& turn) {
        recorder.add(match(), turn, compose(match(), report, {}),
                     std::exchange(lines, {}) + event_lines(match(), report));
    }
};

}  // namespace toroids::test
