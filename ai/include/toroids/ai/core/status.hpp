// Result codes for actions and searches. Plans, task networks and behaviour trees all run the
// caller's own actions, and a Status is all that an action reports back.
#pragma once

#include <cstdint>

namespace toroids::ai {

enum class Status : std::uint8_t { Running, Success, Failure };

/// A search that ran out of budget has not shown that there is no plan.
enum class PlanStatus : std::uint8_t { Found, NoPlan, BudgetExhausted };

}  // namespace toroids::ai
