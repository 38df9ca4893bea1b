// The actions that a squad's states run. Each sets the goal of the formation's anchor. To add an
// action, write a function and add a row to the table.
#include <array>

#include "brains/squads/squad_context.hpp"

namespace toroids {
namespace {

using Orders = ai::FormationGoal;

// A squad whose anchor is within this distance of a place has arrived.
constexpr float near = 70;
// A patrol turns for its next waypoint early, or a small error would make the formation wheel
// round.
constexpr float turning_room = 130;

float radius_of(const SquadContext& c) { return c.ships.front().mover.radius; }

// Returns the farthest point along `offset` that a ship could reach while keeping clear of walls.
Point towards(const SquadContext& c, Point from, Vec2 way) {
    way = limited(way, 0.45f * std::min(c.torus.size().x, c.torus.size().y));
    return c.torus.moved(from, c.chart.terrain().reach({from, way}, 2 * radius_of(c)));
}

void go_to(const SquadContext& c, Point place, const ActionSettings& settings, Orders& orders) {
    orders.goal = {place};
    orders.speed = c.limits.speed * settings.speed;
    c.squad.arrived = c.torus.distance(c.anchor().at, place) < near ||
                      c.squad.formation->navigator.lost_to() == place;
}

void go_to_mark(const SquadContext& c, const ActionSettings& settings, Orders& orders) {
    go_to(c, c.squad.mark.value_or(c.anchor().at), settings, orders);
}

// Faces the formation towards the enemy, if that is within `range` and in line of sight.
void face_enemy(const SquadContext& c, float range, Orders& orders) {
    const auto enemy = c.enemy();
    if (!enemy) return;
    const Vec2 way = c.torus.displacement(c.anchor().at, enemy->at);
    if (length(way) < range && c.chart.is_clear(c.anchor().at, way)) orders.face = angle_of(way);
}

// Sets the destination to the anchor's current position.
void stay_here(const SquadContext& c) { c.squad.mark = c.anchor().at; }

// Stays at the destination, facing the enemy.
void hold(const SquadContext& c, const ActionSettings& settings, Orders& orders) {
    go_to_mark(c, settings, orders);

    face_enemy(c, length(c.torus.size()), orders);
}

// Resets the patrol, but keeps the squad's progress along its route.
void start_patrol(const SquadContext& c) {
    c.squad.tour = {.stop = c.squad.tour.stop};
    c.squad.course = c.squad.formation->heading;
}

// Returns a waypoint that is unreachable, or that the anchor has passed to wait beyond a gate.
std::optional<Point> stop_to_skip(const SquadContext& c) {
    const ai::Formation& formation = *c.squad.formation;
    const auto& goal = c.squad.orders.goal;
    if (formation.passing != ai::ChokepointPhase::Rallying || !goal)
        return formation.navigator.lost_to();
    const auto beyond = [&](Point at) {
        return -formation.crossing.distance(c.torus, c.chart.gates, at);
    };
    return beyond(goal->at) > 0 && beyond(goal->at) < beyond(c.anchor().at)
               ? std::optional(goal->at)
               : std::nullopt;
}

// Follows the squad's patrol route, or goes from beacon to beacon. With neither, the squad roams.
void patrol(const SquadContext& c, const ActionSettings& settings, Orders& orders) {
    SquadMind& squad = c.squad;
    const PatrolQuery tourist{
        .at = c.anchor().at, .reach = turning_room, .route = c.plan.route, .skip = stop_to_skip(c)};
    if (const auto leg = next_leg(c.chart, squad.tour, tourist, squad.random)) {
        go_to(c, leg->to, settings, orders);
        orders.stops = leg->is_last;
        squad.arrived = squad.tour.arrived;

        return;
    }
    // The squad roams in long straight legs, with an occasional random turn.
    constexpr float leg_seconds = 6;
    constexpr float ahead = 300;
    if (squad.random.chance(c.turn_seconds / leg_seconds))
        squad.course = wrapped(squad.course + degrees(squad.random.between(-70, 70)));
    squad.course =
        clear_course(c.chart, {c.anchor().at, {}, 2 * radius_of(c)}, squad.course, ahead);
    go_to(c, towards(c, c.anchor().at, direction(squad.course) * ahead), settings, orders);
    orders.stops = false;
}

// Goes to where the enemy is believed to be.
void hunt(const SquadContext& c, const ActionSettings& settings, Orders& orders) {
    const auto enemy = c.enemy();
    if (!enemy) return;
    // With a clear line to the enemy, and outside gates, the squad keeps apart from other squads.
    const bool in_the_open = c.squad.formation->passing == ai::ChokepointPhase::No &&
                             c.chart.is_clear(c.anchor().at, enemy->at);
    go_to(c, in_the_open ? towards(c, enemy->at, c.elbow_room) : enemy->at, settings, orders);
}

// Keeps `range` from the enemy, facing it, and circles it slowly.
void engage(const SquadContext& c, const ActionSettings& settings, Orders& orders) {
    constexpr Angle sidestep = degrees(16);
    const auto enemy = c.enemy();
    if (!enemy) return;
    const Vec2 way = c.torus.displacement(c.anchor().at, enemy->at);
    if (!c.chart.is_clear(c.anchor().at, way)) {
        hunt(c, settings, orders);
        return;
    }
    const Vec2 back = rotated(unit(-way, {1, 0}), settings.clockwise ? sidestep : -sidestep);
    const Point station = c.torus.moved(enemy->at, back * settings.range);
    go_to(c, towards(c, c.anchor().at, c.torus.displacement(c.anchor().at, station) + c.elbow_room),
          settings, orders);
    face_enemy(c, 2 * settings.range, orders);
}

// Fixes the sweep's course at its start, so that the player can read it and step aside.
void start_sweep(const SquadContext& c) {
    constexpr float overrun = 260;
    const Vec2 way = c.enemy() ? c.torus.displacement(c.anchor().at, c.enemy()->at) : Vec2{};
    c.squad.course = way == Vec2{} ? c.squad.formation->heading : angle_of(way);
    const Point midway = towards(c, c.anchor().at, way);
    c.squad.mark = towards(c, midway, direction(c.squad.course) * overrun);
}

// Flies through the enemy's position and beyond, on the course that start_sweep() fixed.
void sweep(const SquadContext& c, const ActionSettings& settings, Orders& orders) {
    go_to_mark(c, settings, orders);
    orders.face = c.squad.course;
}

// Sets the destination to the ordered place, or else the squad's fallback point, or else as far
// from the enemy as the torus allows.
void start_retreat(const SquadContext& c) {
    c.squad.mark = c.ordered_to() ? c.ordered_to() : c.fallback;
    if (c.squad.mark) return;
    const Point threat = c.enemy() ? c.enemy()->at : c.anchor().at;
    const Point antipode = c.torus.moved(threat, c.torus.size() / 2);
    const Vec2 away = unit(c.torus.displacement(threat, c.anchor().at), {1, 0});
    c.squad.mark = c.chart.has_room(antipode, 2 * radius_of(c))
                       ? antipode
                       : towards(c, c.anchor().at, away * length(c.torus.size()));
}

// Sets the destination to the ordered place, or to the anchor's position if there is none.
void start_move(const SquadContext& c) { c.squad.mark = c.ordered_to().value_or(c.anchor().at); }

// Goes to the destination, and faces the enemy once there.
void move(const SquadContext& c, const ActionSettings& settings, Orders& orders) {
    go_to_mark(c, settings, orders);
    if (c.squad.arrived) face_enemy(c, length(c.torus.size()), orders);
}

// Sets the destination to the ships' centroid, or to the anchor if the centroid has no clearance.
void start_regroup(const SquadContext& c) {
    const Point middle = middle_of(c.ships);
    c.squad.mark = c.chart.has_room(middle, 2 * radius_of(c)) ? middle : c.anchor().at;
}

// Forms up on the escorted ship.
void escort(const SquadContext& c, const ActionSettings& /*settings*/, Orders& orders) {
    orders.ward = c.ward;
}

// Sends one ship to collect the pickup. The rest form up on that ship, facing any enemy.
void screen(const SquadContext& c, const ActionSettings& /*settings*/, Orders& orders) {
    SquadMind& squad = c.squad;
    squad.prize = c.pickup();
    const auto id_of = [](const ai::Member& ship) { return static_cast<ShipId>(ship.agent); };
    auto collector = std::ranges::find_if(
        c.ships, [&](const ai::Member& ship) { return id_of(ship) == squad.collector; });
    if (collector == c.ships.end()) {
        if (!squad.prize) return;
        // Choose the nearest ship with a scoop, but the leader only if no other ship has one.
        collector = std::ranges::min_element(c.ships, {}, [&](const ai::Member& ship) {
            return std::tuple(!c.assets.ships[static_cast<ShipTypeId>(*ship.role)].hull.scoop,
                              squad.is_led_by(id_of(ship)),
                              c.torus.distance(ship.mover.at, squad.prize->at));
        });
        squad.collector = id_of(*collector);
    }
    orders.ward = collector->mover;
    face_enemy(c, length(c.torus.size()), orders);
}

// Releases the collector, and forgets the pickup.
void recall_collector(const SquadContext& c) {
    c.squad.collector.reset();
    c.squad.prize.reset();
}

constexpr auto squad_action_rows = std::to_array<SquadAction>({
    {.name = "hold", .settings = {"speed"}, .update = hold, .enter = stay_here},
    {.name = "patrol", .settings = {"speed"}, .update = patrol, .enter = start_patrol},
    {.name = "hunt", .settings = {"speed"}, .update = hunt},
    {.name = "engage", .settings = {"speed", "range", "clockwise"}, .update = engage},
    {.name = "sweep", .settings = {"speed"}, .update = sweep, .enter = start_sweep},
    {.name = "retreat", .settings = {"speed"}, .update = move, .enter = start_retreat},
    {.name = "move", .settings = {"speed"}, .update = move, .enter = start_move},
    {.name = "regroup", .settings = {"speed"}, .update = hold, .enter = start_regroup},
    {.name = "escort", .update = escort},
    {.name = "screen", .update = screen, .exit = recall_collector},
});

}  // namespace

const SquadAction& squad_action(ActionId id) { return squad_action_rows.at(index_of(id)); }

void declare_squad_actions(BrainVocabulary& words) { declare_each(squad_action_rows, words); }

}  // namespace toroids
