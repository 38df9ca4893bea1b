#include "tile_measurer.hpp"

#include <algorithm>
#include <cstddef>

namespace toroids::ai {

TileMeasurer::TileMeasurer(const Terrain& terrain, Point middle, Vec2 extent, Vec2 tile_size,
                           float max_clearance)
    : terrain_(terrain),
      middle_(middle),
      tile_size_(tile_size),
      max_clearance_(max_clearance),
      tolerance_(0.02f * length(tile_size)) {
    const Segment spot{middle, {}};
    const float reach = std::max(extent.x, extent.y) + max_clearance + length(tile_size);
    for (const Wall& wall : terrain.walls.walls_near(spot, reach)) {
        for_each_image_near(terrain.space, spot, wall.line, reach + wall.radius,
                            [&](Vec2 start) { images_.push_back({wall, start}); });
    }
}

float TileMeasurer::find_near_images(Point at) {
    const Space& space = terrain_.space;
    const Segment spot{at, {}};
    const Vec2 from_middle = space.displacement(middle_, at);
    float clearance = clearance_along(space, spot, {}, max_clearance_);
    float estimate = clearance;
    for (WallImage& image : images_) {
        const Vec2 start = image.start - from_middle;
        const Vec2 span = image.wall.line.span;
        image.offset = start + span * share_along(span, -start);
        image.distance = length(image.offset) - image.wall.radius;
        estimate = std::min(estimate, image.distance);
    }
    near_.clear();
    // Only a wall within a step of being the nearest can narrow one of the tile's edges.
    const float reach = estimate + length(tile_size_) + tolerance_;
    for (const WallImage& image : images_) {
        if (image.distance < reach) near_.push_back(image);
        if (image.distance < estimate + tolerance_)
            clearance = distance_to(space, spot, image.wall, clearance);
    }
    return clearance;
}

void TileMeasurer::measure(Point centre, Tile& tile) {
    const Space& space = terrain_.space;
    tile.clearance = find_near_images(centre);
    tile.step_clearances = {};
    if (tile.clearance <= 0) return;
    const bool is_near_edge =
        space.edge_clearance(centre) < tile.clearance + length(tile_size_) + tolerance_;
    for (std::size_t i = 0; i < tile_steps.size(); ++i) {
        const Segment step{centre,
                           {tile_size_.x * static_cast<float>(tile_steps[i].right),
                            tile_size_.y * static_cast<float>(tile_steps[i].down)}};
        float clearance =
            is_near_edge ? clearance_along(space, step, {}, tile.clearance) : tile.clearance;
        for (const WallImage& image : near_) {
            // A wall is convex, so a step gets no nearer to it than to its tangent line.
            const float spare = image.distance - clearance - tolerance_;
            if (spare < 0 || dot(step.span, image.offset) > spare * length(image.offset))
                clearance = distance_to(space, step, image.wall, clearance);
        }
        if (clearance > 0 && (terrain_.currents.empty() || !terrain_.is_upstream(step)))
            tile.step_clearances[i] = clearance;
    }
}

}  // namespace toroids::ai
