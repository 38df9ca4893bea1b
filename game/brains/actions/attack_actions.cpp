// Attacks that finish, and so can be steps of a plan, and the moves that set them up.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/tactical_positions.hpp"
#include "toroids/ai/space/prediction.hpp"
#include "toroids/ai/tactics/flanking.hpp"

namespace toroids::actions {
namespace {

using ai::Layer;
using ai::Tone;

// Circles the enemy, in the direction that the ship is already going, until one burst is fired.
void attack(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const auto enemy = s.enemy();
    if (!enemy) {
        intent.status = ai::Status::Failure;
        return;
    }
    const Vec2 way = s.torus.displacement(s.ship.body.at, enemy->at);
    ActionSettings pass = settings;
    pass.clockwise = cross(s.ship.body.velocity - enemy->velocity, way) > 0;
    fire_burst(s, settings, intent);
    circle(s, pass, intent);
    intent.to_go = length(way) / s.type.handling.top_speed;
    intent.waiting = intent.engaging && !s.may_attack;
}

// Spirals in towards the enemy, so that the ship ends up seeing round any rock and into any nebula.
void close_in(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    constexpr float seconds = 2.5f;
    ActionSettings pass = settings;
    pass.range = std::lerp(settings.range, s.rules.terrain.fog_depth / 2 + s.self().radius,
                           std::min(1.0f, to_seconds(s.now - s.step.began) / seconds));
    circle(s, pass, intent);
}

// Returns the offset to the point `range` behind the enemy along `axis`, without passing the enemy.
Vec2 way_behind(const AgentContext& s, Vec2 axis, float range) {
    return ai::way_without_passing(s.torus, s.ship.body.at, s.enemy()->at, axis * -range, axis);
}

// Proposes a flank if the enemy is known and the way round the torus is open.
std::optional<ActionProposal> offer_flank(const ActionContext& s, const ActionSettings& settings) {
    const auto enemy = s.enemy();
    if (!enemy) return std::nullopt;
    const Vec2 way =
        way_behind(s, ai::ring_axis(s.torus, enemy->at, s.ship.body.at), settings.range);
    if (!s.chart.terrain().is_open({s.ship.body.at, way}, s.self().radius)) return std::nullopt;
    // Time spent flying away from the enemy is cheap, because it is safe.
    constexpr float discount = 0.35f;
    return ActionProposal{{}, discount * length(way) / s.type.handling.top_speed};
}

struct FlankState {
    Vec2 axis;  ///< The ship goes round the torus in this direction.
};

// Chooses the direction in which to go round the torus.
void start_flank(const ActionContext& s) {
    if (const auto enemy = s.enemy())
        s.state<FlankState>().axis = ai::ring_axis(s.torus, enemy->at, s.ship.body.at);
}

// Flies the opposite way round the torus, to a point `range` behind the enemy.
void flank(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    constexpr float near_enough = 150;
    const auto enemy = s.enemy();
    const Vec2 axis = s.state<FlankState>().axis;
    if (!enemy || axis == Vec2{}) {
        intent.status = ai::Status::Failure;
        return;
    }
    const Vec2 way = way_behind(s, axis, settings.range);
    go_by(s, way, enemy->velocity, settings, intent);
    intent.face = angle_of(axis);
    if (dot(way, axis) < near_enough) intent.status = ai::Status::Success;
}

// Proposes the best firing position about `range` from the enemy, if there is one.
std::optional<ActionProposal> offer_perch(const ActionContext& s, const ActionSettings& settings) {
    const auto perch = best_perch(s, settings.range);
    return perch ? std::optional(ActionProposal{*perch, seconds_to(s, *perch)}) : std::nullopt;
}

// Flies to the proposed firing position, and succeeds on arrival.
void perch(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const Mover place = *s.where(s.target_of_step());
    go_to(s, place, settings, intent);
    if (const auto enemy = s.enemy()) watch(s, *enemy, intent);
    if (s.torus.distance(s.ship.body.at, place.at) < 2 * s.self().radius)
        intent.status = ai::Status::Success;
}

/// A shot whose outcome the shooter is waiting to see.
struct DodgeObservation {
    Point expected;  ///< Where the target would be if it did not dodge.
    Vec2 right;      ///< The unit vector to the right of the line of fire.
    Ticks fired;
    Ticks lands;
};

struct SnipeState {
    std::optional<DodgeObservation> pending;
};

// Fires one burst from a standstill, along any clear line, at where the dodge model predicts that
// the enemy will be.
void snipe(const ActionContext& s, const ActionSettings& /*settings*/, Intent& intent) {
    const WeaponDef& weapon = s.type.weapon;
    const Point at = s.ship.body.at;
    const auto enemy = s.enemy();
    intent.steering = ai::match_velocity(s.self(), {}, s.limits(1));
    if (!enemy || s.has_fired()) {
        intent.status = enemy ? ai::Status::Success : ai::Status::Failure;
        return;
    }
    const auto clear = line_to(s, at, enemy->at, weapon.range());
    Vec2 line = clear.value_or(s.torus.displacement(at, enemy->at));
    const Vec2 sighted = line;
    for (int i = 0; i < 3; ++i) line = sighted + enemy->velocity * (length(line) / weapon.speed);
    const float flight = length(line) / weapon.speed;
    const Vec2 right = right_of(unit(line));
    const DodgeModel* habits = s.senses.reads_habits && s.cunning > 0 ? s.briefing.habits : nullptr;
    const Vec2 aim = line + right * (habits ? habits->expected() * flight : 0);

    intent.focus = enemy;
    intent.face = intent.aim = angle_of(aim) + s.mind.perception.aim_error;
    const bool lined_up = abs(turn_between(s.ship.body.angle, *intent.aim)) <= degrees(10);
    intent.engaging = (clear && s.sees_enemy()) || s.ship.gun.is_attacking();
    intent.fire = (intent.engaging && lined_up) || s.ship.gun.is_attacking();
    intent.waiting = intent.engaging;
    if (habits && s.ship.gun.is_attacking())
        s.state<SnipeState>().pending = {s.torus.moved(at, line), right, s.now,
                                         s.now + to_ticks(flight)};
    s.debug.dashes(Layer::Aim, s.may_attack ? Tone::Strong : Tone::Faint, at, aim);
    s.debug.cross(Layer::Aim, Tone::Strong, s.torus.moved(at, aim), 11);
    s.debug.arrow(Layer::Plans, Tone::Alarm, s.torus.moved(at, line), aim - line);
}

// Fires one burst while flying to, or holding, the ship's assigned position.
void fire_from_post(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    fire_burst(s, settings, intent);
    obey(s, settings, intent);
}

constexpr auto stalking_rows = std::to_array<ActionDef>({
    {.name = "attack", .settings = {"speed", "range"}, .update = attack},
    {.name = "close_in", .settings = {"speed", "range"}, .update = close_in},
    {.name = "flank",
     .settings = {"speed", "range"},
     .update = flank,
     .enter = start_flank,
     .offer = offer_flank},
    {.name = "perch", .settings = {"speed", "range"}, .update = perch, .offer = offer_perch},
    {.name = "snipe", .update = snipe},
    {.name = "obey", .settings = {"speed"}, .update = obey},
    {.name = "fire_from_post", .settings = {"speed"}, .update = fire_from_post},
});

}  // namespace

void fire_burst(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    if (s.has_fired()) {
        intent.status = ai::Status::Success;
    } else if (ammo_of(s.ship, s.type) == 0) {
        intent.status = ai::Status::Failure;
    } else if (s.sees_enemy() || s.ship.gun.is_attacking()) {
        shoot(s, settings, intent);
    }
}

void obey(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const Assignment* errand = s.errand();
    if (!errand || !errand->way) {
        intent.status = ai::Status::Success;
        return;
    }
    // The two groups of a pincer have the whole arena to cross, and may have a player to catch.
    intent.sprint = errand->duty == AssignmentKind::Hammer ||
                    errand->duty == AssignmentKind::Anvil || errand->duty == AssignmentKind::Avenge;
    ActionSettings pace = settings;
    if (intent.sprint) pace.speed *= s.type.handling.sprint;
    go_by(s, *errand->way, errand->velocity, pace, intent);
    intent.waiting = s.is_at_post();
    // Far from its post, the ship faces its direction of travel, which shows the player a flanker.
    constexpr float far = 330;
    if (!intent.face && length(*errand->way) > far) intent.face = angle_of(*errand->way);
    if (const auto enemy = s.enemy()) watch(s, *enemy, intent);
}

std::optional<std::pair<PlayerSeat, float>> observe_dodge(const AgentContext& s,
                                                          ActionStateStore& states) {
    const Percept& percept = s.mind.perception.percept;
    const auto& pending = states.get<SnipeState>().pending;
    if (!pending || percept.taken < pending->lands) return std::nullopt;
    const DodgeObservation shot = *std::exchange(states.edit<SnipeState>().pending, std::nullopt);
    if (s.ship.gun.finished <= shot.fired || !percept.enemy || !percept.enemy_seat)
        return std::nullopt;
    const Point then =
        advanced(s.torus, percept.enemy->mover, to_seconds(shot.lands - percept.taken)).at;
    return {{*percept.enemy_seat, dot(s.torus.displacement(shot.expected, then), shot.right) /
                                      to_seconds(std::max(shot.lands - shot.fired, Ticks{1}))}};
}

std::span<const ActionDef> stalking() { return stalking_rows; }

}  // namespace toroids::actions
