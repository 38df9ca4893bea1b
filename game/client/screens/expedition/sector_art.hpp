// Draws sectors: the badge that stands for one on the map, and a small picture of its terrain.
#pragma once

#include <map>

#include "client/render/painter.hpp"
#include "expedition/run.hpp"

namespace toroids {

Colour sector_colour(SectorKind kind);

/// Draws a badge with no icon in it.
void draw_sector_frame(const Painter& painter, SectorKind kind, Vec2 at, float radius);

/// The frame's shape shows the sector's kind, and the icon in it shows a battle's objective.
void draw_sector_badge(const Painter& painter, const ExpeditionDef& def, const SectorPlan& sector,
                       Vec2 at, float radius);

/// Draws the level's terrain and its player's start, to fill `box`.
void draw_terrain_thumbnail(const Painter& painter, const LevelDef& level, const ai::Box& box);

/// The levels of the sectors that have been inspected. Each is generated only once.
class SectorPreviews {
public:
    /// The sector must be a fight. Returns null if its level cannot be generated.
    std::shared_ptr<const GameContent> level_of(const ExpeditionDef& def, Run run,
                                                std::size_t column, std::size_t row);
    void clear() { levels_.clear(); }

private:
    // Keyed by region, column and row.
    std::map<std::array<std::size_t, 3>, std::shared_ptr<const GameContent>> levels_;
};

}  // namespace toroids
