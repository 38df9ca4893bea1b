// Scripted sequences: a list of steps, each an action followed by a wait. A state machine reacts to
// events, whereas a script plays in a fixed order. The caller supplies the action type, so one kind
// of script can fly a ship and another can run a level.
#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {

/// Every Script is valid: one with no steps is over at once, and a negative wait counts as none.
template <class Action>
struct Script {
    /// A step lasts until `wait` has passed and `until` holds. With neither, it takes no time.
    struct Step {
        std::optional<Action> action;
        Ticks wait;
        Condition until;
    };
    std::vector<Step> steps;
    bool loops = false;
};

/// The progress of one run of a script: a plain value.
struct ScriptRun {
    std::uint32_t step = 0;
    std::optional<Ticks> since;  ///< When the current step began. Empty until it has begun.

    template <class Action>
    bool is_over(const Script<Action>& script) const {
        return step >= script.steps.size();
    }
};

/// Advances past every finished step, and calls `begin(Action)` for each step that starts. A step
/// with a condition lasts at least until the next call, so that the condition is tested on facts
/// from after the step began. One call goes round a loop at most once. If `may_begin()` returns
/// false, the next step waits for the next call.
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
        run = {run.step + 1, std::nullopt};
        if (script.loops && run.is_over(script)) run = {};
    }
}

}  // namespace toroids::ai
