// Actions that use gadgets (special abilities) on depots, rocks, the enemy's path and allies.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/tactical_positions.hpp"
#include "sim/combat/gadgets.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids::actions {
namespace {

// A ship stops at this share of a gadget's range, so that drifting does not take it out of range.
constexpr float working_range_share = 0.6f;

bool has_gadget(const AgentContext& agent, Gadget gadget) {
    return agent.type.abilities.gadgets.at(index_of(gadget));
}

// Keeps using the gadget on `target`. Succeeds once it has gone off, and fails if the ship cannot
// afford it.
void use_gadget(const ActionContext& agent, Gadget gadget, const Target& target, Intent& intent) {
    if (agent.has_used(gadget)) {
        intent.status = ai::Status::Success;
    } else if (!can_use_gadget(agent.ship, agent.type, agent.rules, gadget)) {
        intent.status = ai::Status::Failure;
    } else {
        intent.gadget_use = {gadget, target};
        intent.engaging = intent.engaging || is_attack(gadget);
        intent.waiting = agent.ship.gadget_wind_up || (is_attack(gadget) && !agent.may_attack);
    }
}

// Flies up to the action's target. Returns true if it is in the gadget's range and line of sight.
bool approach_gadget_target(const ActionContext& agent, Gadget gadget,
                            const ActionSettings& settings, Intent& intent) {
    const auto target = agent.believed_position(agent.invocation_target());
    if (!target) {
        intent.status = ai::Status::Failure;
        return false;
    }
    const Vec2 from_target = agent.space.displacement(target->at, agent.ship.body.at);
    const float contact_distance = target->radius + agent.self().radius;
    const float range = agent.rules.gadget(gadget).range;
    const bool is_clear = agent.level_map.has_line_of_fire(target->at, from_target);
    const float distance =
        is_clear ? std::min(length(from_target), contact_distance + working_range_share * range)
                 : 0;
    go_to(agent, {agent.space.moved(target->at, unit(from_target) * distance), target->velocity},
          settings, intent);
    focus_on(agent, *target, intent);
    return is_clear && length(from_target) < contact_distance + range;
}

// Approaches the action's target, and uses the gadget on it once in range.
template <Gadget gadget>
void use_gadget_on_target(const ActionContext& agent, const ActionSettings& settings,
                          Intent& intent) {
    if (approach_gadget_target(agent, gadget, settings, intent) || agent.has_used(gadget))
        use_gadget(agent, gadget, agent.invocation_target(), intent);
}

// Proposes the depot that is quickest to reach, with a time penalty for being near the enemy.
std::optional<ActionTargetProposal> propose_depot(const ActionContext& agent,
                                                  const ActionSettings& /*settings*/) {
    constexpr float danger_radius = 420;
    if (!has_gadget(agent, Gadget::Dock)) return agent.refuse(ActionExclusionReason::NoGadget);
    std::optional<ActionTargetProposal> best;
    for (const auto& [id, depot] : agent.percept().tactical_scan.depots) {
        const float enemy_distance =
            agent.enemy() ? agent.space.distance(agent.enemy()->at, depot.at) : danger_radius;
        const float seconds =
            seconds_to(agent, depot.at) + std::max(0.0f, danger_radius - enemy_distance) / 60;
        if (!best || seconds < best->seconds) best = {id, seconds};
    }
    return best ? best : agent.refuse(ActionExclusionReason::NoDepot);
}

// Flies to the target depot, and succeeds within docking range.
void go_to_depot(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    if (approach_gadget_target(agent, Gadget::Dock, sprinting(agent, settings, intent), intent))
        intent.status = ai::Status::Success;
}

// Proposes the best rock to throw, if the ship has the shove gadget.
std::optional<ActionTargetProposal> propose_shove(const ActionContext& agent,
                                                  const ActionSettings& /*settings*/) {
    if (!has_gadget(agent, Gadget::Shove)) return agent.refuse(ActionExclusionReason::NoGadget);
    const auto rock = best_rock_to_throw(agent);
    if (!rock) return agent.refuse_tactic(ActionExclusionReason::NoRockToThrow);
    return ActionTargetProposal{rock->id};
}

// Gets behind the target rock, and throws it on a course that intercepts the enemy.
void shove(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    if (agent.has_used(Gadget::Shove)) {
        intent.status = ai::Status::Success;
        return;
    }
    get_behind_rock(agent, settings, intent);
    if (intent.status == ai::Status::Failure) return;
    const GadgetRules& rules = agent.rules.gadget(Gadget::Shove);
    const Point rock = agent.believed_position(agent.invocation_target())->at;
    // Drag slows the enemy during the rock's flight, so this uses its velocity at about half way.
    constexpr float half_flight_seconds = 0.6f;
    Mover slowing_enemy = *agent.enemy();
    slowing_enemy.velocity += agent.percept().enemy_appearance.drag * half_flight_seconds;
    const auto interception =
        ai::intercept(agent.space, rock, rules.speed, slowing_enemy, to_seconds(rules.lasts));
    const Vec2 line =
        interception ? interception->offset : agent.space.displacement(rock, agent.enemy()->at);
    intent.aim = angle_of(line) + agent.mind.perception.aim_error;
    agent.debug.arrow(layers::aim, ai::Tone::Strong, rock, line);
    use_gadget(agent, Gadget::Shove, agent.invocation_target(), intent);
}

// Proposes the rock that the enemy is hiding behind, if the ship has the charge gadget.
std::optional<ActionTargetProposal> propose_blast(const ActionContext& agent,
                                                  const ActionSettings& /*settings*/) {
    if (!has_gadget(agent, Gadget::Charge)) return agent.refuse(ActionExclusionReason::NoGadget);
    const auto rock = enemy_cover(agent);
    if (!rock) return agent.refuse_tactic(ActionExclusionReason::EnemyNotInCover);
    return ActionTargetProposal{rock->id};
}

// Proposes mining the enemy's path, with the flight time to get within throwing range of it.
std::optional<ActionTargetProposal> propose_mining(const ActionContext& agent,
                                                   const ActionSettings& /*settings*/) {
    if (!has_gadget(agent, Gadget::Mine)) return agent.refuse(ActionExclusionReason::NoGadget);
    const auto predicted = predicted_enemy_position(agent);
    if (!predicted) return agent.refuse(ActionExclusionReason::NoKnownEnemy);
    const float seconds_saved =
        agent.rules.gadget(Gadget::Mine).range / agent.type.handling.top_speed;
    return ActionTargetProposal{{}, std::max(0.0f, seconds_to(agent, *predicted) - seconds_saved)};
}

// Flies to within throwing range of the enemy's predicted position, keeping away from the enemy.
void cut_off(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const auto predicted = predicted_enemy_position(agent);
    if (!predicted) {
        intent.status = ai::Status::Failure;
        return;
    }
    const Mover enemy = *agent.enemy();
    const float range = agent.rules.gadget(Gadget::Mine).range;
    const Vec2 stand_off_direction =
        unit(unit(agent.space.displacement(*predicted, agent.ship.body.at)) +
             unit(agent.space.displacement(enemy.at, *predicted)) / 2);
    const Vec2 offset = agent.level_map.terrain().reach(
        {*predicted, stand_off_direction * (working_range_share * range)}, agent.self().radius);
    go_to(agent, {agent.space.moved(*predicted, offset), enemy.velocity}, settings, intent);
    focus_on(agent, {*predicted}, intent);
    agent.debug.dashes(layers::plans, ai::Tone::Alarm, enemy.at,
                       agent.space.displacement(enemy.at, *predicted));
    if (agent.space.distance(agent.ship.body.at, *predicted) < 0.9f * range &&
        agent.level_map.has_line_of_fire(agent.ship.body.at, *predicted))
        intent.status = ai::Status::Success;
}

// Throws a row of mines across the enemy's path: the middle one, and then one to each side.
void lay_mines(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    static constexpr std::array lateral_offsets{0.0f, 1.0f, -1.0f};
    const GadgetRules& rules = agent.rules.gadget(Gadget::Mine);
    const auto predicted = predicted_enemy_position(agent);
    const auto laid = static_cast<std::size_t>((agent.now - agent.invocation.started_at).count /
                                               (rules.wind_up.count + 1));
    if (!predicted || laid >= lateral_offsets.size() ||
        !can_use_gadget(agent.ship, agent.type, agent.rules, Gadget::Mine)) {
        intent.status = agent.has_used(Gadget::Mine) ? ai::Status::Success : ai::Status::Failure;
        return;
    }
    if (!agent.type.handling.motor.is_car()) cut_off(agent, settings, intent);
    const Point at = agent.ship.body.at;
    const Vec2 across = right_of(unit(agent.space.displacement(agent.enemy()->at, *predicted)));
    const Vec2 throw_offset = agent.space.displacement(at, *predicted) +
                              across * (lateral_offsets.at(laid) * 2 * agent.rules.mines.trigger);
    const Vec2 offset = agent.level_map.terrain().reach({at, limited(throw_offset, rules.range)},
                                                        agent.rules.mines.radius);
    intent.gadget_use = {Gadget::Mine, agent.space.moved(at, offset)};
    intent.status = ai::Status::Running;
    intent.waiting = true;
}

// Proposes the ally that most needs the gadget, if the ship has that gadget.
template <Gadget gadget>
std::optional<ActionTargetProposal> propose_helping_ally(const ActionContext& agent,
                                                         const ActionSettings& /*settings*/) {
    if (!has_gadget(agent, gadget)) return agent.refuse(ActionExclusionReason::NoGadget);
    const AllyStatus* ally = agent.ally_most_in_need(gadget);
    if (!ally) return agent.refuse(ActionExclusionReason::NoAllyInNeed);
    return ActionTargetProposal{ally->id, seconds_to(agent, ally->mover.at)};
}

// Keeps the nearest ally between the ship and the enemy.
void shadow(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const auto& allies = agent.percept().tactical_scan.allies;
    if (allies.empty()) {
        intent.status = ai::Status::Failure;
        return;
    }
    const Mover ally = agent.extrapolate(allies[0].mover);
    const Vec2 behind_ally = agent.enemy() ? agent.space.displacement(agent.enemy()->at, ally.at)
                                           : agent.space.displacement(ally.at, agent.ship.body.at);
    const Vec2 offset = agent.level_map.terrain().reach(
        {ally.at, unit(behind_ally, {1, 0}) * (ally.radius + settings.range)}, agent.self().radius);
    go_to(agent, {agent.space.moved(ally.at, offset), ally.velocity}, settings, intent);
    focus_on(agent, agent.enemy().value_or(ally), intent);
}

// Uses the launch gadget, which sends out other ships.
void launch(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    use_gadget(agent, Gadget::Launch, {}, intent);
}

// Charges straight ahead. The action succeeds when the charge ends, and not when it begins.
void ram(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    if (agent.now >= agent.ship.ramming_until) use_gadget(agent, Gadget::Ram, {}, intent);
}

constexpr auto gadget_action_rows = std::to_array<ShipActionCallbacks>({
    {.name = "go_to_depot", .settings = {"speed"}, .update = go_to_depot, .propose = propose_depot},
    {.name = "dock",
     .update = use_gadget_on_target<Gadget::Dock>,
     .propose = without_travel_time<propose_depot>},
    {.name = "shove", .update = shove, .propose = propose_shove},
    {.name = "blast",
     .settings = {"speed"},
     .update = use_gadget_on_target<Gadget::Charge>,
     .propose = propose_blast},
    {.name = "cut_off", .settings = {"speed"}, .update = cut_off, .propose = propose_mining},
    {.name = "lay_mines",
     .settings = {"speed"},
     .update = lay_mines,
     .propose = without_travel_time<propose_mining>},
    {.name = "mend",
     .settings = {"speed"},
     .update = use_gadget_on_target<Gadget::Mend>,
     .propose = propose_helping_ally<Gadget::Mend>},
    {.name = "shield_ally",
     .settings = {"speed"},
     .update = use_gadget_on_target<Gadget::Shield>,
     .propose = propose_helping_ally<Gadget::Shield>},
    {.name = "supply",
     .settings = {"speed"},
     .update = use_gadget_on_target<Gadget::Supply>,
     .propose = propose_helping_ally<Gadget::Supply>},
    {.name = "shadow", .settings = {"speed", "range"}, .update = shadow},
    {.name = "launch", .update = launch},
    {.name = "ram", .update = ram},
});

}  // namespace

std::span<const ShipActionCallbacks> gadget_actions() { return gadget_action_rows; }

}  // namespace toroids::actions
