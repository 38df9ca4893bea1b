// Creates squads and counts their members. Squad behaviour is in brains/squads/.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Adds a squad to the world, and returns a pending spawn for each of its ships, laid out in the
/// squad's formation around `where`.
std::vector<PendingSpawn> create_squad(const StepContext& context, SquadDefId def_id,
                                       SpawnPose where);

/// Returns the squad's ships, including pending spawns, as a fraction of its full size. The result
/// exceeds 1 if more ships have joined. Scans every ship.
float strength_of(const World& world, const SquadState& squad);

/// Counts the ships of every squad, including pending spawns, in one pass.
class SquadSizes {
public:
    explicit SquadSizes(const World& world);

    float strength(const SquadState& squad) const;

private:
    SmallVector<SquadId, 64> members_;  // The squad id of each ship, sorted.
};

/// Returns the last squad created from a SquadDef, even if all its ships are destroyed, or null.
const SquadState* latest_squad(const World& world, SquadDefId def_id);

}  // namespace toroids
