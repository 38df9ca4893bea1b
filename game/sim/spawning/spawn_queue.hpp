// The spawn queue. Each pending spawn waits for room, shows a warning mark, and then spawns.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

bool is_spawn_queue_full(const World& world);
/// Whether the spawn is a hostile squad, or a hostile ship that is not a fixture.
bool is_pending_enemy(const PendingSpawn& spawn, const GameContent& content);
/// Adds a pending spawn, unless the queue is full. In overtime, the spawn is worth no points.
void queue_spawn(const StepContext& context, PendingSpawn spawn);
/// Queues the groups of a wave or a tactic, with each count except a pickup's multiplied by
/// `scale`. Skips a fixture or a Wingman if one of that type and team exists or is pending.
void queue_spawn_groups(const StepContext& context, std::span<const WaveDef::SpawnGroup> groups,
                        Ticks start, float scale, std::optional<SortieId> sortie = {});
void process_spawn_queue(const StepContext& context);

/// Returns the entrance of the ship that a pending spawn brings, or null if there is none.
const EntranceDef* entrance_of(const PendingSpawn& spawn, const GameContent& content);

/// Returns the radius that a pending spawn will occupy.
float spawn_radius(const PendingSpawn& spawn, const GameContent& content);

}  // namespace toroids
