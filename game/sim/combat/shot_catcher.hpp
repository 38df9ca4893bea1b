// Hit detection between shots and objects that have no rigid body, such as mines and loose relays.
#pragma once

#include "sim/step_context.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"

namespace toroids {

class ShotInterceptor {
public:
    explicit ShotInterceptor(const Space& space);

    /// Catches the first shot of a team other than `team` that will touch `target` in this tick,
    /// counts it as a hit, and returns its owner. No shot may be added or moved until
    /// finish().
    std::optional<ShipIdentity> catch_shot(const StepContext& context, const Mover& target,
                                           TeamId team);
    /// Removes the shots that were caught.
    void finish(World& world);

private:
    ai::NeighbourGrid grid_;
    // The largest swept radius of any shot. It is set once the shots are indexed.
    std::optional<float> max_shot_reach_;
    std::vector<std::uint32_t> caught_;
};

}  // namespace toroids
