// Flocking for a whole flock at once. It has the rules of flock() (flocking.hpp), with every boid
// in range as a neighbour, and each boid facing along its velocity.
//
// It makes no list of neighbours. The boids are sorted into the cells of a grid, and each adds up
// the runs of boids in the cells around it, four at a time with SIMD. The sums are in fixed point,
// so they do not depend on the order of the boids or on where the cells fall: shifting a wrapping
// world changes no bit. A term keeps 30 bits less those of the number of boids, so 16 for 10,000.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "toroids/ai/space/neighbour_grid.hpp"
#include "toroids/ai/steering/flocking.hpp"

namespace toroids::ai {

/// Steers a whole flock. It holds only scratch buffers, and no state that matters between ticks.
class FlockSteering {
public:
    /// A boid's neighbours are those whose centres are within `range` of its own. Throws
    /// std::invalid_argument unless `range` is positive.
    FlockSteering(const Space& space, float range);

    /// Returns each boid's acceleration, in the order of `boids`. The result is valid until the
    /// next call, which allocates nothing unless the flock has grown.
    std::span<const Vec2> steer(std::span<const Mover> boids, const Flocking& flocking,
                                const Limits& limits);

private:
    struct Constants;
    struct Neighbourhood {
        float count = 0;
        Vec2 offset_sum;
        Vec2 velocity_sum;
        Vec2 separation;
    };

    Constants constants_for(std::span<const Mover> boids, const Flocking& flocking) const;
    void sort_into_slots(std::span<const Mover> boids, const Constants& constants);
    Neighbourhood sum_neighbours(const Mover& self, std::uint32_t own_slot,
                                 const Constants& constants);
    Vec2 sum_separation(const Mover& self, std::size_t near_count,
                        const Constants& constants) const;

    Space space_;
    float range_;
    NeighbourGrid grid_;
    // These three are indexed by the grid's slots. The velocities are in fixed point.
    std::vector<std::int32_t> velocity_xs_;
    std::vector<std::int32_t> velocity_ys_;
    std::vector<float> radii_;
    // The slots of the current boid's neighbours that may be near enough for separation.
    std::vector<std::uint32_t> near_slots_;
    // These two are in the order of the boids.
    std::vector<Neighbourhood> neighbourhoods_;
    std::vector<Vec2> accelerations_;
};

}  // namespace toroids::ai
