// Things on their way into the world. Each waits for room, shows a warning mark, and then lands.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

bool is_queue_full(const World& world);
/// Adds to the arrivals, unless the queue is full.
void send_for(const StepContext& stage, const PendingSpawn& arrival);
/// The same for a wave or a tactic, with each count times `scale`. It does not bring a fixture
/// while one of that type and team stands.
void send_groups(const StepContext& stage, std::span<const WaveDef::SpawnGroup> groups, Ticks start,
                 float scale, std::optional<SortieId> sortie = {});
void land_arrivals(const StepContext& stage);

/// The room that an arrival will take up.
float radius_of(const PendingSpawn& arrival, const GameContent& content);

}  // namespace toroids
