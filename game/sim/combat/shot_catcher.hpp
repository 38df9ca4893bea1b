// Lets what is not a solid body, such as a mine or a loose relay, stop a shot.
#pragma once

#include "sim/step_context.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"

namespace toroids {

class ShotCatcher {
public:
    explicit ShotCatcher(const Torus& torus);

    /// Takes the first shot that will touch `casing` in this tick and is not `team`'s, and counts
    /// it as a hit. Gives its owner. No shot may be added or moved until finish().
    std::optional<ShipIdentity> take(const StepContext& stage, const Mover& casing, TeamId team);
    /// Removes the shots that were taken.
    void finish(World& world);

private:
    ai::NeighbourGrid grid_;
    std::optional<float> reach_;  // of any shot in one tick; set once they are indexed
    std::vector<std::uint32_t> taken_;
};

}  // namespace toroids
