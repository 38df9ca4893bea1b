// Keeps a saved run's maps as they were when a mod adds to, or reorders, what they are drawn from.
#pragma once

#include "client/saves/saved_run.hpp"

namespace toroids {

MapContents map_contents_of(const ExpeditionDef& def);

/// Returns definitions that have only the regions, arenas, garrisons, hazards and events of
/// `saved`, in its order. Returns `def` itself if it lacks any of them. A save that lists none was
/// made without mods.
std::shared_ptr<const ExpeditionDef> with_map_contents(std::shared_ptr<const ExpeditionDef> def,
                                                       const MapContents& saved);

}  // namespace toroids
