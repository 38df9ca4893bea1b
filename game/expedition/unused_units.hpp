// Finds the units that a mod adds to the Expedition, and that no sector could ever have.
#pragma once

#include "expedition/expedition_def.hpp"

namespace toroids {

ContentWarnings unused_unit_warnings(const ExpeditionDef& def);

}  // namespace toroids
