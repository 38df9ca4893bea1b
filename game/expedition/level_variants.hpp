// Gives an ordinary level, such as Endless, one of the Expedition's hulls or arenas. The result is
// a generated level, so its replay holds all that it needs.
#pragma once

#include "expedition/expedition_def.hpp"

namespace toroids {

struct LevelVariant {
    std::vector<HullId>
        hulls;  ///< One for each seat, or one for both. Empty keeps the level's own.
    /// Replaces the level's terrain, its beacons and its player's start. It suits a level that
    /// places nothing else.
    std::optional<ArenaId> arena;
    std::uint64_t seed = 0;  ///< Chooses the instance of the arena.
};

/// Returns `level` itself if the variant changes nothing. Throws ContentError if the level has no
/// player, or does not fit the arena.
std::shared_ptr<const GameContent> make_level_variant(
    const ExpeditionDef& def, const std::shared_ptr<const GameContent>& level,
    const LevelVariant& variant);

}  // namespace toroids
