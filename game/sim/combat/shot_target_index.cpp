#include "sim/combat/shot_target_index.hpp"

namespace toroids {

ShotTargetIndex::ShotTargetIndex(const Space& space) : grid_(space, 256), presence_(space) {}

void ShotTargetIndex::rebuild(const StepContext& context) {
    // An upper bound on the distance that knockback can add to a ship's movement in one tick.
    constexpr float knockback_margin = 20;
    const World& world = context.world;
    if (world.shots.empty() && world.mines.empty()) return;
    float shot_reach = 0;
    for (const Shot& shot : world.shots)
        shot_reach = std::max(shot_reach, swept_radius(shot.mover));

    centres_.clear();
    presence_.clear();
    max_reach_ = 0;
    const auto add = [&](const RigidBody& body, const CollisionShape& shape,
                         std::optional<TeamId> team) {
        const float reach = swept_radius({body.at, body.velocity, shape.radius});
        centres_.push_back(body.at);
        max_reach_ = std::max(max_reach_, reach);
        presence_.mark(body.at, reach + shot_reach + knockback_margin, team);
    };
    for (const Rock& rock : world.rocks) add(rock.body, rock.shape, std::nullopt);
    for (const Ship& ship : world.ships)
        add(ship.body, shape_of(ship, context.content, world.now), ship.team);
    grid_.rebuild(centres_);
}

}  // namespace toroids
