// The broad phase for shots and mines: a spatial index of the rocks and ships. It is valid from
// when the guns have fired until the bodies move, and reuses its memory between ticks.
#pragma once

#include "sim/combat/team_presence_grid.hpp"
#include "sim/step_context.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"

namespace toroids {

class ShotTargetIndex {
public:
    /// Exactly one of `rock` and `ship` is set.
    struct ShotTarget {
        std::uint32_t id = 0;
        Rock* rock = nullptr;
        Ship* ship = nullptr;
    };

    explicit ShotTargetIndex(const Space& space);

    /// Does nothing if the world has no shots or mines.
    void rebuild(const StepContext& context);

    /// The largest swept radius of any indexed rock or ship.
    float max_reach() const { return max_reach_; }
    /// A conservative test: false only if the shot can hit no rock or enemy in this tick.
    bool may_hit_anything(const Shot& shot) const {
        return presence_.may_have_others(shot.mover.at, shot.owner.team);
    }

    /// Calls `visit(ShotTarget)` for each target that is not destroyed, is not on `team`, and has
    /// its centre within `radius`. Visits the rocks and then the ships, each in index order.
    template <class Visit>
    void for_each_near(World& world, Point at, float radius, TeamId team, Visit visit) {
        grid_.within(at, radius, near_);
        for (const std::size_t i : near_) {
            if (i < world.rocks.size()) {
                Rock& rock = world.rocks[i];
                if (!rock.broken)
                    visit(ShotTarget{.id = static_cast<std::uint32_t>(rock.id), .rock = &rock});
            } else if (Ship& ship = world.ships[i - world.rocks.size()];
                       ship.health > 0 && ship.team != team) {
                visit(ShotTarget{.id = static_cast<std::uint32_t>(ship.id), .ship = &ship});
            }
        }
    }

private:
    ai::NeighbourGrid grid_;
    TeamPresenceGrid presence_;
    std::vector<Point> centres_;
    ai::NeighbourGrid::Indices near_;
    float max_reach_ = 0;
};

/// How far from its current centre a moving circle can reach in this tick.
inline float swept_radius(const Mover& mover) {
    return mover.radius + length(mover.velocity) * tick_seconds;
}

}  // namespace toroids
