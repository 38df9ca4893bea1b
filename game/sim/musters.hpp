// Raising squads, and counting them. How a squad behaves is up to its mind (brains/squads/).
#pragma once

#include "sim/stage.hpp"

namespace toroids {

/// Starts a new squad from a plan, and gives each ship's arrival, in its shape round `where`.
std::vector<Arrival> raise_squad(const Stage& stage, SquadPlanId plan, Berth where);

/// The share of its ships that it has, counting any still to arrive. Above 1 if more have joined.
/// It looks at every ship.
float strength_of(const World& world, const Muster& squad);

/// Counts the ships of every squad, with those still to arrive, in one pass.
class SquadSizes {
public:
    explicit SquadSizes(const World& world);

    float strength(const Muster& squad) const;

private:
    SmallVector<SquadId, 64> members_;  // the squad of each, sorted
};

/// The last squad that was raised from a plan, even if it has been wiped out; or null.
const Muster* latest_squad(const World& world, SquadPlanId plan);

}  // namespace toroids
