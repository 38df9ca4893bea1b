// Sectors from anywhere in a run, with no need to play up to them. `check`, the `sector` command,
// the tests and the benchmarks use these.
#pragma once

#include "expedition/run.hpp"

namespace toroids {

/// Returns a run at the start of a fight that its seed chooses. The route is random, every earlier
/// fight counts as won without loss, and the autopilot has made the other choices.
Run sample_run_at_fight(const ExpeditionDef& def, const RunSetup& setup);

/// Generates sectors that together use every definition, and returns their warnings. Throws
/// ContentError.
ContentWarnings load_sample_sectors(const ExpeditionDef& def);
/// Like load_sample_sectors(), but returns an error too.
ContentWarnings check_sample_sectors(const ExpeditionDef& def);

}  // namespace toroids
