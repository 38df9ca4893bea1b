#include "sim/arrivals.hpp"

#include "sim/director.hpp"
#include "sim/musters.hpp"
#include "sim/pickups.hpp"
#include "sim/placement.hpp"
#include "sim/rocks.hpp"

namespace toroids {
namespace {

// While this many things are about, arrivals wait, and once as many are waiting no more are sent
// for. It bounds a level that grows for ever.
constexpr std::size_t crowd_limit = 3000;
// However long an endless level goes on, no group grows past this.
constexpr float largest_group = 200;
constexpr Ticks arrival_spacing{9};

// The first that no ship of its type has, starting from a different one each time.
std::uint16_t free_sign(const World& world, const Ship& ship, std::size_t names) {
    std::vector<bool> taken(names + world.ships.size() + 1);
    for (const Ship& other : world.ships) {
        if (other.type == ship.type && other.sign < taken.size()) taken[other.sign] = true;
    }
    std::size_t sign = 0;
    for (std::size_t tries = 0; tries == 0 || taken[sign]; ++tries)
        sign = tries < names ? (index_of(ship.id) + tries) % names : tries;
    return static_cast<std::uint16_t>(sign);
}

Ship& spawn_player(const Stage& stage, Seat seat, const Body& body) {
    return spawn_ship(
        stage, {stage.content.assets.player_ship, stage.content.level.player->team},
        {.seat = seat, .body = body, .refit = stage.world.players[index_of(seat)].refit});
}

// A wave brings a fixture or a Wingman only to replace one.
bool is_here_already(const Stage& stage, const Order& order) {
    const auto* wanted = std::get_if<ShipOrder>(&order);
    if (!wanted) return false;
    const Hull& hull = stage.content.assets.ships[wanted->type].hull;
    const auto is_like = [&](const auto& ship) {
        return ship.type == wanted->type && ship.team == wanted->team;
    };
    const auto is_on_its_way = [&](const Arrival& arrival) {
        const auto* ship = std::get_if<ShipOrder>(std::get_if<Order>(&arrival.what));
        return ship != nullptr && is_like(*ship);
    };
    return (hull.fixture || hull.wingman) &&
           (std::ranges::any_of(stage.world.ships, is_like) ||
            std::ranges::any_of(stage.world.arrivals, is_on_its_way));
}

void land(const Stage& stage, const Arrival& arrival) {
    Random& random = stage.world.random;
    const Point at = *arrival.mark;
    const Angle heading = random.angle();
    const Range speed = stage.rules().rocks.speed;
    const auto& order = std::get<Order>(arrival.what);
    if (const auto* rock = std::get_if<RockOrder>(&order)) {
        spawn_rock(stage, rock->size, at,
                   direction(heading) * random.between(speed.low, speed.high));
    } else if (const auto* ship = std::get_if<ShipOrder>(&order)) {
        spawn_ship(stage, *ship,
                   {.squad = arrival.squad,
                    .sortie = arrival.sortie,
                    .body = {.at = at, .angle = arrival.berth ? arrival.berth->heading : heading}});
    } else {
        drop(stage, std::get<Item>(order), at);
    }
}

// Moves an arrival that is due on by one stage. Returns whether it has landed.
bool advance(const Stage& stage, Arrival& arrival) {
    World& world = stage.world;
    const PacingRules& pacing = stage.rules().pacing;
    const Seat* seat = std::get_if<Seat>(&arrival.what);
    const float radius = radius_of(arrival, stage.content);
    if (!seat && world.rocks.size() + world.ships.size() + world.pickups.size() >= crowd_limit)
        return false;

    // A player who flies onto a mark is not punished for it: the mark moves, and starts again.
    const auto is_unfair = [&](Point at) {
        return arrival.is_solid() && crowds_a_player(stage, at, radius);
    };
    if (!arrival.mark || is_unfair(*arrival.mark)) {
        if (seat) {
            arrival.mark = respawn_spot(stage);
        } else if (arrival.berth) {
            arrival.mark.reset();
            // A squad's marks are meant to be close together.
            const Point wanted = arrival.berth->at;
            const bool keeps_slot =
                arrival.squad && !is_unfair(wanted) && is_vacant(stage, wanted, radius);
            arrival.mark = keeps_slot ? wanted : spot_near(stage, wanted, radius);
        } else {
            arrival.mark = arrival_spot(stage, radius);
        }
        arrival.due = world.now + pacing.mark;
        stage.report(event::Marked{*arrival.mark});
        return false;
    }
    if (seat) {
        Ship& ship =
            spawn_player(stage, *seat,
                         {.at = *arrival.mark, .angle = stage.content.level.player->where.heading});
        ship.boost(Item::Shield, world.now + pacing.spawn_shield);
    } else {
        land(stage, arrival);
    }
    return true;
}

// Each of its ships then arrives behind a mark of its own.
void call_up(const Stage& stage, SquadPlanId plan, const Arrival& arrival) {
    World& world = stage.world;
    const auto& where = stage.content.level.squads[plan].where;
    const float radius = radius_of(arrival, stage.content);
    std::optional<Berth> berth = arrival.berth;
    if (!berth && where) berth = {world.place(where->at), wrapped(where->heading)};
    if (!berth) berth = berth_facing_player(stage, arrival_spot(stage, radius));
    if (crowds_a_player(stage, berth->at, radius)) berth->at = spot_near(stage, berth->at, radius);
    for (Arrival& member : raise_squad(stage, plan, *berth)) {
        member.sortie = arrival.sortie;
        world.arrivals.push_back(member);
    }
}

const SquadPlanId* squad_in(const Arrival& arrival) {
    return std::get_if<SquadPlanId>(std::get_if<Order>(&arrival.what));
}

}  // namespace

Ship& spawn_ship(const Stage& stage, const ShipOrder& order, Ship ship) {
    World& world = stage.world;
    ship.type = order.type;
    const DirectorRules& director = stage.rules().director;
    if (ship.sortie && !type_of(ship, stage.content).hull.fixture)
        ship.rank = rank_in_wave(world, director, world.progress.waves_started);
    if (ship.rank > 0)
        ship.refit = std::make_shared<const ShipType>(
            promoted(type_of(ship, stage.content), director, ship.rank));
    const ShipType& type = type_of(ship, stage.content);
    if (type.handling.upright) ship.body.angle = upright;
    ship.id = world.new_id<ShipId>();
    ship.team = order.team;
    ship.route = order.route;
    ship.brain = order.brain;
    ship.sign = free_sign(world, ship, type.persona.call_signs.size());
    ship.came_from = ship.body.at;
    ship.health = type.hull.health;
    ship.deflector = type.abilities.deflector;
    ship.turrets = static_cast<int>(type.turrets.size());
    world.ships.push_back(ship);
    stage.report(event::ShipSpawned{ship.owner(), ship.body.at});
    for (const Mounting& turret : type.turrets) {
        const Vec2 arm = rotated(turret.at, ship.body.angle);
        spawn_ship(
            stage, {turret.type, ship.team},
            {.sortie = ship.sortie,
             .mount = Mount{ship.id, turret.at},
             .body = {world.torus.moved(ship.body.at, arm), ship.body.velocity, angle_of(arm)}});
    }
    return *find_by_id(world.ships, ship.id);
}

void place(const Stage& stage, const Order& order, const Body& body) {
    const auto place_squad = [&](SquadPlanId plan) {
        for (const Arrival& member : raise_squad(stage, plan, {body.at, body.angle})) {
            spawn_ship(
                stage, std::get<ShipOrder>(std::get<Order>(member.what)),
                {.squad = member.squad, .body = {member.berth->at, body.velocity, body.angle}});
        }
    };
    std::visit(
        Overloaded{
            [&](RockOrder rock) { spawn_rock(stage, rock.size, body.at, body.velocity); },
            [&](const ShipOrder& ship) { spawn_ship(stage, ship, {.body = body}); },
            [&](Item item) { spawn_pickup(stage, item, body.at, body.velocity, std::nullopt); },
            place_squad},
        order);
}

void place_level(const Stage& stage, bool swapped) {
    World& world = stage.world;
    const Level& level = stage.content.level;
    const auto body_at = [&](Placement where, bool is_ship = true) {
        if (swapped && is_ship)
            where = {level.size - where.at, -where.velocity, where.heading + ai::half_turn};
        return Body{world.place(where.at), where.velocity, wrapped(where.heading)};
    };
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        // The second starts abreast of the first, on whichever side has room.
        Body body = body_at(level.player->where);
        const float radius = stage.content.assets.player_radius();
        const Vec2 side = right_of(direction(body.angle)) * (4 * radius * static_cast<float>(seat));
        const Vec2 right = world.chart->terrain().reach({body.at, side}, radius);
        const Vec2 left = world.chart->terrain().reach({body.at, -side}, radius);
        body.at = world.torus.moved(body.at, length(left) > length(right) + 1 ? left : right);
        spawn_player(stage, static_cast<Seat>(seat), body);
    }
    for (const Placed& placed : level.placed) {
        const Body body =
            body_at(placed.where, std::holds_alternative<ShipOrder>(placed.what) ||
                                      std::holds_alternative<SquadPlanId>(placed.what));
        place(stage, placed.what, body);
    }
}

void send_for(const Stage& stage, const Arrival& arrival) {
    World& world = stage.world;
    if (world.arrivals.size() >= crowd_limit) return;
    // At once, so that the very next deed can give it an order.
    if (const SquadPlanId* plan = squad_in(arrival); plan && arrival.due <= world.now) {
        call_up(stage, *plan, arrival);
    } else {
        world.arrivals.push_back(arrival);
    }
}

void send_groups(const Stage& stage, std::span<const Wave::Group> groups, Ticks start, float scale,
                 std::optional<SortieId> sortie) {
    for (const Wave::Group& group : groups) {
        if (is_here_already(stage, group.what)) continue;
        const float wanted = static_cast<float>(group.count) *
                             (std::holds_alternative<Item>(group.what) ? 1 : scale);
        Ticks due = start + group.delay;
        for (long i = std::lround(std::min(wanted, largest_group)); i > 0;
             --i, due += arrival_spacing) {
            send_for(stage, {.what = group.what, .due = due, .sortie = sortie});
        }
    }
}

void land_arrivals(const Stage& stage) {
    std::vector<Arrival>& arrivals = stage.world.arrivals;
    for (std::size_t i = 0; i < arrivals.size();) {
        const auto done = [&] {
            arrivals.erase(arrivals.begin() + static_cast<std::ptrdiff_t>(i));
        };
        const bool is_due = arrivals[i].due <= stage.world.now;
        if (is_due && squad_in(arrivals[i])) {
            const Arrival squad = arrivals[i];
            done();
            send_for(stage, squad);
        } else if (is_due && advance(stage, arrivals[i])) {
            done();
        } else {
            ++i;
        }
    }
}

float radius_of(const Arrival& arrival, const Content& content) {
    const Assets& assets = content.assets;
    const auto* order = std::get_if<Order>(&arrival.what);
    if (!order) return assets.player_radius();
    const auto of_squad = [&](SquadPlanId id) {
        const SquadPlan& plan = content.level.squads[id];
        float reach = 0;
        for (const ai::Slot& slot : lay_out(assets.formations[plan.drill.shape], plan.ships.size()))
            reach = std::max(reach, length(slot.offset));
        return reach + assets.ships[plan.ships.front()].hull.shape.radius;
    };
    return std::visit(
        Overloaded{[&](RockOrder rock) { return assets.rules.rocks.radius_of(rock.size); },
                   [&](const ShipOrder& ship) { return assets.ships[ship.type].hull.shape.radius; },
                   [&](Item) { return assets.rules.pickups.radius; }, of_squad},
        *order);
}

}  // namespace toroids
