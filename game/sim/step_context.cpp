#include "sim/step_context.hpp"

namespace toroids {

// Not inline, because copying so large a variant is slow to compile.
void StepContext::emit(const Event& event) const { events.push_back(event); }

}  // namespace toroids
