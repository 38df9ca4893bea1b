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
    template <class Compute>
    const Answer& poll(Ticks now, Ticks period, Compute compute) {
        if (!polled || now - *polled >= period) {
            answer = compute();
            polled = now;
        }
        return answer;
    }
};

}  // namespace toroids::ai
