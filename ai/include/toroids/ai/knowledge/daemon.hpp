// A polled daemon: a cache for a result that is expensive to compute. The result is kept for a
// period and shared by all callers.
#pragma once

#include <optional>

#include "toroids/ai/core/ticks.hpp"

namespace toroids::ai {

template <class Answer>
struct Daemon {
    Answer answer{};
    std::optional<Ticks> polled;

    /// Calls `compute()` only if there is no cached answer, or it is at least `period` old.
    template <class WorkOut>
    const Answer& poll(Ticks now, Ticks period, WorkOut work_out) {
        if (!polled || now - *polled >= period) {
            answer = work_out();
            polled = now;
        }
        return answer;
    }
};

}  // namespace toroids::ai
