// The debug overlays for a squad: its state, formation slots, route and leader's plan.
#pragma once

#include "brains/squads/squad_mind.hpp"
#include "toroids/ai/debug/sink.hpp"

namespace toroids {

void show_squad_overlay(const World& world, const GameContent& content, const SquadMind& squad,
                        ai::DebugSink debug);

}  // namespace toroids
