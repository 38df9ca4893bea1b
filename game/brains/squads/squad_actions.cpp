// The actions that a squad's states run. Each sets the goal of the formation's anchor. To add an
// action, write a function and add a row to the table.
#include <array>

#include "brains/squads/squad_context.hpp"

namespace toroids {
namespace {

using FormationGoal = ai::FormationGoal;

// A squad whose anchor is within this distance of a place has arrived.
constexpr float squad_arrival_radius = 70;
// A patrol turns for its next waypoint early, or a small error would make the formation wheel
// round.
constexpr float patrol_arrival_radius = 130;

float member_radius(const SquadContext& context) { return context.ships.front().mover.radius; }

// Returns the farthest point along `offset` that a ship could reach while keeping clear of walls.
Point reachable_point(const SquadContext& context, Point from, Vec2 offset) {
    offset = limited(offset, 0.45f * context.space.shortest_period());
    return context.space.moved(
        from, context.level_map.terrain().reach({from, offset}, 2 * member_radius(context)));
}

void go_to(const SquadContext& context, Point place, const ActionSettings& settings,
           FormationGoal& formation_goal) {
    formation_goal.goal = {place};
    formation_goal.speed = context.limits.speed * settings.speed;
    context.squad.arrived =
        context.space.distance(context.anchor().at, place) < squad_arrival_radius ||
        context.squad.formation->navigator.lost_to() == place;
}

void go_to_destination(const SquadContext& context, const ActionSettings& settings,
                       FormationGoal& formation_goal) {
    go_to(context, context.squad.destination.value_or(context.anchor().at), settings,
          formation_goal);
}

// Faces the formation towards the enemy, if that is within `range` and in line of sight.
void face_enemy(const SquadContext& context, float range, FormationGoal& formation_goal) {
    const auto enemy = context.enemy();
    if (!enemy) return;
    const Vec2 offset = context.space.displacement(context.anchor().at, enemy->at);
    if (length(offset) < range && context.level_map.has_line_of_fire(context.anchor().at, offset))
        formation_goal.face = angle_of(offset);
}

// Sets the destination to the anchor's current position.
void start_hold(const SquadContext& context) { context.squad.destination = context.anchor().at; }

// Stays at the destination, facing the enemy.
void hold(const SquadContext& context, const ActionSettings& settings,
          FormationGoal& formation_goal) {
    go_to_destination(context, settings, formation_goal);

    face_enemy(context, length(context.space.size()), formation_goal);
}

// Resets the patrol, but keeps the squad's progress along its route.
void start_patrol(const SquadContext& context) {
    context.squad.patrol = {.waypoint_index = context.squad.patrol.waypoint_index};
    context.squad.course = context.squad.formation->heading;
}

// Returns a waypoint that the anchor has passed, to wait beyond a gate.
std::optional<Point> waypoint_passed_at_gate(const SquadContext& context) {
    const ai::Formation& formation = *context.squad.formation;
    const auto& goal = context.squad.formation_goal.goal;
    if (formation.chokepoint_phase != ai::ChokepointPhase::Rallying || !goal) return std::nullopt;
    const auto distance_past_gate = [&](Point at) {
        return -formation.crossing.distance(context.space, context.level_map.gates, at);
    };
    return distance_past_gate(goal->at) > 0 &&
                   distance_past_gate(goal->at) < distance_past_gate(context.anchor().at)
               ? std::optional(goal->at)
               : std::nullopt;
}

// Follows the squad's patrol route, or goes from beacon to beacon. With neither, the squad roams.
void patrol(const SquadContext& context, const ActionSettings& settings,
            FormationGoal& formation_goal) {
    SquadMind& squad = context.squad;
    const bool is_rallying = squad.formation->chokepoint_phase == ai::ChokepointPhase::Rallying;
    const PatrolQuery query{
        .at = context.anchor().at,
        .arrival_radius = patrol_arrival_radius,
        .route = context.def.route,
        .passed_waypoint = waypoint_passed_at_gate(context),
        .unreachable_waypoint = is_rallying ? std::nullopt : squad.formation->navigator.lost_to()};
    if (const auto leg = next_patrol_leg(context.level_map, squad.patrol, query, squad.random)) {
        go_to(context, leg->to, settings, formation_goal);
        formation_goal.stops = leg->is_last;
        squad.arrived = squad.patrol.arrived;

        return;
    }
    // The squad roams in long straight legs, with an occasional random turn.
    constexpr float leg_seconds = 6;
    constexpr float lookahead_distance = 300;
    if (squad.random.chance(context.update_seconds / leg_seconds))
        squad.course = wrapped(squad.course + degrees(squad.random.between(-70, 70)));
    squad.course =
        clear_course(context.level_map, {context.anchor().at, {}, 2 * member_radius(context)},
                     squad.course, lookahead_distance);
    go_to(
        context,
        reachable_point(context, context.anchor().at, direction(squad.course) * lookahead_distance),
        settings, formation_goal);
    formation_goal.stops = false;
}

// Goes to where the enemy is believed to be.
void hunt(const SquadContext& context, const ActionSettings& settings,
          FormationGoal& formation_goal) {
    const auto enemy = context.enemy();
    if (!enemy) return;
    // With a clear line to the enemy, and outside gates, the squad keeps apart from other squads.
    const bool in_the_open = context.squad.formation->chokepoint_phase == ai::ChokepointPhase::No &&
                             context.level_map.has_line_of_fire(context.anchor().at, enemy->at);
    go_to(context,
          in_the_open ? reachable_point(context, enemy->at, context.separation) : enemy->at,
          settings, formation_goal);
}

// Keeps `range` from the enemy, facing it, and circles it slowly.
void engage(const SquadContext& context, const ActionSettings& settings,
            FormationGoal& formation_goal) {
    constexpr Angle sidestep = degrees(16);
    const auto enemy = context.enemy();
    if (!enemy) return;
    const Vec2 offset = context.space.displacement(context.anchor().at, enemy->at);
    if (!context.level_map.has_line_of_fire(context.anchor().at, offset)) {
        hunt(context, settings, formation_goal);
        return;
    }
    const Vec2 from_enemy =
        rotated(unit(-offset, {1, 0}), settings.clockwise ? sidestep : -sidestep);
    const Point destination = context.space.moved(enemy->at, from_enemy * settings.range);
    go_to(context,
          reachable_point(
              context, context.anchor().at,
              context.space.displacement(context.anchor().at, destination) + context.separation),
          settings, formation_goal);
    face_enemy(context, 2 * settings.range, formation_goal);
}

// Fixes the sweep's course at its start, so that the player can read it and step aside.
void start_sweep(const SquadContext& context) {
    constexpr float overshoot = 260;
    const Vec2 offset = context.enemy()
                            ? context.space.displacement(context.anchor().at, context.enemy()->at)
                            : Vec2{};
    context.squad.course = offset == Vec2{} ? context.squad.formation->heading : angle_of(offset);
    const Point midway = reachable_point(context, context.anchor().at, offset);
    context.squad.destination =
        reachable_point(context, midway, direction(context.squad.course) * overshoot);
}

// Flies through the enemy's position and beyond, on the course that start_sweep() fixed.
void sweep(const SquadContext& context, const ActionSettings& settings,
           FormationGoal& formation_goal) {
    go_to_destination(context, settings, formation_goal);
    formation_goal.face = context.squad.course;
}

// Sets the destination to the ordered place, or else the squad's fallback point, or else as far
// from the enemy as the torus allows.
void start_retreat(const SquadContext& context) {
    context.squad.destination =
        context.ordered_destination() ? context.ordered_destination() : context.fallback;
    if (context.squad.destination) return;
    const Point threat = context.enemy() ? context.enemy()->at : context.anchor().at;
    const Point farthest =
        context.space.clamped(context.space.farthest_from(threat), 5 * member_radius(context));
    const Vec2 away = unit(context.space.displacement(threat, context.anchor().at), {1, 0});
    context.squad.destination =
        context.level_map.has_clearance(farthest, 2 * member_radius(context))
            ? farthest
            : reachable_point(context, context.anchor().at, away * length(context.space.size()));
}

// Sets the destination to the ordered place, or to the anchor's position if there is none.
void start_move(const SquadContext& context) {
    context.squad.destination = context.ordered_destination().value_or(context.anchor().at);
}

// Goes to the destination, and faces the enemy once there.
void move(const SquadContext& context, const ActionSettings& settings,
          FormationGoal& formation_goal) {
    go_to_destination(context, settings, formation_goal);
    if (context.squad.arrived) face_enemy(context, length(context.space.size()), formation_goal);
}

// Like move(), but a squad with no route waits while a door or a breakable wall may open the way.
void move_or_wait(const SquadContext& context, const ActionSettings& settings,
                  FormationGoal& formation_goal) {
    move(context, settings, formation_goal);
    if (context.level_map.has_barriers() && context.squad.formation->navigator.is_lost())
        context.squad.arrived = false;
}

// Sets the destination to the ships' centroid, or to the anchor if the centroid has no clearance.
void start_regroup(const SquadContext& context) {
    const Point centroid = centroid_of(context.ships);
    context.squad.destination =
        context.level_map.has_clearance(centroid, 2 * member_radius(context)) ? centroid
                                                                              : context.anchor().at;
}

// Forms up on the escorted ship.
void escort(const SquadContext& context, const ActionSettings& /*settings*/,
            FormationGoal& formation_goal) {
    formation_goal.escortee = context.escortee;
}

// Sends one ship to collect the pickup. The rest form up on that ship, facing any enemy.
void screen(const SquadContext& context, const ActionSettings& /*settings*/,
            FormationGoal& formation_goal) {
    SquadMind& squad = context.squad;
    squad.wanted_pickup = context.pickup();
    const auto id_of = [](const ai::Member& ship) { return static_cast<ShipId>(ship.agent); };
    auto collector = std::ranges::find_if(
        context.ships, [&](const ai::Member& ship) { return id_of(ship) == squad.collector; });
    if (collector == context.ships.end()) {
        if (!squad.wanted_pickup) return;
        // Choose the nearest ship with a scoop, but the leader only if no other ship has one.
        collector = std::ranges::min_element(context.ships, {}, [&](const ai::Member& ship) {
            return std::tuple(!context.assets.ships[static_cast<ShipTypeId>(*ship.role)].hull.scoop,
                              squad.is_led_by(id_of(ship)),
                              context.space.distance(ship.mover.at, squad.wanted_pickup->at));
        });
        squad.collector = id_of(*collector);
    }
    formation_goal.escortee = collector->mover;
    face_enemy(context, length(context.space.size()), formation_goal);
}

// Releases the collector, and forgets the pickup.
void clear_collector(const SquadContext& context) {
    context.squad.collector.reset();
    context.squad.wanted_pickup.reset();
}

constexpr auto squad_action_rows = std::to_array<SquadActionCallbacks>({
    {.name = "hold", .settings = {"speed"}, .update = hold, .enter = start_hold},
    {.name = "patrol", .settings = {"speed"}, .update = patrol, .enter = start_patrol},
    {.name = "hunt", .settings = {"speed"}, .update = hunt},
    {.name = "engage", .settings = {"speed", "range", "clockwise"}, .update = engage},
    {.name = "sweep", .settings = {"speed"}, .update = sweep, .enter = start_sweep},
    {.name = "retreat", .settings = {"speed"}, .update = move, .enter = start_retreat},
    {.name = "move", .settings = {"speed"}, .update = move_or_wait, .enter = start_move},
    {.name = "regroup", .settings = {"speed"}, .update = hold, .enter = start_regroup},
    {.name = "escort", .update = escort},
    {.name = "screen", .update = screen, .exit = clear_collector},
});

}  // namespace

const SquadActionCallbacks& squad_action(ActionId id) { return squad_action_rows.at(index_of(id)); }

void declare_squad_actions(BrainVocabulary& vocabulary) {
    declare_action_rows(squad_action_rows, vocabulary);
}

}  // namespace toroids
