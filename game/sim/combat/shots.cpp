#include "sim/combat/shots.hpp"

#include <algorithm>

#include "sim/combat/damage.hpp"
#include "sim/combat/perks.hpp"
#include "sim/physics/shape_queries.hpp"
#include "sim/top_k.hpp"
#include "sim/world/barriers.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {
namespace {

// A shot that hits a wall looks and sounds like a collision at this speed.
constexpr float wall_bump_speed = 90;

struct ShotHit : ShotTargetIndex::ShotTarget {
    float tick_fraction = 0;
};

// Calls `visit(ShotTarget, RigidBody, CollisionShape)` for each target that the shot could damage.
template <class Visit>
void for_each_shot_target(const StepContext& context, ShotTargetIndex& targets, const Shot& shot,
                          float radius, Visit visit) {
    targets.for_each_near(
        context.world, shot.mover.at, radius, shot.owner.team,
        [&](ShotTargetIndex::ShotTarget target) {
            if (std::ranges::count(shot.hit_ids, target.id) > 0) return;
            visit(target, target.rock ? target.rock->body : target.ship->body,
                  target.rock ? target.rock->shape
                              : shape_of(*target.ship, context.content, context.world.now));
        });
}

// Returns every target on the shot's path in this tick, earliest hit first.
SmallVector<ShotHit, 16> hits_along_path(const StepContext& context, ShotTargetIndex& targets,
                                         const Shot& shot) {
    SmallVector<ShotHit, 16> hits;
    if (!targets.may_hit_anything(shot)) return hits;
    for_each_shot_target(context, targets, shot, targets.max_reach() + swept_radius(shot.mover),
                         [&](ShotTargetIndex::ShotTarget target, const RigidBody& body,
                             const CollisionShape& shape) {
                             if (const auto tick_fraction = physics::time_of_impact(
                                     context.world.space, shot.mover, body, shape))
                                 hits.push_back({target, *tick_fraction});
                         });
    insertion_sort(hits, &ShotHit::tick_fraction);
    return hits;
}

// Returns the offset to the lead point of the nearest target that is in line of sight and within
// `cone` of the shot's direction.
std::optional<Vec2> homing_offset(const StepContext& context, ShotTargetIndex& targets,
                                  const Shot& shot, Angle cone) {
    const World& world = context.world;
    std::optional<Vec2> best;
    for_each_shot_target(
        context, targets, shot, context.rules().upgrades.seek_range,
        [&](ShotTargetIndex::ShotTarget, const RigidBody& body, const CollisionShape&) {
            Vec2 offset = world.space.displacement(shot.mover.at, body.at);
            offset +=
                body.velocity * (length(offset) / std::max(1.0f, length(shot.mover.velocity)));
            if ((!best || length(offset) < length(*best)) &&
                within_angle(offset, angle_of(shot.mover.velocity), cone) &&
                world.level_map->has_line_of_fire(shot.mover.at, offset))
                best = offset;
        });
    return best;
}

void apply_homing(const StepContext& context, ShotTargetIndex& targets, Shot& shot) {
    constexpr Angle seek_cone = degrees(50);
    if (shot.homing == Angle{}) return;
    const auto offset = homing_offset(context, targets, shot, seek_cone);
    if (!offset) return;
    const Angle max_turn = shot.homing * tick_seconds;
    shot.mover.velocity =
        rotated(shot.mover.velocity,
                std::clamp(turn_between(angle_of(shot.mover.velocity), angle_of(*offset)),
                           -max_turn, max_turn));
}

// Sends the shot along `offset` from where it is, and extends its life so that it can reach a
// target.
void redirect_shot(const StepContext& context, Shot& shot, Vec2 offset) {
    shot.mover.velocity = unit(offset, {1, 0}) * length(shot.mover.velocity);
    shot.expires = std::max(shot.expires, context.world.now + context.rules().upgrades.second_wind);
}

void reflect_shot(const StepContext& context, Shot& shot, const Ship& ship) {
    constexpr float speed_factor = 1.6f;
    const World& world = context.world;
    const Ship* shooter = find_by_id(world.ships, shot.owner.ship);
    shot.mover.velocity *= speed_factor;
    redirect_shot(
        context, shot,
        shooter ? world.space.displacement(shot.mover.at, shooter->body.at) : -shot.mover.velocity);
    shot.owner = ship.identity();
    shot.damage = type_of(ship, context.content).perks.mirror;
}

// Pushes the ship away from the hit point, so an off-centre hit knocks it out of the line of fire.
void apply_knockback(const StepContext& context, const Shot& shot, Ship& ship, Point hit_point) {
    const ShipType& shooter = context.content.assets.ships[shot.owner.type];
    const float speed =
        shooter.weapon.kick *
        std::min(1.0f, shooter.hull.mass / type_of(ship, context.content).hull.mass);
    ship.body.velocity += unit(context.world.space.displacement(hit_point, ship.body.at)) * speed;
}

enum class ShotOutcome : std::uint8_t { Continues, Redirected, Ended };

ShotOutcome resolve_hit(const StepContext& context, ShotTargetIndex& targets, Shot& shot,
                        const ShotHit& hit) {
    World& world = context.world;
    const DamageInfo damage{
        .cause = DamageCause::Shot,
        .source = shot.owner,
        .at = advanced(world.space, shot.mover, hit.tick_fraction * tick_seconds).at,
        .direction = unit(shot.mover.velocity, {1, 0}),
        .damage = shot.damage + (hit.ship ? bonus_damage(context, shot, *hit.ship) : 0),
        .speed = length(shot.mover.velocity)};
    if (shot.hit_ids.empty()) context.count_hit(shot.owner);
    shot.hit_ids.push_back(hit.id);
    if (hit.rock) {
        break_rock(context, *hit.rock, damage);
    } else {
        if (hit.ship->is_shielded(world.now)) shot.pierces = 0;
        damage_ship(context, *hit.ship, damage);
        apply_knockback(context, shot, *hit.ship, damage.at);
    }
    if (shot.blast > 0)
        schedule_blast(context, shot.owner, damage.at, std::exchange(shot.blast, 0), 1);
    if (shot.pierces-- > 0) return ShotOutcome::Continues;

    shot.mover.at = damage.at;
    if (hit.ship != nullptr && hit.ship->shield.raised &&
        type_of(*hit.ship, context.content).perks.mirror > 0) {
        reflect_shot(context, shot, *hit.ship);
        return ShotOutcome::Redirected;
    }
    if (shot.bounces-- <= 0) return ShotOutcome::Ended;
    const Point centre = hit.rock ? hit.rock->body.at : hit.ship->body.at;
    redirect_shot(context, shot,
                  homing_offset(context, targets, shot, ai::half_turn)
                      .value_or(world.space.displacement(centre, damage.at)));
    return ShotOutcome::Redirected;
}

ShotOutcome resolve_wall_hit(const StepContext& context, Shot& shot, const ai::WallHit& wall) {
    const Space& space = context.world.space;
    const Vec2 velocity = shot.mover.velocity;
    const Point at = space.moved(shot.mover.at, velocity * (tick_seconds * wall.fraction));
    context.emit(event::BodiesBumped{at, wall_bump_speed});
    hit_wall(context, at, shot.damage);
    if (shot.bounces-- <= 0) return ShotOutcome::Ended;
    shot.mover.at = space.moved(at, wall.normal);
    redirect_shot(context, shot, velocity - wall.normal * (2 * dot(velocity, wall.normal)));
    return ShotOutcome::Redirected;
}

void move_shot(const StepContext& context, ShotTargetIndex& targets, Shot& shot) {
    const World& world = context.world;
    apply_homing(context, targets, shot);
    const ai::Segment path{shot.mover.at, shot.mover.velocity * tick_seconds};
    const float edge = shot.wraps ? 1 : ai::cast_edges(world.space, path, world.origin).value_or(1);
    auto wall = ai::cast_walls(world.space, path, 0, world.level_map->walls());
    if (wall && edge < wall->fraction) wall.reset();
    ShotOutcome outcome = ShotOutcome::Continues;
    for (const ShotHit& hit : hits_along_path(context, targets, shot)) {
        if (outcome == ShotOutcome::Continues &&
            hit.tick_fraction <= (wall ? wall->fraction : edge))
            outcome = resolve_hit(context, targets, shot, hit);
    }
    if (wall && outcome == ShotOutcome::Continues) outcome = resolve_wall_hit(context, shot, *wall);
    if (edge < 1 && outcome == ShotOutcome::Continues) outcome = ShotOutcome::Ended;
    if (outcome == ShotOutcome::Ended) shot.expires = world.now;
    if (outcome == ShotOutcome::Continues)
        shot.mover = advanced(world.space, shot.mover, tick_seconds);
}

// A shot that parries cancels the first enemy shot that it passes close to.
void parry_enemy_shot(const StepContext& context, Shot& shot) {
    World& world = context.world;
    const Mover guard{shot.mover.at, shot.mover.velocity, shot.parry};
    const auto parried = std::ranges::find_if(world.shots, [&](const Shot& other) {
        return other.owner.team != shot.owner.team && other.expires > world.now &&
               ai::first_contact(world.space, guard, other.mover, tick_seconds);
    });
    if (parried == world.shots.end()) return;
    parried->expires = shot.expires = world.now;
    context.emit(event::BodiesBumped{parried->mover.at, wall_bump_speed});
}

}  // namespace

void move_shots(const StepContext& context, ShotTargetIndex& targets) {
    World& world = context.world;
    const auto is_spent = [&](const Shot& shot) { return shot.expires <= world.now; };
    for (Shot& shot : world.shots) move_shot(context, targets, shot);
    for (Shot& shot : world.shots) {
        if (shot.parry > 0 && !is_spent(shot)) parry_enemy_shot(context, shot);
    }
    std::erase_if(world.shots, is_spent);
}

}  // namespace toroids
