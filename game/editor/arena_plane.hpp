// The plane on which a level is edited. Along an axis that wraps, the arena repeats for ever, so a
// line that is drawn across the seam is an ordinary straight line.
#pragma once

#include "content/toml/toml_node.hpp"

namespace toroids::editor {

struct ArenaPlane {
    Space space;

    /// Reads the level's `size` and `wrap`. An invalid value gives the default.
    static ArenaPlane of(const TomlNode& root);

    Vec2 size() const { return space.size(); }
    /// Returns the corner of the copy of the arena that holds `at`.
    Vec2 corner_of_copy(Vec2 at) const;
    /// Returns `at` as a level file writes it.
    Vec2 wrapped(Vec2 at) const { return at - corner_of_copy(at); }
    /// Returns the image of `at` that is nearest to `reference`.
    Vec2 image_near(Vec2 at, Vec2 reference) const {
        return at - corner_of_copy(at - reference + size() / 2);
    }
    /// Rounds to the nearest line of a grid, or of the seam. It keeps within any edges.
    Vec2 snapped(Vec2 at, float grid) const;
    /// Moves a shape by whole arenas, so that its middle is in the arena.
    Polyline recentred(Polyline points) const;
};

/// `points` must not be empty.
ai::Box bounds_of(std::span<const Vec2> points, float margin = 0);

}  // namespace toroids::editor
