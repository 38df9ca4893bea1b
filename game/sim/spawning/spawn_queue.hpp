// The spawn queue. Each pending spawn waits for room, shows a warning mark, and then spawns.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

bool is_queue_full(const World& world);
/// Adds a pending spawn, unless the queue is full.
void send_for(const StepContext& stage, const PendingSpawn& arrival);
/// Queues the groups of a wave or a tactic, with each count except a pickup's multiplied by
/// `scale`. Skips a fixture or a Wingman if one of that type and team exists or is pending.
void send_groups(const StepContext& stage, std::span<const WaveDef::SpawnGroup> groups, Ticks start,
                 float scale, std::optional<SortieId> sortie = {});
void land_arrivals(const StepContext& stage);

/// Returns the radius that a pending spawn will occupy.
float radius_of(const PendingSpawn& arrival, const GameContent& content);

}  // namespace toroids
