// Scripts: do this, wait, then do that. Where a state machine is for reacting, a script is for a
// performance. The caller supplies the actions, so one kind flies a ship and another runs a level.
#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {

template <class Action>
struct Script {
    /// It lasts until its time is up and its condition holds. With neither, it takes no time.
    struct ScriptStep {
        std::optional<Action> action;
        Ticks wait;
        Condition until;
    };
    std::vector<ScriptStep> steps;
    bool loops = false;
};

/// One performance's progress: a plain value.
struct ScriptRun {
    std::uint16_t step = 0;
    std::optional<Ticks> since;  ///< when that step began; none until it has

    template <class Action>
    bool is_over(const Script<Action>& script) const {
        return step >= script.steps.size();
    }
};

/// Moves on past every step that is over, and calls `begin(Action)` for each that starts. A step
/// with a condition lasts at least until the next call, so that it is judged on facts from after it
/// began. One call goes round a loop at most once. When `may_begin()` says no, the next step waits
/// for the next call.
template <class Action, class Begin, class MayBegin = std::true_type>
void play(const Script<Action>& script, ScriptRun& run, const Blackboard& facts, Ticks now,
          Begin begin, MayBegin may_begin = {}) {
    for (std::size_t begun = 0; !run.is_over(script);) {
        const auto& step = script.steps[run.step];
        if (!run.since) {
            if (begun++ == script.steps.size() || !may_begin()) return;
            run.since = now;
            if (step.action) begin(*step.action);
            if (!step.until.text().empty()) return;
        }
        if (now - *run.since < step.wait || !step.until.holds(facts)) return;
        run = {static_cast<std::uint16_t>(run.step + 1), std::nullopt};
        if (script.loops && run.is_over(script)) run = {};
    }
}

}  // namespace toroids::ai
