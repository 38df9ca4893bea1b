// Draws the upgrades that a reward offers or a depot sells.
#pragma once

#include "expedition/run.hpp"

namespace toroids {

/// Returns the evolutions that taking `upgrade` would make available to a player who holds `held`.
std::vector<UpgradeId> evolutions_completed_by(const UpgradeDefs& defs, UpgradeId upgrade,
                                               std::span<const UpgradeId> held);

/// Replaces `run.offer` with up to `count` upgrades of `run.offer_kind`, for the active seat. If an
/// evolution is available, the first is one. The upgrades that were on offer come back only if
/// there are too few others.
void draw_run_offer(const ExpeditionDef& def, Run& run, int count);

}  // namespace toroids
