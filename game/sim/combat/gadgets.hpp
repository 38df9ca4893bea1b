// Gadgets: docking, shoving, mining, mending and the rest. The wind-up, the range and the energy
// are enforced here, so that every one has its tell.
#pragma once

#include "sim/step_context.hpp"
#include "sim/world/command.hpp"

namespace toroids {

void work_gadget(const StepContext& stage, Ship& ship, const Command& command);

/// Whether the ship has the gadget, and the energy for it.
bool can_afford(const Ship& ship, const ShipType& type, const GameRules& rules, Gadget gadget);

/// The way that a shoved rock goes, of length one: as near to `aim` as the push allows.
Vec2 shove_course(const Torus& torus, Point ship, Point rock, std::optional<Angle> aim);

/// Nothing if there is no target, or it has gone.
std::optional<Mover> locate(const World& world, const GameContent& content, const Target& target);

}  // namespace toroids
