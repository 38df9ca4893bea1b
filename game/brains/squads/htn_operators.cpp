// HTN operators: the orders that a playbook's primitive tasks can give. Each assigns the squad's
// ships their roles and posts (positions). To add one, write a function and add a row to the table.
#include <array>

#include "brains/facts.hpp"
#include "brains/squads/squad_leader.hpp"
#include "sim/top_k.hpp"
#include "toroids/ai/tactics/flanking.hpp"

namespace toroids {
namespace {

using ai::Status;

// The distance between neighbouring posts in a line.
constexpr float post_spacing = 84;
// A ship within this distance of its post has arrived.
constexpr float post_arrival_radius = 90;

ShipId id_of(const ai::Member& ship) { return static_cast<ShipId>(ship.agent); }

bool is_detached(const LeaderState& leader_state, const ai::Member& ship) {
    return std::ranges::count(leader_state.detached, id_of(ship)) > 0;
}

// Returns the detached ships if `detached` is true, and otherwise the rest.
SquadMemberList select_group(const SquadContext& context, const LeaderState& leader_state,
                             bool detached) {
    SquadMemberList ships;
    std::ranges::copy_if(context.ships, std::back_inserter(ships), [&](const ai::Member& ship) {
        return is_detached(leader_state, ship) == detached;
    });
    return ships;
}

// Detaches the `count` ships with the lowest `rank(position)`. The leader stays with the rest.
template <class RankFunction>
void detach(const SquadContext& context, LeaderState& leader_state, std::size_t count,
            RankFunction rank) {
    SquadMemberList ships(context.ships.begin(), context.ships.end());
    insertion_sort(ships, [&](const ai::Member& ship) {
        return std::pair(id_of(ship) == leader_state.leader, rank(ship.mover.at));
    });
    leader_state.detached.clear();
    for (std::size_t i = 0; i < count; ++i) leader_state.detached.push_back(id_of(ships[i]));
}

// Assigns posts in a line at right angles to `facing`, centred at `offset` from `centre`. The ships
// keep their order along the line, so that no paths cross. Returns their mean distance to go.
template <class OffsetFunction>
float assign_line_abreast(const SquadContext& context, LeaderState& leader_state,
                          SquadMemberList ships, const Mover& centre, Vec2 offset, Vec2 facing,
                          SquadMemberAssignment assignment, OffsetFunction offset_to_post) {
    const Vec2 side = right_of(unit(facing, {1, 0}));
    const Point middle = centroid_of(ships);
    insertion_sort(ships, [&](const ai::Member& ship) {
        return dot(context.space.displacement(middle, ship.mover.at), side);
    });
    const auto count = static_cast<float>(ships.size());
    float position_in_line = -(count - 1) / 2;
    float mean_distance = 0;
    assignment.post_velocity = centre.velocity;
    for (const ai::Member& ship : ships) {
        const Vec2 reachable_offset = context.level_map.terrain().reach(
            {centre.at, offset + side * (post_spacing * position_in_line++)}, ship.mover.radius);
        assignment.ship = id_of(ship);
        assignment.to_post = offset_to_post(ship.mover.at, reachable_offset);
        leader_state.assignments.push_back(assignment);
        mean_distance += length(*assignment.to_post) / count;
    }
    return mean_distance;
}

// This overload sets the line at right angles to `offset`, and sends each ship by the shortest way.
float assign_line_abreast(const SquadContext& context, LeaderState& leader_state,
                          SquadMemberList ships, const Mover& centre, Vec2 offset,
                          SquadMemberAssignment assignment) {
    return assign_line_abreast(context, leader_state, std::move(ships), centre, offset, offset,
                               assignment, [&](Point from, Vec2 reachable_offset) {
                                   return context.space.displacement(
                                       from, context.space.moved(centre.at, reachable_offset));
                               });
}

Vec2 direction_from_enemy(const SquadContext& context, const Mover& enemy,
                          std::span<const ai::Member> ships) {
    return unit(context.space.displacement(enemy.at, centroid_of(ships)), {1, 0});
}

Status success_if(bool done) { return done ? Status::Success : Status::Running; }

// Regrouping.

// Sets the rally point to the squad's centroid.
void pick_rally_point(const SquadContext& context, LeaderState& leader_state) {
    leader_state.meeting_point = centroid_of(context.ships);
}

// Forms a line abreast at the rally point, but no nearer to the enemy than `range`.
Status rally(const SquadContext& context, const ActionSettings& settings,
             LeaderState& leader_state) {
    const SquadMemberList all(context.ships.begin(), context.ships.end());
    const Mover enemy = context.enemy().value_or(Mover{*leader_state.meeting_point});
    const Vec2 from_enemy = context.space.displacement(enemy.at, *leader_state.meeting_point);
    const Vec2 offset =
        context.enemy() ? unit(from_enemy, {1, 0}) * std::max(length(from_enemy), settings.range)
                        : from_enemy;
    return success_if(assign_line_abreast(context, leader_state, all, {enemy.at}, offset,
                                          {.kind = SquadAssignmentKind::Rally,
                                           .may_fire = settings.fire}) < post_arrival_radius);
}

// The pincer (hammer and anvil).

// Detaches as the hammer the half of the squad that has less far to go to get behind the enemy.
void pick_hammer(const SquadContext& context, LeaderState& leader_state) {
    const Point enemy = context.enemy().value_or(context.anchor()).at;
    const Vec2 axis = leader_state.axis =
        ai::flanking_axis(context.space, enemy, centroid_of(context.ships));
    detach(context, leader_state, context.ships.size() / 2, [&](Point at) {
        if (context.space.wrap() == ai::Wrap::None)
            return ai::flanking_path(context.space, at, enemy, -axis * post_spacing, axis).length();
        return dot(ai::way_without_passing(context.space, at, enemy, -axis, axis), axis);
    });
}

// Posts the two groups on opposite sides of the enemy. `distance(anvil, hammer)` gives the posts'
// distance from the enemy, from each group's current distance. Succeeds when both groups are at
// their posts, and those are within `range`.
template <class DistanceFunction>
Status assign_pincer_posts(const SquadContext& context, const ActionSettings& settings,
                           LeaderState& leader_state, DistanceFunction distance) {
    const auto enemy = context.enemy();
    const SquadMemberList anvil = select_group(context, leader_state, false);
    const SquadMemberList hammer = select_group(context, leader_state, true);
    if (!enemy || anvil.empty() || hammer.empty()) return Status::Failure;
    const Vec2 axis = leader_state.axis;
    const auto offset_to_post = [&](Point from, Vec2 offset) {
        return ai::way_without_passing(context.space, from, enemy->at, offset, axis);
    };
    // In a flat world the way to the enemy's `side` leads round it, through the post at `range`.
    const float berth = context.space.wrap() == ai::Wrap::None ? settings.range : 0;
    const auto distance_from = [&](Point at, Vec2 side) {
        const Vec2 offset = side * std::max(berth, 1.0f);
        return ai::flanking_path(context.space, at, enemy->at, offset, axis).length() + berth;
    };
    const auto nearest_distance = [&](std::span<const ai::Member> group, Vec2 side) {
        float nearest = no_measurement;
        for (const ai::Member& ship : group)
            nearest = std::min(nearest, distance_from(ship.mover.at, side));
        return nearest;
    };
    const float anvil_distance = nearest_distance(anvil, axis);
    const float post_distance = distance(anvil_distance, nearest_distance(hammer, -axis));
    const auto assign_group = [&](const SquadMemberList& group, Vec2 side,
                                  SquadAssignmentKind kind) {
        return assign_line_abreast(context, leader_state, group, *enemy, side * post_distance, side,
                                   {.kind = kind, .may_fire = settings.fire}, offset_to_post);
    };
    const float hammer_left = assign_group(hammer, -axis, SquadAssignmentKind::Hammer);
    const float anvil_left = assign_group(anvil, axis, SquadAssignmentKind::Anvil);
    return success_if(std::max(anvil_left, hammer_left) < post_arrival_radius &&
                      post_distance <= settings.range);
}

// The anvil pins the enemy from `range`, while the hammer gets behind it: the other way round the
// world, or round the side in a flat one.
Status split(const SquadContext& context, const ActionSettings& settings,
             LeaderState& leader_state) {
    // Wherever the ships start, the player is given time to see the squad split.
    constexpr Ticks min_split_duration{2 * ticks_per_second};
    // The split ends early, so that the hammer can fly on while the next order is being given.
    constexpr float early_finish_distance = 5 * post_arrival_radius;
    bool hammer_is_near = false;
    const Status status =
        assign_pincer_posts(context, settings, leader_state, [&](float /*anvil*/, float hammer) {
            hammer_is_near = hammer < settings.range + early_finish_distance;
            return settings.range;
        });
    return status == Status::Failure
               ? status
               : success_if(hammer_is_near &&
                            context.now - leader_state.run.began >= min_split_duration);
}

// Closes both groups in to `range`. The nearer group waits for the other.
Status close(const SquadContext& context, const ActionSettings& settings,
             LeaderState& leader_state) {
    constexpr float max_lead = 200;
    return assign_pincer_posts(context, settings, leader_state, [&](float anvil, float hammer) {
        return ai::pincer_distance(anvil, hammer, max_lead, settings.range,
                                   settings.range + max_lead);
    });
}

// Suppress and flank.

// Chooses the side to flank on, and detaches the half of the squad that is nearer to that side.
void pick_flankers(const SquadContext& context, LeaderState& leader_state) {
    const Mover enemy = context.enemy().value_or(context.anchor());
    const Vec2 from_enemy = direction_from_enemy(context, enemy, context.ships);
    // The flankers go to the side that the enemy is moving towards, so that it runs into them.
    constexpr Angle flank_angle = degrees(100);
    leader_state.axis = rotated(
        from_enemy, dot(enemy.velocity, right_of(from_enemy)) < 0 ? -flank_angle : flank_angle);
    detach(context, leader_state, context.ships.size() / 2, [&](Point at) {
        return -dot(context.space.displacement(enemy.at, at), leader_state.axis);
    });
}

// The main group fires from `range` while the flankers move. Succeeds when the flankers arrive.
Status suppress(const SquadContext& context, const ActionSettings& settings,
                LeaderState& leader_state) {
    const auto enemy = context.enemy();
    const SquadMemberList suppressors = select_group(context, leader_state, false);
    const SquadMemberList flankers = select_group(context, leader_state, true);
    if (!enemy || suppressors.empty() || flankers.empty()) return Status::Failure;
    assign_line_abreast(context, leader_state, suppressors, *enemy,
                        direction_from_enemy(context, *enemy, suppressors) * settings.range,
                        {.kind = SquadAssignmentKind::Suppress, .may_fire = true});
    return success_if(assign_line_abreast(context, leader_state, flankers, *enemy,
                                          leader_state.axis * settings.range,
                                          {.kind = SquadAssignmentKind::Flank,
                                           .may_fire = settings.fire}) < 2 * post_arrival_radius);
}

// Bait and ambush.

// Chooses an ambush point out of the enemy's sight, and detaches the nearest ship as the bait.
void pick_bait(const SquadContext& context, LeaderState& leader_state) {
    constexpr float ambush_distance = 760;
    const Mover enemy = context.enemy().value_or(context.anchor());
    leader_state.axis = ai::flanking_axis(context.space, enemy.at, centroid_of(context.ships));
    leader_state.meeting_point = context.space.moved(
        enemy.at, context.level_map.terrain().reach({enemy.at, leader_state.axis * ambush_distance},
                                                    post_spacing));
    detach(context, leader_state, 1,
           [&](Point at) { return context.space.distance(at, enemy.at); });
}

// The bait keeps ahead of the enemy, and leads it to the other ships, which wait in two
// lines on either side of the approach. Succeeds when the enemy is within `range` of the ambush.
Status lure(const SquadContext& context, const ActionSettings& settings,
            LeaderState& leader_state) {
    constexpr float half_width = 380;
    // The bait keeps this much beyond `range`, so that the enemy must follow to get a shot at it.
    constexpr float bait_lead = 130;
    const auto enemy = context.enemy();
    const SquadMemberList bait = select_group(context, leader_state, true);
    SquadMemberList left = select_group(context, leader_state, false);
    if (!enemy || bait.empty() || left.size() < 2) return Status::Failure;
    auto* const half = left.begin() + std::ssize(left) / 2;
    const SquadMemberList right(half, left.end());
    left.truncate(left.size() / 2);

    const Mover ambush{*leader_state.meeting_point};
    const Vec2 side = right_of(leader_state.axis) * half_width;
    assign_line_abreast(context, leader_state, left, ambush, -side,
                        {.kind = SquadAssignmentKind::Hide});
    assign_line_abreast(context, leader_state, right, ambush, side,
                        {.kind = SquadAssignmentKind::Hide});
    const Vec2 to_ambush = context.space.displacement(enemy->at, ambush.at);
    assign_line_abreast(context, leader_state, bait, *enemy,
                        unit(to_ambush) * (settings.range + bait_lead),
                        {.kind = SquadAssignmentKind::Bait, .may_fire = true});
    return success_if(length(to_ambush) < settings.range);
}

// Escort, and attack.

// Forms a wall of ships between the escorted ship and the enemy, `range` from the escorted ship.
Status guard(const SquadContext& context, const ActionSettings& settings,
             LeaderState& leader_state) {
    if (!context.escortee) return Status::Success;
    const Vec2 threat_direction =
        context.enemy() ? context.space.displacement(context.escortee->at, context.enemy()->at)
                        : context.escortee->velocity;
    assign_line_abreast(
        context, leader_state, {context.ships.begin(), context.ships.end()}, *context.escortee,
        unit(threat_direction, {1, 0}) * (context.escortee->radius + settings.range),
        {.kind = SquadAssignmentKind::Guard, .may_fire = true});
    return Status::Running;
}

// Forms a firing line, `range` from the enemy.
Status volley(const SquadContext& context, const ActionSettings& settings,
              LeaderState& leader_state) {
    const auto enemy = context.enemy();
    if (!enemy) return Status::Failure;
    assign_line_abreast(context, leader_state, {context.ships.begin(), context.ships.end()}, *enemy,
                        direction_from_enemy(context, *enemy, context.ships) * settings.range,
                        {.kind = SquadAssignmentKind::Suppress, .may_fire = true});
    return Status::Running;
}

// Every ship closes in to `range` from the side that it is on, and fires.
Status crossfire(const SquadContext& context, const ActionSettings& settings,
                 LeaderState& leader_state) {
    // A ship closes by about this much during its wind-up.
    constexpr float wind_up_distance = 220;
    constexpr Ticks max_wait{30};
    const auto enemy = context.enemy();
    if (!enemy) return Status::Failure;
    const auto is_in_range = [&](const ai::Member& ship) {
        return context.space.distance(ship.mover.at, enemy->at) < settings.range + wind_up_distance;
    };
    // The ships that are first in range wait a moment for the rest, so that all fire as one.
    const bool is_time_to_fire = std::ranges::all_of(context.ships, is_in_range) ||
                                 context.now - leader_state.run.began > max_wait;
    for (const ai::Member& ship : context.ships) {
        const Vec2 side = direction_from_enemy(context, *enemy, {&ship, 1});
        // Ships that are on nearly the same bearing spread out round the enemy.
        Vec2 spread;
        for (const ai::Member& other : context.ships) {
            const Vec2 apart = side - direction_from_enemy(context, *enemy, {&other, 1});
            spread += unit(apart) * std::max(0.0f, post_spacing / settings.range - length(apart));
        }
        assign_line_abreast(context, leader_state, {&ship, &ship + 1}, *enemy,
                            unit(side + spread) * settings.range,
                            {.kind = SquadAssignmentKind::Strike,
                             .may_fire = is_time_to_fire && is_in_range(ship)});
    }
    return Status::Running;
}

// Releases every ship to attack as its own brain decides.
Status strike(const SquadContext& context, const ActionSettings& /*settings*/,
              LeaderState& leader_state) {
    for (const ai::Member& ship : context.ships)
        leader_state.assignments.push_back(
            {.ship = id_of(ship), .kind = SquadAssignmentKind::Strike, .may_fire = true});
    return Status::Running;
}

constexpr auto htn_operator_rows = std::to_array<HtnOperator>({
    {.name = "rally", .settings = {"range", "fire"}, .update = rally, .enter = pick_rally_point},
    {.name = "split", .settings = {"range", "fire"}, .update = split, .enter = pick_hammer},
    {.name = "close", .settings = {"range", "fire"}, .update = close},
    {.name = "suppress", .settings = {"range", "fire"}, .update = suppress, .enter = pick_flankers},
    {.name = "lure", .settings = {"range"}, .update = lure, .enter = pick_bait},
    {.name = "guard", .settings = {"range"}, .update = guard},
    {.name = "volley", .settings = {"range"}, .update = volley},
    {.name = "crossfire", .settings = {"range"}, .update = crossfire},
    {.name = "strike", .update = strike},
});

}  // namespace

const HtnOperator& htn_operator(ActionId id) { return htn_operator_rows.at(index_of(id)); }

void declare_htn_operators(BrainVocabulary& vocabulary) {
    declare_action_rows(htn_operator_rows, vocabulary);
}

}  // namespace toroids
