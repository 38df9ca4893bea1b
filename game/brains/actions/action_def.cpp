#include "brains/actions/action_def.hpp"

#include "brains/actions/tactical_positions.hpp"
#include "brains/actions/travel.hpp"

namespace toroids {
namespace {

const std::vector<ShipActionCallbacks>& all_actions() {
    static const std::vector<ShipActionCallbacks> all = [] {
        std::vector<ShipActionCallbacks> rows;
        for (const auto table :
             {actions::movement_actions(), actions::combat_actions(), actions::group_actions(),
              actions::evasion_actions(), actions::cover_actions(), actions::attack_actions(),
              actions::assignment_actions(), actions::gadget_actions(),
              actions::lookahead_actions()})
            std::ranges::copy(table, std::back_inserter(rows));
        return rows;
    }();
    return all;
}

}  // namespace

const ShipActionCallbacks& ship_action(ActionId id) { return all_actions().at(index_of(id)); }

void declare_actions(BrainVocabulary& vocabulary) {
    declare_action_rows(all_actions(), vocabulary);
}

std::optional<ActionTargetProposal> propose_action(const ThinkContext& agent,
                                                   const ConfiguredAction& call,
                                                   ActionExclusionReason* refusal) {
    const auto propose = ship_action(call.action).propose;
    ActionContext context(agent, agent.mutable_mind);
    context.refusal = refusal;
    return propose ? propose(context, call.settings) : ActionTargetProposal{};
}

void enter_action(const ThinkContext& agent, const ConfiguredAction& call) {
    if (const auto enter = ship_action(call.action).enter) enter({agent, agent.mutable_mind});
}

void exit_action(const ThinkContext& agent, const ConfiguredAction& call) {
    if (const auto exit = ship_action(call.action).exit) exit({agent, agent.mutable_mind});
}

ai::Status update_action(const ThinkContext& context, const ConfiguredAction& call,
                         const ActionInvocation& invocation, Intent& intent) {
    const ShipActionCallbacks& def = ship_action(call.action);
    ActionContext agent(context, context.mutable_mind);
    agent.invocation = invocation;
    if (!invocation.target) {
        const auto proposal =
            def.propose ? def.propose(agent, call.settings) : ActionTargetProposal{};
        if (!proposal) return ai::Status::Failure;
        agent.invocation.target = proposal->target;
    }
    intent.status = ai::Status::Running;
    def.update(agent, call.settings, intent);
    return intent.status;
}

ActionSettings actions::sprinting(const AgentContext& agent, ActionSettings settings,
                                  Intent& intent) {
    intent.sprint = true;
    settings.speed *= agent.type.handling.sprint;
    return settings;
}

void actions::go_to(const ActionContext& agent, const Mover& destination,
                    const ActionSettings& settings, Intent& intent) {
    constexpr float sprint_response_scale = 0.35f;
    ai::Limits limits = agent.limits(settings.speed);
    // A sprinting ship brakes late, and does not creep the last of the way.
    if (intent.sprint) limits.response *= sprint_response_scale;
    travel(agent, destination.at, ai::arrive(agent.space, agent.self(), destination, limits),
           limits, intent);
    if (intent.sprint) jink(agent, intent);
    const ai::Navigator& navigator = agent.mind.path.navigator;
    intent.to_go =
        navigator.is_direct()
            ? seconds_to(agent, destination.at)
            : distance_left(agent.space, navigator.plan.route, agent.ship.body.at) / limits.speed;
}

void actions::go_to_offset(const ActionContext& agent, Vec2 offset, Vec2 velocity,
                           const ActionSettings& settings, Intent& intent) {
    // The leg is short enough that the shortest path to its end goes in the intended direction, and
    // long enough that the ship does not brake for its end.
    const float max_leg_length = 0.4f * agent.space.shortest_period();
    const Point at = agent.ship.body.at;
    const bool is_far = length(offset) > max_leg_length &&
                        agent.level_map.has_line_of_fire(at, limited(offset, max_leg_length));
    go_to(agent,
          {agent.space.moved(at, is_far ? limited(offset, max_leg_length) : offset),
           is_far ? Vec2{} : velocity},
          settings, intent);
    if (is_far) intent.to_go = length(offset) / agent.type.handling.top_speed;
    intent.destination = offset;
    agent.debug.arrow(layers::plans, ai::Tone::Normal, at, offset);
}

void actions::focus_on(const ActionContext& agent, const Mover& target, Intent& intent) {
    intent.focus = target;
    if (intent.facing || !agent.type.handling.motor.can_strafe()) return;
    // On a detour, the ship faces its direction of travel.
    const bool detouring = intent.travelling && !agent.mind.path.navigator.is_direct();
    intent.facing = detouring ? angle_of(agent.ship.body.velocity)
                              : agent.space.bearing(agent.ship.body.at, target.at);
}

}  // namespace toroids
