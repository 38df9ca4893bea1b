// Measures the clearances of the tiles in one small part of a map.
#pragma once

#include <vector>

#include "toroids/ai/navigation/tile_map.hpp"

namespace toroids::ai {

/// The exact distance from a step to a wall is slow to find, and few walls can be the nearest. This
/// lays the nearby walls out flat once, and uses cheap lower bounds to skip the others.
class TileMeasurer {
public:
    /// Serves the tiles whose centres are within `extent` of `middle` on each axis.
    TileMeasurer(const Terrain& terrain, Point middle, Vec2 extent, Vec2 tile_size,
                 float max_clearance);

    /// Sets the clearances of the tile at `centre`.
    void measure(Point centre, Tile& tile);

private:
    struct WallImage {
        Wall wall;
        Vec2 start;  // From `middle_`.
        // These two are for the tile being measured, and are only as exact as `tolerance_`.
        Vec2 offset;  // To the nearest point of the wall's centre line.
        float distance = 0;
    };

    // Fills `near_` with the images that could limit the tile at `at`, and returns its clearance.
    float find_near_images(Point at);

    const Terrain& terrain_;
    Point middle_;
    Vec2 tile_size_;
    float max_clearance_;
    float tolerance_;
    std::vector<WallImage> images_;
    std::vector<WallImage> near_;
};

}  // namespace toroids::ai
