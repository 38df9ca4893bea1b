#include "sim/spawning/spawn_placement.hpp"

#include "sim/modes/level_scripts.hpp"
#include "sim/spawning/spawn_queue.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {
namespace {

// Returns a random point in the playable area with `radius` of clearance. If sampling finds none,
// returns the centre of the playable tile with the most clearance among those tried.
Point random_point(World& world, float radius) {
    constexpr int tries = 100;
    const LevelMap& map = *world.level_map;
    const Vec2 size = world.space.size();
    for (int i = 0; i < tries; ++i) {
        const Point at =
            world.level_point({world.random.between(0, size.x), world.random.between(0, size.y)});
        if (map.has_clearance(at, radius)) return at;
    }
    std::vector<ai::NodeId> tiles;
    for (std::size_t i = 0; i < map.in_play.size(); ++i) {
        if (map.in_play[i]) tiles.push_back(static_cast<ai::NodeId>(i));
    }
    if (tiles.empty()) return world.origin;
    const auto any = [&] { return tiles[world.random.below(tiles.size())]; };
    ai::NodeId best = any();
    for (int i = 0; i < tries && map.nav_map.tiles->clearance(best) < radius; ++i) {
        const ai::NodeId other = any();
        if (map.nav_map.tiles->clearance(other) > map.nav_map.tiles->clearance(best)) best = other;
    }
    return map.nav_map.tiles->centre(best);
}

// Returns a random point for a ship, which is well inside the safe zone once that is closing.
Point random_safe_point(World& world, float radius) {
    constexpr int tries = 100;
    constexpr float zone_share = 0.8f;
    if (!world.duel || !world.duel->zone.has_begun_closing(world.now))
        return random_point(world, radius);
    const SafeZone& zone = world.duel->zone;
    const Vec2 half_size = world.space.size() / 2;
    for (int i = 0; i < tries; ++i) {
        const Vec2 course = direction(world.random.angle());
        const Vec2 offset =
            course * (zone_share * zone.radius * std::sqrt(world.random.between(0, 1)));
        const Point at = world.space.moved(zone.centre, offset);
        if (ai::Box{-half_size, half_size}.holds(offset) &&
            world.level_map->has_clearance(at, radius))
            return at;
    }
    return random_point(world, radius);
}

// Returns the farthest point along `offset` that a circle could fly to in a straight line.
Point reachable_point(const World& world, Point from, Vec2 offset, float radius) {
    const ai::Terrain& terrain = world.level_map->terrain();
    offset = terrain.reach({from, offset}, radius);
    return terrain.is_upstream({from, offset}) ? from : world.space.moved(from, offset);
}

// Returns the smallest gap between `at` and `mover` over the next `seconds`.
float predicted_gap(const World& world, Point at, const Mover& mover, float seconds) {
    return length(ai::closest_approach(world.space, {at}, mover, seconds).offset) - mover.radius;
}

float gap_to_solids(const StepContext& context, Point at, float seconds) {
    const World& world = context.world;
    float smallest = length(world.space.size());
    for (const Rock& rock : world.rocks)
        smallest = std::min(smallest, predicted_gap(world, at, rock.mover(), seconds));
    for (const Ship& ship : world.ships)
        smallest =
            std::min(smallest, predicted_gap(world, at, mover_of(ship, context.content), seconds));
    return smallest;
}

// Measures the clearance of many candidate points. It collects the marks from the spawn queue once,
// since a long queue has few of them.
class SpawnClearanceQuery {
public:
    explicit SpawnClearanceQuery(const StepContext& context) : context_(context) {
        for (const Bomb& bomb : context.world.bombs)
            bombs_and_marks_.push_back({bomb.at, {}, bomb.radius});
        for (const Ship& ship : context.world.ships) {
            if (ship.seat) players_.push_back({ship.body.at, ship.body.velocity});
        }
        for (const PendingSpawn& spawn : context.world.pending_spawns) {
            if (!spawn.mark) continue;
            bombs_and_marks_.push_back({*spawn.mark, {}, spawn_radius(spawn, context.content)});
            if (std::holds_alternative<PlayerSeat>(spawn.what)) players_.push_back({*spawn.mark});
        }
    }

    // Returns the clearance from rocks, ships, bombs and spawn marks.
    float from_obstacles(Point at, float seconds) const {
        return min_gap(bombs_and_marks_, at, 0, gap_to_solids(context_, at, seconds));
    }

    float from_players(Point at, float seconds) const {
        return min_gap(players_, at, seconds, length(context_.world.space.size()));
    }

private:
    float min_gap(std::span<const Mover> movers, Point at, float seconds, float smallest) const {
        for (const Mover& mover : movers)
            smallest = std::min(smallest, predicted_gap(context_.world, at, mover, seconds));
        return smallest;
    }

    const StepContext& context_;
    SmallVector<Mover, 64> bombs_and_marks_;
    SmallVector<Mover, 4> players_;
};

// Rejection sampling. Returns `first` if it scores at least 1, or else the first of `tries`
// proposals that does, or else the best candidate.
template <class Propose, class Score>
Point sample_best_point(Point first, int tries, Propose propose, Score score) {
    Point best = first;
    float best_score = score(first);
    for (int i = 0; i < tries && best_score < 1; ++i) {
        const Point candidate = propose();
        const float candidate_score = score(candidate);
        if (candidate_score > best_score) {
            best = candidate;
            best_score = candidate_score;
        }
    }
    return best;
}

// Returns the clearance that the rules ask for, reduced in a small arena.
float wanted_clearance(const StepContext& context) {
    return std::clamp(context.rules().pacing.clearance, 1.0f,
                      length(context.world.space.size()) / 4);
}

// Distance from the players comes first: any shortfall there scores worse than an overlap.
float spawn_point_score(const StepContext& context, const SpawnClearanceQuery& clearances, Point at,
                        float radius, float player_distance) {
    const float seconds = to_seconds(context.rules().pacing.mark);
    const float share = clearances.from_players(at, seconds) / player_distance;
    return share < 1 ? share - 2
                     : std::max(-1.0f, clearances.from_obstacles(at, seconds) / (1.5f * radius));
}

float min_player_distance(const StepContext& context, float radius) {
    const float wanted = wanted_clearance(context);
    return std::min(wanted, radius + wanted / 4);
}

bool crosses_tripwire(const StepContext& context, ai::SweptMove move) {
    return std::ranges::any_of(
        context.content.level.scripting.triggers.all(), [&](const LevelTrigger& trigger) {
            const ai::TriggerPlace place = trigger_place_in_world(trigger, context.world);
            const auto* wire = std::get_if<ai::Tripwire>(&place);
            return wire != nullptr && crosses(context.world.space, move, *wire);
        });
}

// A duellist returns at a random place away from the other, so that nobody can wait for them.
Point find_duel_respawn_point(const StepContext& context) {
    const float radius = 2 * context.content.assets.player_radius();
    const auto propose = [&] { return random_safe_point(context.world, radius); };
    const SpawnClearanceQuery clearances(context);
    return sample_best_point(propose(), 40, propose, [&](Point at) {
        return spawn_point_score(context, clearances, at, radius, wanted_clearance(context));
    });
}

}  // namespace

Point find_spawn_point(const StepContext& context, float radius) {
    const auto propose = [&] { return random_point(context.world, radius); };
    const SpawnClearanceQuery clearances(context);
    return sample_best_point(propose(), 40, propose, [&](Point at) {
        return spawn_point_score(context, clearances, at, radius, wanted_clearance(context));
    });
}

Point find_scatter_point(const StepContext& context, float radius) {
    World& world = context.world;
    const auto propose = [&] {
        // The clearance is at most a third of the diagonal, so this seldom takes long.
        constexpr int tries = 1000;
        const float clearance = context.content.level.stock.clearance;
        return sample_best_point(
            random_point(world, radius), tries, [&] { return random_point(world, radius); },
            [&](Point at) {
                const Ship* player = world.nearest_player(at);
                if (player == nullptr) return 1.0f;
                const float distance = world.space.distance(at, player->body.at);
                return distance > clearance ? 1 : distance / (clearance + 1);
            });
    };
    return sample_best_point(propose(), 8, propose, [&](Point at) {
        const auto overlaps = [&](const Mover& mover) {
            const float reach = radius + mover.radius;
            return length_squared(world.space.displacement(at, mover.at)) < reach * reach;
        };
        const bool is_taken = std::ranges::any_of(world.rocks, overlaps, &Rock::mover) ||
                              std::ranges::any_of(world.ships, overlaps, [&](const Ship& ship) {
                                  return mover_of(ship, context.content);
                              });
        return is_taken ? 0.0f : 1.0f;
    });
}

Point find_spawn_point_near(const StepContext& context, Point wanted, float radius) {
    World& world = context.world;
    float reach = radius;
    const auto propose = [&] {
        reach += radius / 4 + 8;
        return reachable_point(world, wanted, direction(world.random.angle()) * reach,
                               std::min(radius, 100.0f));
    };
    const SpawnClearanceQuery clearances(context);
    const Point near = sample_best_point(wanted, 40, propose, [&](Point at) {
        // Staying near the requested point matters more than avoiding bodies that can be pushed
        // aside.
        return 3 * spawn_point_score(context, clearances, at, radius,
                                     min_player_distance(context, radius));
    });
    return is_too_close_to_player(context, near, radius) ? find_spawn_point(context, radius) : near;
}

Point find_flanking_point(const StepContext& context, Point from, Vec2 offset) {
    constexpr float clearance = 90;
    const World& world = context.world;
    // Try `offset` itself, then nearer points and ever wider angles. Reject a point behind a wall,
    // since the path to it could cross the whole level.
    for (const float off : {0.0f, 20.0f, -20.0f, 40.0f, -40.0f, 60.0f, -60.0f, 80.0f, -80.0f,
                            110.0f, -110.0f, 140.0f, -140.0f}) {
        for (const float share : {1.0f, 0.75f}) {
            const Vec2 candidate = rotated(offset, degrees(off)) * share;
            const Point at = world.space.moved(from, candidate);
            if (world.level_map->has_line_of_fire(from, candidate) &&
                world.level_map->has_clearance(at, clearance))
                return at;
        }
    }
    return reachable_point(world, from, offset, clearance);
}

SpawnPose pose_facing_player(const StepContext& context, Point at) {
    const Ship* player = context.world.nearest_player(at);
    return {at, player ? context.world.space.bearing(at, player->body.at) : Angle{}};
}

bool is_vacant(const StepContext& context, Point at, float radius) {
    return gap_to_solids(context, at, to_seconds(context.rules().pacing.mark) + 0.5f) > radius;
}

bool is_too_close_to_player(const StepContext& context, Point at, float radius) {
    constexpr float reaction_seconds = 0.4f;
    return SpawnClearanceQuery(context).from_players(at, reaction_seconds) <
           min_player_distance(context, radius);
}

Point find_respawn_point(const StepContext& context) {
    if (context.content.level.is_duel()) return find_duel_respawn_point(context);
    World& world = context.world;
    const SpawnAndWaveTimingRules& pacing = context.rules().pacing;
    const float seconds = to_seconds(pacing.mark + pacing.spawn_shield) + 1;
    // If a door has shut the player off from the start, play goes on beyond the door.
    const Point start = world.level_map->has_barriers()
                            ? world.level_map->play_area_start
                            : world.level_point(context.content.level.player->placement.at);
    // Dying must not be a way past a wall or a tripwire.
    const auto propose = [&] {
        const Point at =
            reachable_point(world, start, world.space.displacement(start, random_point(world, 0)),
                            2 * context.content.assets.player_radius());
        return crosses_tripwire(context, {start, at}) ? start : at;
    };
    const SpawnClearanceQuery clearances(context);
    return sample_best_point(start, 60, propose, [&](Point at) {
        return clearances.from_obstacles(at, seconds) / (wanted_clearance(context) / 2);
    });
}

Point find_hyperspace_exit(const StepContext& context, const Ship& ship) {
    World& world = context.world;
    const auto propose = [&] {
        return reachable_point(world, ship.body.at,
                               world.space.displacement(ship.body.at, random_safe_point(world, 0)),
                               std::max(2 * context.content.assets.player_radius(),
                                        mover_of(ship, context.content).radius));
    };
    const SpawnClearanceQuery clearances(context);
    return sample_best_point(propose(), 4, propose, [&](Point at) {
        return std::min(clearances.from_obstacles(at, 1) * 3,
                        world.space.distance(ship.body.at, at)) /
               wanted_clearance(context);
    });
}

}  // namespace toroids
