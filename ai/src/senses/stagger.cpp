#include "toroids/ai/senses/stagger.hpp"

#include <stdexcept>

namespace toroids::ai {

void UpdateSchedule::reject_period() {
    throw std::invalid_argument("update schedule: its period must be at least one tick");
}

}  // namespace toroids::ai
