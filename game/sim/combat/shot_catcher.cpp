#include "sim/combat/shot_catcher.hpp"

#include "sim/combat/shot_target_index.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {

ShotInterceptor::ShotInterceptor(const Space& space) : grid_(space, 320) {}

std::optional<ShipIdentity> ShotInterceptor::catch_shot(const StepContext& context,
                                                        const Mover& target, TeamId team) {
    const World& world = context.world;
    if (!max_shot_reach_) {
        grid_.rebuild(world.shots, [](const Shot& shot) { return shot.mover.at; });
        max_shot_reach_ = 0;
        for (const Shot& shot : world.shots)
            max_shot_reach_ = std::max(*max_shot_reach_, swept_radius(shot.mover));
    }
    std::optional<std::uint32_t> first;
    grid_.for_each_within(
        target.at, *max_shot_reach_ + swept_radius(target) + 1, [&](std::uint32_t i) {
            const Shot& shot = world.shots[i];
            if ((!first || i < *first) && shot.owner.team != team &&
                ai::first_contact(world.space, shot.mover, target, tick_seconds) &&
                std::ranges::count(caught_, i) == 0)
                first = i;
        });
    if (!first) return std::nullopt;
    caught_.push_back(*first);
    const Shot& shot = world.shots[*first];
    if (shot.hit_ids.empty()) context.count_hit(shot.owner);
    return shot.owner;
}

void ShotInterceptor::finish(World& world) {
    std::ranges::sort(caught_, std::greater());
    for (const std::uint32_t i : caught_)
        world.shots.erase(world.shots.begin() + static_cast<std::ptrdiff_t>(i));
    caught_.clear();
    max_shot_reach_.reset();
}

}  // namespace toroids
