// Power-ups. Any ship with a scoop may take one, and it does the same for each.
#pragma once

#include "sim/step_context.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

void spawn_pickup(const StepContext& stage, PickupKind item, Point at, Vec2 velocity,
                  std::optional<Ticks> expires);

/// A pickup that drifts, and expires.
void drop(const StepContext& stage, PickupKind item, Point at);
void maybe_drop(const StepContext& stage, float chance, Point at);

/// Not without a scoop, or through a wall; and only a player lights a bomb among team-mates.
bool would_take(const World& world, const GameContent& content, const ShipIndex& census,
                const Ship& ship, const Pickup& pickup);

void collect_pickups(const StepContext& stage, const ShipIndex& census);
void explode_bombs(const StepContext& stage);

}  // namespace toroids
