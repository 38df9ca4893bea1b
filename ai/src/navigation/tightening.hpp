// Path tightening: pulls a path taut round the ends of walls. A path from the hierarchy needs this,
// because it runs down the middle of open ground, and string pulling would leave its corners there.
//
// Two open legs and the line that would replace them make a triangle. A wall can reach into that
// triangle only with one of its round ends. So no casts are needed: the corner goes if there are no
// such ends, and otherwise moves in to where the tangents to them meet. This needs legs
// that do not touch a wall, so the required clearance must be more than zero.
#pragma once

#include <cstddef>
#include <span>

#include "smoothing.hpp"
#include "toroids/ai/navigation/route.hpp"

namespace toroids::ai {

/// The number of steps along a path of neighbouring tiles from its first tile to the next stop. It
/// passes over the tiles that their own clearances show to be needless.
std::size_t steps_to_sparse_stop(const RouteStretch& stretch, std::span<const Cell> path);

/// Adds the corners of the taut path to a route. No move of a corner adds to the cost, or goes
/// upstream.
class PathTightener {
public:
    /// Deals with one stop, and returns the work done. Every call must pass the same stretch, which
    /// has at least two stops.
    std::size_t step(const RouteStretch& stretch, Route& route);
    bool is_done(const RouteStretch& stretch) const { return via_ == stretch.stops.size(); }

private:
    // Adds a corner, and first removes those before it where the route needlessly turns back.
    void add_corner(const RouteStretch& stretch, Route& route, Point corner) const;

    std::size_t fixed_points_ = 0;  // The route's first points, which must stay.
    std::size_t via_ = 0;           // The next stop to deal with.
    float clearance_ = 0;  // The least clearance of the stops that have gone since the last corner.
};

}  // namespace toroids::ai
