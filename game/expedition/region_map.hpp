// The map of one region: columns of sectors, joined by lanes that never cross. It depends only on
// the definitions, the run's seed and the region, so it is not stored.
#pragma once

#include "expedition/expedition_def.hpp"

namespace toroids {

/// All that the map shows of a sector.
struct SectorPlan {
    SectorKind kind{};
    std::string name;
    std::uint64_t seed = 0;
    std::size_t region = 0;
    float progress = 0;                  ///< From 0 in the region's first column to 1 at its boss.
    std::vector<std::size_t> next_rows;  ///< The sectors of the next column that this one leads to.

    // These five are set only for a fight.
    SectorObjective objective{};
    ArenaId arena{};
    GarrisonId garrison{};
    HazardId hazard{};
    RunEffects reward;

    std::optional<BossId> boss;
    std::optional<RunEventId> event;
};

/// Indexed by column and then by row. The last column has only the boss.
using RegionMap = std::vector<std::vector<SectorPlan>>;

/// `region` is counted from 0.
RegionMap generate_region_map(const ExpeditionDef& def, std::uint64_t run_seed, std::size_t region);

}  // namespace toroids
