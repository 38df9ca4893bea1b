// Writes a sector as an ordinary level file. The file holds the players' builds, the rank's rules
// and the commander's countermeasures, so the simulation, replays and the lab know nothing of runs.
#pragma once

#include "expedition/run.hpp"

namespace toroids {

/// `sector` must be a fight. Returns the level's TOML.
std::string generate_sector(const ExpeditionDef& def, const Run& run, const SectorPlan& sector);

}  // namespace toroids
