// Attacks that finish, and so can be steps of a plan, and the moves that set them up.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/tactical_positions.hpp"
#include "toroids/ai/space/prediction.hpp"
#include "toroids/ai/tactics/cover.hpp"
#include "toroids/ai/tactics/flanking.hpp"

namespace toroids::actions {
namespace {

using ai::Tone;

// Circles the enemy at `range`, and jinks. The ship keeps the way round that it is going, unless
// the other way takes it out of the gun's arc much sooner.
void circle_to_blind_side(const ActionContext& agent, ActionSettings settings, Intent& intent) {
    // The gun's bearing outweighs a sideways speed of up to this much.
    constexpr float blind_side_speed = 200;
    const auto enemy = agent.enemy();
    if (!enemy) return;
    const Vec2 from_enemy = unit(agent.space.displacement(enemy->at, agent.ship.body.at));
    const Vec2 aim = direction(agent.percept().enemy_appearance.aim);
    settings.clockwise = cross(from_enemy, agent.ship.body.velocity - enemy->velocity) +
                             blind_side_speed * cross(aim, from_enemy) >
                         0;
    circle(agent, settings, intent);
    // Straight behind a rock, obstacle avoidance alone would only brake the ship.
    if (const auto rock = own_cover(agent)) {
        const Point next = ai::way_round(agent.space, agent.ship.body.at, enemy->at, rock->mover,
                                         2 * agent.self().radius);
        intent.steering = ai::seek(agent.space, agent.self(), next, agent.limits(settings.speed));
    }
    jink(agent, intent);
}

// Closes on the enemy's blind side, and fires one burst from about `range`.
void attack(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    // The slack covers the wider circle of a ship that has no attack token yet.
    const float range_slack = std::max(80.0f, 0.35f * settings.range);
    constexpr float waiting_range = 450;
    // The ship brakes as it comes in, so it closes at only this share of its present speed.
    constexpr float closing_share = 0.8f;
    const auto enemy = agent.enemy();
    if (!enemy) {
        intent.status = ai::Status::Failure;
        return;
    }
    fire_burst(agent, settings, intent);
    // The wind-up starts early enough to end as the ship comes into range.
    const Vec2 offset = agent.space.displacement(agent.ship.body.at, enemy->at);
    const float closing =
        closing_share * dot(agent.ship.body.velocity - enemy->velocity, unit(offset));
    const float beyond_range = length(offset) - settings.range - range_slack;
    if (beyond_range > closing * to_seconds(agent.type.weapon.wind_up)) hold_fire(agent, intent);
    // The ship does not wait under the gun of an enemy that cannot be hurt.
    const bool must_wait = agent.is_enemy_invulnerable_for(1.2f);
    ActionSettings circle_settings = settings;
    if (must_wait) circle_settings.range = std::max(settings.range, waiting_range);
    circle_to_blind_side(agent, circle_settings, intent);
    intent.to_go = length(offset) / agent.type.handling.top_speed;
    intent.waiting =
        agent.is_mid_attack() || (agent.sees_enemy() && (must_wait || beyond_range < range_slack));
}

struct PounceActionMemory {
    Ticks first_burst_ended_at;
};

// Attacks on afterburner, until two bursts have been fired or the magazine is empty.
void pounce(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    Ticks& first_burst_ended_at = agent.state<PounceActionMemory>().first_burst_ended_at;
    if (agent.has_fired() && first_burst_ended_at <= agent.invocation.started_at)
        first_burst_ended_at = *agent.ship.gun.burst_ended_at;
    ActionContext next_burst = agent;
    if (ammo_fraction(agent.ship, agent.type) > 0)
        next_burst.invocation.started_at =
            std::max(agent.invocation.started_at, first_burst_ended_at);
    attack(next_burst, sprinting(agent, settings, intent), intent);
    // Chasing an enemy that runs is not a stall.
    intent.waiting = intent.waiting || agent.sees_enemy();
}

// Reloads while circling at `range`, from where the ship can attack again at once.
void reload_at_range(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    circle_to_blind_side(agent, settings, intent);
    intent.waiting = true;
    intent.ability = ShipAbility::Reload;
}

// Spirals in towards the enemy, so that the ship ends up seeing round any rock and into any nebula.
void close_in(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    constexpr float spiral_seconds = 2.5f;
    ActionSettings circle_settings = settings;
    circle_settings.range = std::lerp(
        settings.range, agent.rules.terrain.fog_depth / 2 + agent.self().radius,
        std::min(1.0f, to_seconds(agent.now - agent.invocation.started_at) / spiral_seconds));
    circle(agent, circle_settings, intent);
    jink(agent, intent);
}

// Returns the way to the point `range` behind the enemy along `axis`, without passing the enemy.
ai::FlankingPath path_behind_enemy(const AgentContext& agent, Vec2 axis, float range) {
    return ai::flanking_path(agent.space, agent.ship.body.at, agent.enemy()->at, axis * -range,
                             axis);
}

// Proposes a flank if the enemy is known and the way round it is open.
std::optional<ActionTargetProposal> propose_flank(const ActionContext& agent,
                                                  const ActionSettings& settings) {
    const auto enemy = agent.enemy();
    if (!enemy) return agent.refuse(ActionExclusionReason::NoKnownEnemy);
    const ai::FlankingPath path = path_behind_enemy(
        agent, ai::flanking_axis(agent.space, enemy->at, agent.ship.body.at), settings.range);
    const auto is_open = [&](ai::Segment leg) {
        return agent.level_map.terrain().is_open(leg, agent.self().radius);
    };
    if (!std::ranges::all_of(path.legs, is_open))
        return agent.refuse(ActionExclusionReason::WayRoundBlocked);
    // Time spent flying away from the enemy is cheap, because it is safe.
    constexpr float discount = 0.35f;
    return ActionTargetProposal{{}, discount * path.length() / agent.type.handling.top_speed};
}

struct FlankActionMemory {
    Vec2 axis;  ///< From the enemy towards the side that the ship started on.
};

// Chooses which side of the enemy is its front.
void start_flank(const ActionContext& agent) {
    if (const auto enemy = agent.enemy())
        agent.state<FlankActionMemory>().axis =
            ai::flanking_axis(agent.space, enemy->at, agent.ship.body.at);
}

// Flies to a point `range` behind the enemy: the other way round the world, or round the side in a
// flat one.
void flank(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    constexpr float arrival_distance = 150;
    const auto enemy = agent.enemy();
    const Vec2 axis = agent.state<FlankActionMemory>().axis;
    if (!enemy || axis == Vec2{}) {
        intent.status = ai::Status::Failure;
        return;
    }
    const ai::FlankingPath path = path_behind_enemy(agent, axis, settings.range);
    const Vec2 offset = path.legs[0].span;
    go_to_offset(agent, offset, enemy->velocity, sprinting(agent, settings, intent), intent);
    const bool is_flat = agent.space.wrap() == ai::Wrap::None;
    intent.facing = angle_of(is_flat ? offset : axis);
    if ((is_flat ? path.length() : dot(offset, axis)) < arrival_distance)
        intent.status = ai::Status::Success;
}

// Proposes the best firing position about `range` from the enemy, if there is one.
std::optional<ActionTargetProposal> propose_perch(const ActionContext& agent,
                                                  const ActionSettings& settings) {
    const auto position = best_firing_position(agent, settings.range);
    return position ? std::optional(ActionTargetProposal{*position, seconds_to(agent, *position)})
                    : agent.refuse_tactic(ActionExclusionReason::NoFiringPosition);
}

// Flies to the proposed firing position, and succeeds on arrival.
void perch(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const Mover place = *agent.believed_position(agent.invocation_target());
    go_to(agent, place, settings, intent);
    if (const auto enemy = agent.enemy()) focus_on(agent, *enemy, intent);
    if (agent.space.distance(agent.ship.body.at, place.at) < 2 * agent.self().radius)
        intent.status = ai::Status::Success;
}

/// A shot whose outcome the shooter is waiting to see.
struct DodgeObservation {
    Point expected;  ///< Where the target would be if it did not dodge.
    Vec2 right;      ///< The unit vector to the right of the line of fire.
    Ticks fired_at;
    Ticks arrives_at;
};

struct SnipeActionMemory {
    std::optional<DodgeObservation> pending;
};

// Fires one burst from a standstill, along any clear line, at where the dodge model predicts that
// the enemy will be.
void snipe(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    const WeaponDef& weapon = agent.type.weapon;
    const Point at = agent.ship.body.at;
    const auto enemy = agent.enemy();
    intent.steering = ai::match_velocity(agent.self(), {}, agent.limits(1));
    if (!enemy || agent.has_fired()) {
        intent.status = enemy ? ai::Status::Success : ai::Status::Failure;
        return;
    }
    const auto clear_line = clear_line_to(agent, at, enemy->at, weapon.range());
    Vec2 line = clear_line.value_or(agent.space.displacement(at, enemy->at));
    const Vec2 line_to_enemy = line;
    for (int i = 0; i < 3; ++i)
        line = line_to_enemy + enemy->velocity * (length(line) / weapon.speed);
    const float flight_seconds = length(line) / weapon.speed;
    const Vec2 right = right_of(unit(line));
    const PlayerDodgePredictor* dodge_model =
        agent.senses.reads_habits && agent.cunning > 0 ? agent.coordination.dodge_model : nullptr;
    const Vec2 aim =
        line + right * (dodge_model ? dodge_model->predicted_speed() * flight_seconds : 0);

    intent.focus = enemy;
    intent.facing = intent.aim = angle_of(aim) + agent.mind.perception.aim_error;
    const bool lined_up = abs(turn_between(agent.ship.body.angle, *intent.aim)) <= degrees(10);
    intent.engaging = (clear_line && agent.sees_enemy()) || agent.ship.gun.is_attacking();
    intent.fire = (intent.engaging && lined_up) || agent.ship.gun.is_attacking();
    intent.waiting = intent.engaging;
    if (dodge_model && agent.ship.gun.is_attacking())
        agent.state<SnipeActionMemory>().pending = {agent.space.moved(at, line), right, agent.now,
                                                    agent.now + to_ticks(flight_seconds)};
    agent.debug.dashes(layers::aim, agent.may_attack ? Tone::Strong : Tone::Faint, at, aim);
    agent.debug.cross(layers::aim, Tone::Strong, agent.space.moved(at, aim), 11);
    agent.debug.arrow(layers::plans, Tone::Alarm, agent.space.moved(at, line), aim - line);
}

constexpr auto attack_action_rows = std::to_array<ShipActionCallbacks>({
    {.name = "attack", .settings = {"speed", "range"}, .update = attack},
    {.name = "pounce", .settings = {"speed", "range"}, .update = pounce},
    {.name = "reload_at_range", .settings = {"speed", "range"}, .update = reload_at_range},
    {.name = "close_in", .settings = {"speed", "range"}, .update = close_in},
    {.name = "flank",
     .settings = {"speed", "range"},
     .update = flank,
     .enter = start_flank,
     .propose = propose_flank},
    {.name = "perch", .settings = {"speed", "range"}, .update = perch, .propose = propose_perch},
    {.name = "snipe", .update = snipe},
});

}  // namespace

std::optional<std::pair<PlayerSeat, float>> observe_dodge(const AgentContext& agent,
                                                          ActionStateStore& states) {
    const Percept& percept = agent.percept();
    const auto& pending = states.get<SnipeActionMemory>().pending;
    if (!pending || percept.sampled_at < pending->arrives_at) return std::nullopt;
    const DodgeObservation shot =
        *std::exchange(states.edit<SnipeActionMemory>().pending, std::nullopt);
    if (agent.ship.gun.burst_ended_at <= shot.fired_at || !percept.enemy || !percept.enemy_seat)
        return std::nullopt;
    const Point position_at_arrival = advanced(agent.space, percept.enemy->mover,
                                               to_seconds(shot.arrives_at - percept.sampled_at))
                                          .at;
    return {{*percept.enemy_seat,
             dot(agent.space.displacement(shot.expected, position_at_arrival), shot.right) /
                 to_seconds(std::max(shot.arrives_at - shot.fired_at, Ticks{1}))}};
}

std::span<const ShipActionCallbacks> attack_actions() { return attack_action_rows; }

}  // namespace toroids::actions
