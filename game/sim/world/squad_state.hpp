// Raising squads, and counting them. How a squad behaves is up to its mind (brains/squads/).
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Starts a new squad from a plan, and gives each ship's arrival, in its shape round `where`.
std::vector<PendingSpawn> raise_squad(const StepContext& stage, SquadDefId plan, SpawnPose where);

/// The share of its ships that it has, counting any still to arrive. Above 1 if more have joined.
/// It looks at every ship.
float strength_of(const World& world, const SquadState& squad);

/// Counts the ships of every squad, with those still to arrive, in one pass.
class SquadSizes {
public:
    explicit SquadSizes(const World& world);

    float strength(const SquadState& squad) const;

private:
    SmallVector<SquadId, 64> members_;  // the squad of each, sorted
};

/// The last squad that was raised from a plan, even if it has been wiped out; or null.
const SquadState* latest_squad(const World& world, SquadDefId plan);

}  // namespace toroids
