// What the overlays show of a squad.
#pragma once

#include "brains/squads/squad.hpp"
#include "toroids/ai/debug/sink.hpp"

namespace toroids {

void explain(const World& world, const Content& content, const Squad& squad, ai::DebugSink debug);

}  // namespace toroids
