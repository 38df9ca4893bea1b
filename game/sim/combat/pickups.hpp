// Power-ups and bombs. Any ship with a scoop can collect a pickup, and the effect is the same for
// all ships.
#pragma once

#include "sim/step_context.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

void spawn_pickup(const StepContext& context, PickupKind item, Point at, Vec2 velocity,
                  std::optional<Ticks> expires);

/// Spawns a pickup that drifts in a random direction and expires.
void drop_pickup(const StepContext& context, PickupKind item, Point at);
void maybe_drop_pickup(const StepContext& context, float chance, Point at);

/// Whether the ship would collect the pickup on contact. It needs a scoop and line of sight, and
/// only a player collects a bomb while allies are near.
bool would_collect(const World& world, const GameContent& content, const ShipSpatialIndex& index,
                   const Ship& ship, const Pickup& pickup);

void collect_pickups(const StepContext& context, const ShipSpatialIndex& index);
void explode_bombs(const StepContext& context);

}  // namespace toroids
