// Power-ups. Any ship with a scoop may take one, and it does the same for each.
#pragma once

#include "sim/census.hpp"
#include "sim/stage.hpp"

namespace toroids {

void spawn_pickup(const Stage& stage, Item item, Point at, Vec2 velocity,
                  std::optional<Ticks> expires);

/// A pickup that drifts, and expires.
void drop(const Stage& stage, Item item, Point at);
void maybe_drop(const Stage& stage, float chance, Point at);

/// Not without a scoop, or through a wall; and only a player lights a bomb among team-mates.
bool would_take(const World& world, const Content& content, const Census& census, const Ship& ship,
                const Pickup& pickup);

void collect_pickups(const Stage& stage, const Census& census);
void explode_bombs(const Stage& stage);

}  // namespace toroids
