#include "sim/combat/shots.hpp"

#include <algorithm>

#include "sim/combat/damage.hpp"
#include "sim/physics/shape_queries.hpp"
#include "sim/top_k.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {
namespace {

// A shot that hits a wall looks and sounds like a collision at this speed.
constexpr float wall_spark = 90;

struct Strike : ShotTargetIndex::ShotTarget {
    float when = 0;
};

// Calls `visit(ShotTarget, RigidBody, CollisionShape)` for each target that the shot could damage.
template <class Visit>
void for_each_prey(const StepContext& stage, ShotTargetIndex& targets, const Shot& shot,
                   float radius, Visit visit) {
    targets.for_each_near(
        stage.world, shot.mover.at, radius, shot.owner.team, [&](ShotTargetIndex::ShotTarget prey) {
            if (std::ranges::count(shot.hit, prey.id) > 0) return;
            visit(prey, prey.rock ? prey.rock->body : prey.ship->body,
                  prey.rock ? prey.rock->shape
                            : shape_of(*prey.ship, stage.content, stage.world.now));
        });
}

// Returns every target on the shot's path in this tick, earliest hit first.
SmallVector<Strike, 16> in_path(const StepContext& stage, ShotTargetIndex& targets,
                                const Shot& shot) {
    SmallVector<Strike, 16> strikes;
    if (!targets.may_meet(shot)) return strikes;
    for_each_prey(
        stage, targets, shot, targets.reach() + reach_of(shot.mover),
        [&](ShotTargetIndex::ShotTarget prey, const RigidBody& body, const CollisionShape& shape) {
            if (const auto when = physics::sweep(stage.world.torus, shot.mover, body, shape))
                strikes.push_back({prey, *when});
        });
    insertion_sort(strikes, &Strike::when);
    return strikes;
}

// Returns the offset to the lead point of the nearest target that is in line of sight and within
// `cone` of the shot's direction.
std::optional<Vec2> way_to_prey(const StepContext& stage, ShotTargetIndex& targets,
                                const Shot& shot, Angle cone) {
    const World& world = stage.world;
    std::optional<Vec2> best;
    for_each_prey(stage, targets, shot, stage.rules().upgrades.seek_range,
                  [&](ShotTargetIndex::ShotTarget, const RigidBody& body, const CollisionShape&) {
                      Vec2 way = world.torus.displacement(shot.mover.at, body.at);
                      way += body.velocity *
                             (length(way) / std::max(1.0f, length(shot.mover.velocity)));
                      if ((!best || length(way) < length(*best)) &&
                          within_angle(way, angle_of(shot.mover.velocity), cone) &&
                          world.chart->is_clear(shot.mover.at, way))
                          best = way;
                  });
    return best;
}

void home(const StepContext& stage, ShotTargetIndex& targets, Shot& shot) {
    constexpr Angle ahead = degrees(50);
    if (shot.homing == Angle{}) return;
    const auto way = way_to_prey(stage, targets, shot, ahead);
    if (!way) return;
    const Angle most = shot.homing * tick_seconds;
    shot.mover.velocity = rotated(
        shot.mover.velocity,
        std::clamp(turn_between(angle_of(shot.mover.velocity), angle_of(*way)), -most, most));
}

// Sends the shot along `offset` from where it is, and extends its life so that it can reach a
// target.
void send_on(const StepContext& stage, Shot& shot, Vec2 way) {
    shot.mover.velocity = unit(way, {1, 0}) * length(shot.mover.velocity);
    shot.expires = std::max(shot.expires, stage.world.now + stage.rules().upgrades.second_wind);
}

void mirror(const StepContext& stage, Shot& shot, const Ship& ship) {
    constexpr float hastened = 1.6f;
    const World& world = stage.world;
    const Ship* shooter = find_by_id(world.ships, shot.owner.ship);
    shot.mover.velocity *= hastened;
    send_on(
        stage, shot,
        shooter ? world.torus.displacement(shot.mover.at, shooter->body.at) : -shot.mover.velocity);
    shot.owner = ship.owner();
    shot.damage = type_of(ship, stage.content).perks.mirror;
}

// Pushes the ship away from the hit point, so an off-centre hit knocks it out of the line of fire.
void kick(const StepContext& stage, const Shot& shot, Ship& ship, Point wound) {
    const ShipType& shooter = stage.content.assets.ships[shot.owner.type];
    const float speed = shooter.weapon.kick *
                        std::min(1.0f, shooter.hull.mass / type_of(ship, stage.content).hull.mass);
    ship.body.velocity += unit(stage.world.torus.displacement(wound, ship.body.at)) * speed;
}

enum class Flight : std::uint8_t { Onward, Turned, Over };

Flight land(const StepContext& stage, ShotTargetIndex& targets, Shot& shot, const Strike& strike) {
    World& world = stage.world;
    const DamageInfo blow{.cause = DamageCause::Shot,
                          .source = shot.owner,
                          .at = advanced(world.torus, shot.mover, strike.when * tick_seconds).at,
                          .direction = unit(shot.mover.velocity, {1, 0}),
                          .damage = shot.damage,
                          .speed = length(shot.mover.velocity)};
    if (PlayerState* player = stage.tally(shot.owner.seat); player && shot.hit.empty())
        ++player->hits;
    shot.hit.push_back(strike.id);
    if (strike.rock) {
        break_rock(stage, *strike.rock, blow);
    } else {
        if (strike.ship->is_shielded(world.now)) shot.pierces = 0;
        hurt_ship(stage, *strike.ship, blow);
        kick(stage, shot, *strike.ship, blow.at);
    }
    if (shot.blast > 0) set_off(stage, shot.owner, blow.at, std::exchange(shot.blast, 0), 1);
    if (shot.pierces-- > 0) return Flight::Onward;

    shot.mover.at = blow.at;
    if (strike.ship != nullptr && strike.ship->shield.raised &&
        type_of(*strike.ship, stage.content).perks.mirror > 0) {
        mirror(stage, shot, *strike.ship);
        return Flight::Turned;
    }
    if (shot.bounces-- <= 0) return Flight::Over;
    const Point centre = strike.rock ? strike.rock->body.at : strike.ship->body.at;
    send_on(stage, shot,
            way_to_prey(stage, targets, shot, ai::half_turn)
                .value_or(world.torus.displacement(centre, blow.at)));
    return Flight::Turned;
}

Flight meet_wall(const StepContext& stage, Shot& shot, const ai::WallHit& wall) {
    const Torus& torus = stage.world.torus;
    const Vec2 velocity = shot.mover.velocity;
    const Point at = torus.moved(shot.mover.at, velocity * (tick_seconds * wall.fraction));
    stage.report(event::BodiesBumped{at, wall_spark});
    if (shot.bounces-- <= 0) return Flight::Over;
    shot.mover.at = torus.moved(at, wall.normal);
    send_on(stage, shot, velocity - wall.normal * (2 * dot(velocity, wall.normal)));
    return Flight::Turned;
}

void fly(const StepContext& stage, ShotTargetIndex& targets, Shot& shot) {
    const World& world = stage.world;
    home(stage, targets, shot);
    const ai::Segment path{shot.mover.at, shot.mover.velocity * tick_seconds};
    const float edge = shot.wraps ? 1 : ai::cast_edges(world.torus, path, world.origin).value_or(1);
    auto wall = ai::cast_walls(world.torus, path, 0, world.chart->walls());
    if (wall && edge < wall->fraction) wall.reset();
    Flight flight = Flight::Onward;
    for (const Strike& strike : in_path(stage, targets, shot)) {
        if (flight == Flight::Onward && strike.when <= (wall ? wall->fraction : edge))
            flight = land(stage, targets, shot, strike);
    }
    if (wall && flight == Flight::Onward) flight = meet_wall(stage, shot, *wall);
    if (edge < 1 && flight == Flight::Onward) flight = Flight::Over;
    if (flight == Flight::Over) shot.expires = world.now;
    if (flight == Flight::Onward) shot.mover = advanced(world.torus, shot.mover, tick_seconds);
}

// A shot that parries cancels the first enemy shot that it passes close to.
void parry(const StepContext& stage, Shot& shot) {
    World& world = stage.world;
    const Mover guard{shot.mover.at, shot.mover.velocity, shot.parry};
    const auto met = std::ranges::find_if(world.shots, [&](const Shot& other) {
        return other.owner.team != shot.owner.team && other.expires > world.now &&
               ai::first_contact(world.torus, guard, other.mover, tick_seconds);
    });
    if (met == world.shots.end()) return;
    met->expires = shot.expires = world.now;
    stage.report(event::BodiesBumped{met->mover.at, wall_spark});
}

}  // namespace

void move_shots(const StepContext& stage, ShotTargetIndex& targets) {
    World& world = stage.world;
    const auto is_spent = [&](const Shot& shot) { return shot.expires <= world.now; };
    for (Shot& shot : world.shots) fly(stage, targets, shot);
    for (Shot& shot : world.shots) {
        if (shot.parry > 0 && !is_spent(shot)) parry(stage, shot);
    }
    std::erase_if(world.shots, is_spent);
}

}  // namespace toroids
