// The debug overlays for a squad: its state, formation slots, route and leader's plan.
#pragma once

#include "brains/squads/squad_mind.hpp"
#include "content/overlay_layers.hpp"

namespace toroids {

void show_squad_overlay(const World& world, const GameContent& content, const SquadMind& squad,
                        ai::DebugSink debug);

}  // namespace toroids
