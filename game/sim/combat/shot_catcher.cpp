#include "sim/combat/shot_catcher.hpp"

#include "sim/combat/shot_target_index.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {

ShotCatcher::ShotCatcher(const Torus& torus) : grid_(torus, 320) {}

std::optional<ShipIdentity> ShotCatcher::take(const StepContext& stage, const Mover& casing,
                                              TeamId team) {
    const World& world = stage.world;
    if (!reach_) {
        grid_.rebuild(world.shots, [](const Shot& shot) { return shot.mover.at; });
        reach_ = 0;
        for (const Shot& shot : world.shots) reach_ = std::max(*reach_, reach_of(shot.mover));
    }
    std::optional<std::uint32_t> first;
    grid_.for_each_within(casing.at, *reach_ + reach_of(casing) + 1, [&](std::uint32_t i) {
        const Shot& shot = world.shots[i];
        if ((!first || i < *first) && shot.owner.team != team &&
            ai::first_contact(world.torus, shot.mover, casing, tick_seconds) &&
            std::ranges::count(taken_, i) == 0)
            first = i;
    });
    if (!first) return std::nullopt;
    taken_.push_back(*first);
    const Shot& shot = world.shots[*first];
    if (PlayerState* player = stage.tally(shot.owner.seat); player && shot.hit.empty())
        ++player->hits;
    return shot.owner;
}

void ShotCatcher::finish(World& world) {
    std::ranges::sort(taken_, std::greater());
    for (const std::uint32_t i : taken_) world.shots.erase(world.shots.begin() + i);
    taken_.clear();
    reach_.reset();
}

}  // namespace toroids
