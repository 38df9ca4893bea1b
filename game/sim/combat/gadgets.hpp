// Gadgets: docking, shoving rocks, laying mines, repairing and so on. The wind-up, range and energy
// cost are enforced here, so every use of a gadget is telegraphed.
#pragma once

#include "sim/step_context.hpp"
#include "sim/world/command.hpp"

namespace toroids {

void update_gadget(const StepContext& context, Ship& ship, const Command& command);

/// Whether the ship has the gadget, and the energy for it.
bool can_use_gadget(const Ship& ship, const ShipType& type, const GameRules& rules, Gadget gadget);

/// Returns the unit direction of a shoved rock: as near to `aim` as the maximum shove angle allows.
Vec2 shove_direction(const Space& space, Point ship, Point rock, std::optional<Angle> aim);

/// Returns the target's position and motion, or nothing if the target is empty or gone.
std::optional<Mover> locate_target(const World& world, const GameContent& content,
                                   const Target& target);

}  // namespace toroids
