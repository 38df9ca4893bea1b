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
    const LevelMap& chart = *world.chart;
    const Vec2 size = world.torus.size();
    for (int i = 0; i < tries; ++i) {
        const Point at =
            world.place({world.random.between(0, size.x), world.random.between(0, size.y)});
        if (chart.has_room(at, radius)) return at;
    }
    std::vector<ai::NodeId> tiles;
    for (std::size_t i = 0; i < chart.in_play.size(); ++i) {
        if (chart.in_play[i]) tiles.push_back(static_cast<ai::NodeId>(i));
    }
    if (tiles.empty()) return world.origin;
    const auto any = [&] { return tiles[world.random.below(tiles.size())]; };
    ai::NodeId best = any();
    for (int i = 0; i < tries && chart.map.tiles->clearance(best) < radius; ++i) {
        const ai::NodeId other = any();
        if (chart.map.tiles->clearance(other) > chart.map.tiles->clearance(best)) best = other;
    }
    return chart.map.tiles->centre(best);
}

// Returns the farthest point along `offset` that a circle could fly to in a straight line.
Point flown(const World& world, Point from, Vec2 way, float radius) {
    const ai::Terrain& terrain = world.chart->terrain();
    way = terrain.reach({from, way}, radius);
    return terrain.is_upstream({from, way}) ? from : world.torus.moved(from, way);
}

// Returns the smallest gap between `at` and `mover` over the next `seconds`.
float gap_to(const World& world, Point at, const Mover& thing, float seconds) {
    return length(ai::closest_approach(world.torus, {at}, thing, seconds).offset) - thing.radius;
}

float gap_to_solids(const StepContext& stage, Point at, float seconds) {
    const World& world = stage.world;
    float least = length(world.torus.size());
    for (const Rock& rock : world.rocks)
        least = std::min(least, gap_to(world, at, rock.mover(), seconds));
    for (const Ship& ship : world.ships)
        least = std::min(least, gap_to(world, at, mover_of(ship, stage.content), seconds));
    return least;
}

// Measures the clearance of many candidate points. It collects the marks from the spawn queue once,
// since a long queue has few of them.
class ClearanceQuery {
public:
    explicit ClearanceQuery(const StepContext& stage) : stage_(stage) {
        for (const Bomb& bomb : stage.world.bombs) coming_.push_back({bomb.at, {}, bomb.radius});
        for (const Ship& ship : stage.world.ships) {
            if (ship.seat) players_.push_back({ship.body.at, ship.body.velocity});
        }
        for (const PendingSpawn& arrival : stage.world.arrivals) {
            if (!arrival.mark) continue;
            coming_.push_back({*arrival.mark, {}, radius_of(arrival, stage.content)});
            if (std::holds_alternative<PlayerSeat>(arrival.what))
                players_.push_back({*arrival.mark});
        }
    }

    // Returns the clearance from rocks, ships, bombs and spawn marks.
    float from_things(Point at, float seconds) const {
        return least_gap(coming_, at, 0, gap_to_solids(stage_, at, seconds));
    }

    float from_players(Point at, float seconds) const {
        return least_gap(players_, at, seconds, length(stage_.world.torus.size()));
    }

private:
    float least_gap(std::span<const Mover> things, Point at, float seconds, float least) const {
        for (const Mover& thing : things)
            least = std::min(least, gap_to(stage_.world, at, thing, seconds));
        return least;
    }

    const StepContext& stage_;
    SmallVector<Mover, 64> coming_;
    SmallVector<Mover, 4> players_;
};

// Rejection sampling. Returns `first` if it scores at least 1, or else the first of `tries`
// proposals that does, or else the best candidate.
template <class Propose, class Merit>
Point search(Point first, int tries, Propose propose, Merit merit) {
    Point best = first;
    float best_merit = merit(first);
    for (int i = 0; i < tries && best_merit < 1; ++i) {
        const Point candidate = propose();
        const float candidate_merit = merit(candidate);
        if (candidate_merit > best_merit) {
            best = candidate;
            best_merit = candidate_merit;
        }
    }
    return best;
}

// Returns the clearance that the rules ask for, reduced in a small arena.
float wanted_clearance(const StepContext& stage) {
    return std::clamp(stage.rules().pacing.clearance, 1.0f, length(stage.world.torus.size()) / 4);
}

// Distance from the players comes first: any shortfall there scores worse than an overlap.
float merit_of_arrival(const StepContext& stage, const ClearanceQuery& clearances, Point at,
                       float radius, float from_players) {
    const float seconds = to_seconds(stage.rules().pacing.mark);
    const float share = clearances.from_players(at, seconds) / from_players;
    return share < 1 ? share - 2
                     : std::max(-1.0f, clearances.from_things(at, seconds) / (1.5f * radius));
}

float least_fair_distance(const StepContext& stage, float radius) {
    const float wanted = wanted_clearance(stage);
    return std::min(wanted, radius + wanted / 4);
}

bool skips_a_tripwire(const StepContext& stage, ai::SweptMove stride) {
    return std::ranges::any_of(
        stage.content.level.encounters.triggers.all(), [&](const LevelTrigger& trigger) {
            const ai::TriggerPlace place = place_of(trigger, stage.world);
            const auto* wire = std::get_if<ai::Tripwire>(&place);
            return wire != nullptr && crosses(stage.world.torus, stride, *wire);
        });
}

}  // namespace

Point arrival_spot(const StepContext& stage, float radius) {
    const auto propose = [&] { return random_point(stage.world, radius); };
    const ClearanceQuery clearances(stage);
    return search(propose(), 40, propose, [&](Point at) {
        return merit_of_arrival(stage, clearances, at, radius, wanted_clearance(stage));
    });
}

Point stock_spot(const StepContext& stage, float radius) {
    World& world = stage.world;
    const auto propose = [&] {
        // The clearance is at most a third of the diagonal, so this seldom takes long.
        constexpr int tries = 1000;
        const float clearance = stage.content.level.stock.clearance;
        return search(
            random_point(world, radius), tries, [&] { return random_point(world, radius); },
            [&](Point at) {
                const Ship* player = world.nearest_player(at);
                if (player == nullptr) return 1.0f;
                const float distance = world.torus.distance(at, player->body.at);
                return distance > clearance ? 1 : distance / (clearance + 1);
            });
    };
    return search(propose(), 8, propose, [&](Point at) {
        const auto is_under = [&](const Mover& thing) {
            const float reach = radius + thing.radius;
            return length_squared(world.torus.displacement(at, thing.at)) < reach * reach;
        };
        const bool is_taken = std::ranges::any_of(world.rocks, is_under, &Rock::mover) ||
                              std::ranges::any_of(world.ships, is_under, [&](const Ship& ship) {
                                  return mover_of(ship, stage.content);
                              });
        return is_taken ? 0.0f : 1.0f;
    });
}

Point spot_near(const StepContext& stage, Point wanted, float radius) {
    World& world = stage.world;
    float reach = radius;
    const auto propose = [&] {
        reach += radius / 4 + 8;
        return flown(world, wanted, direction(world.random.angle()) * reach,
                     std::min(radius, 100.0f));
    };
    const ClearanceQuery clearances(stage);
    const Point near = search(wanted, 40, propose, [&](Point at) {
        // Staying near the requested point matters more than avoiding bodies that can be pushed
        // aside.
        return 3 *
               merit_of_arrival(stage, clearances, at, radius, least_fair_distance(stage, radius));
    });
    return crowds_a_player(stage, near, radius) ? arrival_spot(stage, radius) : near;
}

Point flanking_spot(const StepContext& stage, Point from, Vec2 way) {
    constexpr float room = 90;
    const World& world = stage.world;
    // Try `offset` itself, then nearer points and ever wider angles. Reject a point behind a wall,
    // since the path to it could cross the whole level.
    for (const float off : {0.0f, 20.0f, -20.0f, 40.0f, -40.0f, 60.0f, -60.0f, 80.0f, -80.0f}) {
        for (const float share : {1.0f, 0.75f}) {
            const Vec2 arm = rotated(way, degrees(off)) * share;
            const Point at = world.torus.moved(from, arm);
            if (world.chart->is_clear(from, arm) && world.chart->has_room(at, room)) return at;
        }
    }
    return flown(world, from, way, room);
}

SpawnPose berth_facing_player(const StepContext& stage, Point at) {
    const Ship* player = stage.world.nearest_player(at);
    return {at, player ? stage.world.torus.bearing(at, player->body.at) : Angle{}};
}

bool is_vacant(const StepContext& stage, Point at, float radius) {
    return gap_to_solids(stage, at, to_seconds(stage.rules().pacing.mark) + 0.5f) > radius;
}

bool crowds_a_player(const StepContext& stage, Point at, float radius) {
    constexpr float reaction_seconds = 0.4f;
    return ClearanceQuery(stage).from_players(at, reaction_seconds) <
           least_fair_distance(stage, radius);
}

Point respawn_spot(const StepContext& stage) {
    World& world = stage.world;
    const PacingRules& pacing = stage.rules().pacing;
    const float seconds = to_seconds(pacing.mark + pacing.spawn_shield) + 1;
    const Point start = world.place(stage.content.level.player->where.at);
    // Dying must not be a way past a wall or a tripwire.
    const auto propose = [&] {
        const Point at =
            flown(world, start, world.torus.displacement(start, random_point(world, 0)),
                  2 * stage.content.assets.player_radius());
        return skips_a_tripwire(stage, {start, at}) ? start : at;
    };
    const ClearanceQuery clearances(stage);
    return search(start, 60, propose, [&](Point at) {
        return clearances.from_things(at, seconds) / (wanted_clearance(stage) / 2);
    });
}

Point hyperspace_exit(const StepContext& stage, const Ship& ship) {
    World& world = stage.world;
    const auto propose = [&] {
        return flown(world, ship.body.at,
                     world.torus.displacement(ship.body.at, random_point(world, 0)),
                     2 * stage.content.assets.player_radius());
    };
    const ClearanceQuery clearances(stage);
    return search(propose(), 4, propose, [&](Point at) {
        return std::min(clearances.from_things(at, 1) * 3, world.torus.distance(ship.body.at, at)) /
               wanted_clearance(stage);
    });
}

}  // namespace toroids
