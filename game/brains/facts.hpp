// The facts and events that a brain file's transitions can test. docs/content.md describes each.
#pragma once

#include "brains/situation.hpp"

namespace toroids {

enum class BrainEvent : std::uint8_t { Hit, Heard };

void declare_facts(Vocabulary& vocabulary);

/// Rewrites the mind's blackboard from its beliefs.
void update_facts(const Situation& situation);

}  // namespace toroids
