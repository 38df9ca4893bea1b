#include "sim/placement.hpp"

#include "toroids/ai/space/prediction.hpp"

namespace toroids {
namespace {

Point random_point(World& world) {
    const Vec2 size = world.torus.size();
    return world.torus.moved(world.origin,
                             {world.random.between(0, size.x), world.random.between(0, size.y)});
}

// The least gap between `at` and anything solid over the next `seconds`.
float clearance(const Stage& stage, Point at, float seconds) {
    const World& world = stage.world;
    float least = length(world.torus.size());
    const auto measure = [&](const Mover& thing) {
        least =
            std::min(least, length(ai::closest_approach(world.torus, {at}, thing, seconds).offset) -
                                thing.radius);
    };
    for (const Rock& rock : world.rocks) measure(rock.mover());
    for (const Ship& ship : world.ships) measure(mover_of(ship, stage.content));
    for (const Bomb& bomb : world.bombs) measure({bomb.at, {}, stage.rules().pickups.bomb_radius});
    for (const Arrival& arrival : world.arrivals) {
        if (arrival.mark) measure({*arrival.mark, {}, stage.rules().rocks.radius.back()});
    }
    return least;
}

float distance_to_players(const World& world, Point at, float seconds) {
    float least = length(world.torus.size());
    for (const Ship& ship : world.ships) {
        if (ship.seat)
            least = std::min(
                least, length(ai::closest_approach(world.torus, {at},
                                                   {ship.body.at, ship.body.velocity}, seconds)
                                  .offset));
    }
    for (const Arrival& arrival : world.arrivals) {
        if (arrival.mark && std::holds_alternative<Seat>(arrival.what))
            least = std::min(least, world.torus.distance(at, *arrival.mark));
    }
    return least;
}

// `first` if its merit reaches 1, else the first of `tries` random points that does, else the best.
template <class Merit>
Point search(World& world, Point first, int tries, Merit merit) {
    Point best = first;
    float best_merit = merit(first);
    for (int i = 0; i < tries && best_merit < 1; ++i) {
        const Point candidate = random_point(world);
        const float candidate_merit = merit(candidate);
        if (candidate_merit > best_merit) {
            best = candidate;
            best_merit = candidate_merit;
        }
    }
    return best;
}

// The rule's clearance, or what a small arena can offer.
float wanted_clearance(const Stage& stage) {
    return std::clamp(stage.rules().pacing.clearance, 1.0f, length(stage.world.torus.size()) / 4);
}

}  // namespace

Point arrival_spot(const Stage& stage, float radius) {
    const float seconds = to_seconds(stage.rules().pacing.mark);
    return search(stage.world, random_point(stage.world), 40, [&](Point at) {
        // Room from the player counts first: any shortfall there is worse than an overlap.
        const float from_players =
            distance_to_players(stage.world, at, seconds) / wanted_clearance(stage);
        return from_players < 1 ? from_players - 2
                                : std::max(-1.0f, clearance(stage, at, seconds) / (1.5f * radius));
    });
}

bool crowds_a_player(const Stage& stage, Point at, float radius) {
    constexpr float reaction_seconds = 0.4f;
    const float wanted = wanted_clearance(stage);
    return distance_to_players(stage.world, at, reaction_seconds) <
           std::min(wanted, radius + wanted / 4);
}

Point respawn_spot(const Stage& stage) {
    World& world = stage.world;
    const PacingRules& pacing = stage.rules().pacing;
    const float seconds = to_seconds(pacing.mark + pacing.spawn_shield) + 1;
    return search(
        world, world.torus.moved(world.origin, stage.content.level.player->where.at), 60,
        [&](Point at) { return clearance(stage, at, seconds) / (wanted_clearance(stage) / 2); });
}

Point hyperspace_exit(const Stage& stage, const Ship& ship) {
    return search(stage.world, random_point(stage.world), 4, [&](Point at) {
        const float wanted = wanted_clearance(stage);
        return std::min(clearance(stage, at, 1) * 3, stage.world.torus.distance(ship.body.at, at)) /
               wanted;
    });
}

}  // namespace toroids
