#include "sim/arrivals.hpp"

#include "sim/pickups.hpp"
#include "sim/placement.hpp"
#include "sim/rocks.hpp"

namespace toroids {
namespace {

// While this many rocks and ships are about, waves wait. It bounds a level that grows for ever.
constexpr std::size_t crowd_limit = 3000;

Ship& spawn_ship(const Stage& stage, ShipOrder order, const Body& body,
                 std::optional<Seat> seat = std::nullopt) {
    Ship& ship = stage.world.ships.emplace_back(
        Ship{.id = stage.world.new_id<ShipId>(),
             .type = order.type,
             .team = order.team,
             .seat = seat,
             .body = body,
             .health = stage.content.assets.ships[order.type].hull.health});
    stage.report(event::ShipSpawned{ship.owner(), body.at});
    return ship;
}

Ship& spawn_player(const Stage& stage, Seat seat, const Body& body) {
    return spawn_ship(stage, {stage.content.assets.player_ship, stage.content.level.player->team},
                      body, seat);
}

void land(const Stage& stage, const Order& order, Point at) {
    Random& random = stage.world.random;
    const Angle heading = random.angle();
    const Range speed = stage.rules().rocks.speed;
    std::visit(
        Overloaded{[&](RockOrder rock) {
                       spawn_rock(stage, rock.size, at,
                                  direction(heading) * random.between(speed.low, speed.high));
                   },
                   [&](ShipOrder ship) { spawn_ship(stage, ship, {.at = at, .angle = heading}); },
                   [&](Item item) { drop(stage, item, at); }},
        order);
}

// Moves an arrival that is due on by one stage. Returns whether it has landed.
bool advance(const Stage& stage, Arrival& arrival) {
    World& world = stage.world;
    const PacingRules& pacing = stage.rules().pacing;
    const Seat* seat = std::get_if<Seat>(&arrival.what);
    const float radius = radius_of(arrival, stage.content);
    if (!seat && world.rocks.size() + world.ships.size() >= crowd_limit) return false;

    // A player who flies onto a mark is not punished for it: the mark moves, and starts again.
    if (!arrival.mark || (arrival.is_solid() && crowds_a_player(stage, *arrival.mark, radius))) {
        arrival.mark = seat ? respawn_spot(stage) : arrival_spot(stage, radius);
        arrival.due = world.now + pacing.mark;
        stage.report(event::Marked{*arrival.mark});
        return false;
    }
    if (seat) {
        Ship& ship =
            spawn_player(stage, *seat,
                         {.at = *arrival.mark, .angle = stage.content.level.player->where.heading});
        ship.boosted_until.at(index_of(Item::Shield)) = world.now + pacing.spawn_shield;
    } else {
        land(stage, std::get<Order>(arrival.what), *arrival.mark);
    }
    return true;
}

}  // namespace

void place_level(const Stage& stage) {
    World& world = stage.world;
    const Level& level = stage.content.level;
    const auto body_at = [&](const Placement& where) {
        return Body{world.torus.moved(world.origin, where.at), where.velocity,
                    wrapped(where.heading)};
    };
    if (level.player) {
        world.players.push_back({.lives = level.player->lives});
        spawn_player(stage, Seat{}, body_at(level.player->where));
    }
    for (const Placed& placed : level.placed) {
        const Body body = body_at(placed.where);
        std::visit(Overloaded{[&](RockOrder rock) {
                                  spawn_rock(stage, rock.size, body.at, body.velocity);
                              },
                              [&](ShipOrder ship) { spawn_ship(stage, ship, body); },
                              [&](Item item) {
                                  spawn_pickup(stage, item, body.at, body.velocity, std::nullopt);
                              }},
                   placed.what);
    }
}

void land_arrivals(const Stage& stage) {
    std::vector<Arrival>& arrivals = stage.world.arrivals;
    for (auto arrival = arrivals.begin(); arrival != arrivals.end();) {
        const bool landed = arrival->due <= stage.world.now && advance(stage, *arrival);
        arrival = landed ? arrivals.erase(arrival) : arrival + 1;
    }
}

float radius_of(const Arrival& arrival, const Content& content) {
    const Assets& assets = content.assets;
    const auto* order = std::get_if<Order>(&arrival.what);
    if (!order) return assets.ships[assets.player_ship].hull.shape.radius;
    return std::visit(
        Overloaded{[&](RockOrder rock) { return assets.rules.rocks.radius_of(rock.size); },
                   [&](ShipOrder ship) { return assets.ships[ship.type].hull.shape.radius; },
                   [&](Item) { return assets.rules.pickups.radius; }},
        *order);
}

}  // namespace toroids
