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
constexpr float spacing = 84;
// A ship within this distance of its post has arrived.
constexpr float near_post = 90;

ShipId id_of(const ai::Member& ship) { return static_cast<ShipId>(ship.agent); }

bool is_detached(const LeaderState& leadership, const ai::Member& ship) {
    return std::ranges::count(leadership.detached, id_of(ship)) > 0;
}

// Returns the detached ships if `detached` is true, and otherwise the rest.
SquadMemberList party(const SquadContext& c, const LeaderState& leadership, bool detached) {
    SquadMemberList ships;
    std::ranges::copy_if(c.ships, std::back_inserter(ships), [&](const ai::Member& ship) {
        return is_detached(leadership, ship) == detached;
    });
    return ships;
}

// Detaches the `count` ships with the lowest `rank(position)`. The leader stays with the rest.
template <class Rank>
void detach(const SquadContext& c, LeaderState& leadership, std::size_t count, Rank rank) {
    SquadMemberList ships(c.ships.begin(), c.ships.end());
    insertion_sort(ships, [&](const ai::Member& ship) {
        return std::pair(id_of(ship) == leadership.leader, rank(ship.mover.at));
    });
    leadership.detached.clear();
    for (std::size_t i = 0; i < count; ++i) leadership.detached.push_back(id_of(ships[i]));
}

// Assigns posts in a line at right angles to `facing`, centred at `offset` from `centre`. The ships
// keep their order along the line, so that no paths cross. Returns their mean distance to go.
template <class Way>
float post_abreast(const SquadContext& c, LeaderState& leadership, SquadMemberList ships,
                   const Mover& centre, Vec2 offset, Vec2 facing, Assignment errand, Way way_to) {
    const Vec2 side = right_of(unit(facing, {1, 0}));
    const Point middle = middle_of(ships);
    insertion_sort(ships, [&](const ai::Member& ship) {
        return dot(c.torus.displacement(middle, ship.mover.at), side);
    });
    const auto count = static_cast<float>(ships.size());
    float place = -(count - 1) / 2;
    float left = 0;
    errand.velocity = centre.velocity;
    for (const ai::Member& ship : ships) {
        const Vec2 arm = c.chart.terrain().reach({centre.at, offset + side * (spacing * place++)},
                                                 ship.mover.radius);
        errand.ship = id_of(ship);
        errand.way = way_to(ship.mover.at, arm);
        leadership.errands.push_back(errand);
        left += length(*errand.way) / count;
    }
    return left;
}

// This overload sets the line at right angles to `offset`, and sends each ship by the shortest way.
float post_abreast(const SquadContext& c, LeaderState& leadership, SquadMemberList ships,
                   const Mover& centre, Vec2 offset, Assignment errand) {
    return post_abreast(c, leadership, std::move(ships), centre, offset, offset, errand,
                        [&](Point from, Vec2 arm) {
                            return c.torus.displacement(from, c.torus.moved(centre.at, arm));
                        });
}

Vec2 bearing_from(const SquadContext& c, const Mover& enemy, std::span<const ai::Member> ships) {
    return unit(c.torus.displacement(enemy.at, middle_of(ships)), {1, 0});
}

Status success_if(bool done) { return done ? Status::Success : Status::Running; }

// Regrouping.

// Sets the rally point to the squad's centroid.
void pick_rally_point(const SquadContext& c, LeaderState& leadership) {
    leadership.spot = middle_of(c.ships);
}

// Forms a line abreast at the rally point, but no nearer to the enemy than `range`.
Status rally(const SquadContext& c, const ActionSettings& settings, LeaderState& leadership) {
    const SquadMemberList all(c.ships.begin(), c.ships.end());
    const Mover enemy = c.enemy().value_or(Mover{*leadership.spot});
    const Vec2 out = c.torus.displacement(enemy.at, *leadership.spot);
    const Vec2 offset = c.enemy() ? unit(out, {1, 0}) * std::max(length(out), settings.range) : out;
    return success_if(post_abreast(c, leadership, all, {enemy.at}, offset,
                                   {.duty = AssignmentKind::Rally, .fires = settings.fire}) <
                      near_post);
}

// The pincer (hammer and anvil).

// Detaches as the hammer the half of the squad that has less far to go round the torus.
void pick_hammer(const SquadContext& c, LeaderState& leadership) {
    const Point enemy = c.enemy().value_or(c.anchor()).at;
    const Vec2 axis = leadership.axis = ai::ring_axis(c.torus, enemy, middle_of(c.ships));
    detach(c, leadership, c.ships.size() / 2, [&](Point at) {
        return dot(ai::way_without_passing(c.torus, at, enemy, -axis, axis), axis);
    });
}

// Posts the two groups on opposite sides of the enemy. `distance(anvil, hammer)` gives the posts'
// distance from the enemy, from each group's current distance. Succeeds when both groups are at
// their posts, and those are within `range`.
template <class Distance>
Status set_jaws(const SquadContext& c, const ActionSettings& settings, LeaderState& leadership,
                Distance distance) {
    const auto enemy = c.enemy();
    const SquadMemberList anvil = party(c, leadership, false);
    const SquadMemberList hammer = party(c, leadership, true);
    if (!enemy || anvil.empty() || hammer.empty()) return Status::Failure;
    const Vec2 axis = leadership.axis;
    const auto way_to = [&](Point from, Vec2 arm) {
        return ai::way_without_passing(c.torus, from, enemy->at, arm, axis);
    };
    const auto how_far = [&](std::span<const ai::Member> jaw, Vec2 side) {
        float nearest = nothing;
        for (const ai::Member& ship : jaw)
            nearest = std::min(nearest, length(way_to(ship.mover.at, side)));
        return nearest;
    };
    const float reach = distance(how_far(anvil, axis), how_far(hammer, -axis));
    const auto post = [&](const SquadMemberList& jaw, Vec2 side, AssignmentKind duty) {
        return post_abreast(c, leadership, jaw, *enemy, side * reach, side,
                            {.duty = duty, .fires = settings.fire}, way_to);
    };
    const float left = std::max(post(anvil, axis, AssignmentKind::Anvil),
                                post(hammer, -axis, AssignmentKind::Hammer));
    return success_if(left < near_post && reach <= settings.range);
}

// The anvil pins the enemy from `range`, while the hammer goes the other way round the torus.
Status split(const SquadContext& c, const ActionSettings& settings, LeaderState& leadership) {
    // Wherever the ships start, the player is given time to see the squad split.
    constexpr Ticks least_split{2 * ticks_a_second};
    // The split ends early, so that the hammer can fly on while the next order is being given.
    constexpr float nearly_round = 5 * near_post;
    bool is_round = false;
    const Status status = set_jaws(c, settings, leadership, [&](float /*anvil*/, float hammer) {
        is_round = hammer < settings.range + nearly_round;
        return settings.range;
    });
    return status == Status::Failure
               ? status
               : success_if(is_round && c.now - leadership.run.began >= least_split);
}

// Closes both groups in to `range`. The nearer group waits for the other.
Status close(const SquadContext& c, const ActionSettings& settings, LeaderState& leadership) {
    constexpr float lead = 130;
    return set_jaws(c, settings, leadership, [&](float anvil, float hammer) {
        return ai::jaw_distance(anvil, hammer, lead, settings.range,
                                settings.range + 2 * near_post);
    });
}

// Suppress and flank.

// Chooses the side to flank on, and detaches the half of the squad that is nearer to that side.
void pick_flankers(const SquadContext& c, LeaderState& leadership) {
    const Mover enemy = c.enemy().value_or(c.anchor());
    const Vec2 out = bearing_from(c, enemy, c.ships);
    // The flankers go to the side that the enemy is moving towards, so that it runs into them.
    leadership.axis = right_of(out) * (dot(enemy.velocity, right_of(out)) < 0 ? -1.0f : 1.0f);
    detach(c, leadership, c.ships.size() / 2,
           [&](Point at) { return -dot(c.torus.displacement(enemy.at, at), leadership.axis); });
}

// The main group fires from `range` while the flankers move. Succeeds when the flankers arrive.
Status suppress(const SquadContext& c, const ActionSettings& settings, LeaderState& leadership) {
    const auto enemy = c.enemy();
    const SquadMemberList base = party(c, leadership, false);
    const SquadMemberList flankers = party(c, leadership, true);
    if (!enemy || base.empty() || flankers.empty()) return Status::Failure;
    post_abreast(c, leadership, base, *enemy, bearing_from(c, *enemy, base) * settings.range,
                 {.duty = AssignmentKind::Suppress, .fires = true});
    return success_if(
        post_abreast(c, leadership, flankers, *enemy, leadership.axis * settings.range,
                     {.duty = AssignmentKind::Flank, .fires = settings.fire}) < near_post);
}

// Bait and ambush.

// Chooses an ambush point out of the enemy's sight, and detaches the nearest ship as the bait.
void pick_bait(const SquadContext& c, LeaderState& leadership) {
    constexpr float out_of_sight = 760;
    const Mover enemy = c.enemy().value_or(c.anchor());
    leadership.axis = ai::ring_axis(c.torus, enemy.at, middle_of(c.ships));
    leadership.spot = c.torus.moved(
        enemy.at, c.chart.terrain().reach({enemy.at, leadership.axis * out_of_sight}, spacing));
    detach(c, leadership, 1, [&](Point at) { return c.torus.distance(at, enemy.at); });
}

// The bait keeps `range` ahead of the enemy, and leads it to the other ships, which wait in two
// lines on either side of the approach. Succeeds when the enemy is within `range` of the ambush.
Status lure(const SquadContext& c, const ActionSettings& settings, LeaderState& leadership) {
    constexpr float half_width = 190;
    const auto enemy = c.enemy();
    const SquadMemberList bait = party(c, leadership, true);
    SquadMemberList left = party(c, leadership, false);
    if (!enemy || bait.empty() || left.size() < 2) return Status::Failure;
    auto* const half = left.begin() + std::ssize(left) / 2;
    const SquadMemberList right(half, left.end());
    left.truncate(left.size() / 2);

    const Mover trap{*leadership.spot};
    const Vec2 side = right_of(leadership.axis) * half_width;
    post_abreast(c, leadership, left, trap, -side, {.duty = AssignmentKind::Hide});
    post_abreast(c, leadership, right, trap, side, {.duty = AssignmentKind::Hide});
    const Vec2 way_in = c.torus.displacement(enemy->at, trap.at);
    post_abreast(c, leadership, bait, *enemy, unit(way_in) * settings.range,
                 {.duty = AssignmentKind::Bait, .fires = true});
    return success_if(length(way_in) < settings.range);
}

// Escort, and attack.

// Forms a wall of ships between the escorted ship and the enemy, `range` from the escorted ship.
Status guard(const SquadContext& c, const ActionSettings& settings, LeaderState& leadership) {
    if (!c.ward) return Status::Success;
    const Vec2 front =
        c.enemy() ? c.torus.displacement(c.ward->at, c.enemy()->at) : c.ward->velocity;
    post_abreast(c, leadership, {c.ships.begin(), c.ships.end()}, *c.ward,
                 unit(front, {1, 0}) * (c.ward->radius + settings.range),
                 {.duty = AssignmentKind::Guard, .fires = true});
    return Status::Running;
}

// Forms a firing line, `range` from the enemy.
Status volley(const SquadContext& c, const ActionSettings& settings, LeaderState& leadership) {
    const auto enemy = c.enemy();
    if (!enemy) return Status::Failure;
    post_abreast(c, leadership, {c.ships.begin(), c.ships.end()}, *enemy,
                 bearing_from(c, *enemy, c.ships) * settings.range,
                 {.duty = AssignmentKind::Suppress, .fires = true});
    return Status::Running;
}

// Releases every ship to attack as its own brain decides.
Status strike(const SquadContext& c, const ActionSettings& /*settings*/, LeaderState& leadership) {
    for (const ai::Member& ship : c.ships)
        leadership.errands.push_back(
            {.ship = id_of(ship), .duty = AssignmentKind::Strike, .fires = true});
    return Status::Running;
}

constexpr auto manoeuvre_rows = std::to_array<HtnOperator>({
    {.name = "rally", .settings = {"range", "fire"}, .update = rally, .enter = pick_rally_point},
    {.name = "split", .settings = {"range", "fire"}, .update = split, .enter = pick_hammer},
    {.name = "close", .settings = {"range", "fire"}, .update = close},
    {.name = "suppress", .settings = {"range", "fire"}, .update = suppress, .enter = pick_flankers},
    {.name = "lure", .settings = {"range"}, .update = lure, .enter = pick_bait},
    {.name = "guard", .settings = {"range"}, .update = guard},
    {.name = "volley", .settings = {"range"}, .update = volley},
    {.name = "strike", .update = strike},
});

}  // namespace

const HtnOperator& manoeuvre(ActionId id) { return manoeuvre_rows.at(index_of(id)); }

void declare_manoeuvres(BrainVocabulary& words) { declare_each(manoeuvre_rows, words); }

}  // namespace toroids
