#include "sim/stock.hpp"

#include "sim/arrivals.hpp"
#include "sim/placement.hpp"
#include "sim/spawning.hpp"

namespace toroids {
namespace {

void scatter(const Stage& stage, Occupancy& occupancy, const Order& order) {
    if (!occupancy.has_room_for(order)) {
        stage.world.arrivals.push_back(
            {.what = order, .due = stage.world.now, .was_refused = true});
        return;
    }
    Random& random = stage.world.random;
    const Point at = stock_spot(stage, radius_of({.what = order}, stage.content));
    const Angle heading = wrapped(random.angle());
    const Range speeds = stage.rules().rocks.speed;
    const float speed =
        std::holds_alternative<RockOrder>(order) ? random.between(speeds.low, speeds.high) : 0;
    place(stage, occupancy, order, {at, direction(heading) * speed, heading});
}

// Whether one can stand in for the other.
bool is_like(const Order& a, const Order& b) {
    return std::visit(Overloaded{[](RockOrder, RockOrder) { return true; },
                                 [](const ShipOrder& x, const ShipOrder& y) {
                                     return x.type == y.type && x.team == y.team;
                                 },
                                 [](Item x, Item y) { return x == y; },
                                 [](SquadPlanId x, SquadPlanId y) { return x == y; },
                                 [](const auto&, const auto&) { return false; }},
                      a, b);
}

// How many like it there are, or soon will be. Squads count by the share of their ships.
float count_like(const Stage& stage, const Census& census, const Order& order) {
    const World& world = stage.world;
    const auto ships = [&](const ShipOrder& wanted) {
        return static_cast<float>(std::ranges::count_if(world.ships, [&](const Ship& ship) {
            return !ship.squad && ship.type == wanted.type && ship.team == wanted.team;
        }));
    };
    const auto squads = [&](SquadPlanId plan) {
        long count = 0;
        for (const Muster& squad : world.squads) {
            if (squad.plan == plan)
                count += std::lround(census.strength(squad.id) * static_cast<float>(squad.full));
        }
        return static_cast<float>(count) /
               static_cast<float>(stage.content.level.squads[plan].ships.size());
    };
    const auto pickups = [&](Item item) {
        return static_cast<float>(std::ranges::count(world.pickups, item, &Pickup::item));
    };
    const auto is_coming = [&](const Arrival& arrival) {
        const auto* what = std::get_if<Order>(&arrival.what);
        return what != nullptr && !arrival.squad && is_like(*what, order);
    };
    return std::visit(Overloaded{[&](RockOrder) { return static_cast<float>(world.rocks.size()); },
                                 ships, pickups, squads},
                      order) +
           static_cast<float>(std::ranges::count_if(world.arrivals, is_coming));
}

}  // namespace

void scatter_stock(const Stage& stage) {
    Occupancy occupancy(stage);
    for (const Wave::Group& group : stage.content.level.stock.groups) {
        for (int i = 0; i < group.count; ++i) scatter(stage, occupancy, group.what);
    }
}

void renew_stock(const Stage& stage, const Census& census) {
    constexpr long most_at_once = 20;
    const Level& level = stage.content.level;
    World& world = stage.world;
    if (!level.stock.renews || world.progress.outcome) return;
    // One group on each tick, so that the work is spread and the census holds.
    const std::vector<Wave::Group>& groups = level.stock.groups;
    const Order& order = groups[static_cast<std::size_t>(world.now.count) % groups.size()].what;
    float wanted = 0;
    for (const Wave::Group& group : groups)
        wanted += is_like(group.what, order) ? static_cast<float>(group.count) : 0;
    // To the nearest whole squad, so that on average it is neither over strength nor under.
    long lacking = std::lround(wanted - count_like(stage, census, order));
    if (lacking <= 0) return;
    Occupancy occupancy(stage);
    for (lacking = std::min(lacking, most_at_once); lacking > 0; --lacking) {
        if (level.player) {
            send_for(stage, {.what = order, .due = world.now});
        } else {
            scatter(stage, occupancy, order);
        }
    }
}

}  // namespace toroids
