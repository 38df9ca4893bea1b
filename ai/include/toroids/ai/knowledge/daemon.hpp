// A polled daemon: an answer that is dear to work out, so it is kept for a while and shared by
// everything that asks.
#pragma once

#include <optional>

#include "toroids/ai/core/ticks.hpp"

namespace toroids::ai {

template <class Answer>
struct Daemon {
    Answer answer{};
    std::optional<Ticks> polled;

    /// Calls `work_out()` only if the last answer is at least `period` old.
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
