#include "brains/explain/mind_overlay.hpp"

#include <fmt/format.h>

#include "brains/actions/travel.hpp"
#include "brains/senses/hearing.hpp"
#include "brains/think.hpp"
#include "brains/update_schedule.hpp"

namespace toroids {
namespace {

using ai::Tone;

void show_state(const AgentContext& agent) {
    const ai::Machine& machine = *agent.brain.machine;
    const auto& stack = agent.mind.decision.run.stack;
    std::string text = machine.path_name(agent.mind.decision.run.leaf());
    if (agent.coordination.holds_token) text += " [token]";
    for (std::size_t i = stack.size() - 1; i-- > 0;)
        text += "\nover " + machine.path_name(stack[i].leaf);
    if (const ai::Script<ConfiguredAction>* script = agent.active_script();
        script && !agent.mind.decision.script().is_over(*script)) {
        const auto& action_call = script->steps[agent.mind.decision.script().step].action;
        text += fmt::format("\nstep {} of {}: {}", agent.mind.decision.script().step + 1,
                            script->steps.size(),
                            action_call ? ship_action(action_call->action).name : "wait");
    }
    text += describe(agent.mind.decision.last_change, machine, vocabulary().ships.facts, agent.now);
    agent.debug.label(layers::states, stack.size() > 1 ? Tone::Alarm : Tone::Strong,
                      agent.ship.body.at, agent.self().radius + 10, text);
}

// Draws the ship's scent range, its next breadcrumb, and any lane that it must keep out of.
void show_scent_and_lane(const AgentContext& agent) {
    if (agent.senses.scent > 0)
        agent.debug.circle(layers::navigation, Tone::Faint, agent.ship.body.at, agent.senses.scent);
    if (const auto crumb = actions::next_breadcrumb(agent))
        agent.debug.arrow(layers::navigation, Tone::Strong, agent.ship.body.at,
                          agent.space.displacement(agent.ship.body.at, crumb->at));
    if (const auto lane = agent.lane()) {
        const auto& [line, radius] = lane->area;
        for (const float side : {-radius, radius})
            agent.debug.dashes(layers::formations, Tone::Faint,
                               agent.space.moved(line.start, right_of(unit(line.span)) * side),
                               line.span);
    }
}

void show_senses(const AgentContext& agent, const PerceptionSystem& perception) {
    const Point eye = agent.ship.body.at;
    const ai::Sight& sight = agent.senses.sight;
    // A sense that covers the whole arena has no edge to draw.
    const float whole_arena_range = length(agent.space.size()) / 2;
    const bool sees = agent.percept().enemy.has_value();
    if (sight.range < whole_arena_range || sight.half_angle < ai::half_turn) {
        agent.debug.cone(layers::senses, sees ? Tone::Strong : Tone::Normal, eye,
                         direction(agent.ship.body.angle) * sight.range, sight.half_angle);
    }
    if (sight.all_round > 0) agent.debug.circle(layers::senses, Tone::Faint, eye, sight.all_round);

    const auto enemy = agent.enemy();
    if (sees) return;
    // The hearing range is drawn only while no enemy is in sight, which keeps a fight legible.
    if (agent.senses.hearing > 0 && agent.senses.hearing < whole_arena_range)
        agent.debug.circle(layers::senses, Tone::Faint, eye, agent.senses.hearing);
    if (!enemy) return;
    static constexpr std::array visibility_notes{", too far to see", ", outside the cone",
                                                 ", behind a wall",  ", lost in a nebula",
                                                 ", behind a rock",  ""};
    const ai::SightResult look = perception.test_visibility(agent.ship, agent.senses, enemy->at);
    agent.debug.dashes(layers::senses, Tone::Alarm, eye, look.offset);
    agent.debug.cross(layers::senses, Tone::Alarm, enemy->at, 9);
    agent.debug.label(
        layers::senses, Tone::Alarm, agent.space.moved(eye, look.offset / 2), 0,
        fmt::format(
            "{} {:.1f} s ago{}",
            agent.mind.perception.enemy.heard > agent.mind.perception.enemy.seen ? "heard" : "seen",
            to_seconds(agent.now - *agent.mind.perception.enemy.latest()),
            visibility_notes.at(index_of(look.visibility))));
}

// Draws the delayed sightings of the enemy, and labels the reaction delay and perception period.
void show_reaction_delay(const AgentContext& agent, const PerceptionSystem& perception) {
    const Mind& mind = agent.mind;
    const Ticks reaction =
        reaction_due_time(perception.world(), perception.content(), agent.ship, agent.senses) -
        agent.now;
    if (mind.perception.percept.enemy && reaction > Ticks{})
        agent.debug.circle(layers::senses, Tone::Strong, mind.perception.percept.enemy->mover.at,
                           5);
    for (std::size_t i = 0; i < mind.perception.pending_percepts.size(); ++i) {
        if (const auto& sighting = mind.perception.pending_percepts[i].second.enemy)
            agent.debug.circle(layers::senses, Tone::Normal, sighting->mover.at, 2);
    }
    // There is no space for this label beside the state's label.
    if (agent.debug.wants(layers::states)) return;
    const ai::UpdateSchedule schedule = update_schedule_of(perception.content(), agent.ship);
    const auto next_perception_tick = [&](Ticks from) {
        while (!schedule.is_visited(from) ||
               !schedule.is_update_tick(from, agent.senses.period,
                                        static_cast<std::uint32_t>(agent.ship.id)))
            ++from.count;
        return from.count;
    };
    const int first = next_perception_tick({});
    agent.debug.label(
        layers::senses, Tone::Normal, agent.ship.body.at, 0,
        fmt::format("reacts in {:.2f} s\nlooks on tick {} of every {}", to_seconds(reaction),
                    first + 1, next_perception_tick({first + 1}) - first));
}

void show_steering(const AgentContext& agent, const Intent& intent) {
    constexpr float seconds_shown = 0.4f;
    constexpr float full_thrust_length = 90;
    const Point at = agent.ship.body.at;
    agent.debug.arrow(layers::steering, Tone::Faint, at, agent.ship.body.velocity * seconds_shown);
    agent.debug.arrow(layers::steering, Tone::Strong, at,
                      intent.steering * (full_thrust_length / agent.type.handling.motor.forward));
}

void show_wrapped_displacement(const AgentContext& agent, Point target) {
    const Point at = agent.ship.body.at;
    const Vec2 wrapped = agent.space.displacement(at, target);
    // This deliberately ignores wrapping, to show the error that flat subtraction would make.
    const Vec2 flat = agent.space.coordinates(target) - agent.space.coordinates(at);
    const Point midway = agent.space.moved(at, wrapped / 2);
    if (length(flat - wrapped) < 1) {
        agent.debug.line(layers::wrap, Tone::Faint, at, wrapped);
        constexpr float min_labelled_length = 330;
        if (length(wrapped) < min_labelled_length) return;
        agent.debug.label(layers::wrap, Tone::Faint, midway, 0,
                          fmt::format("flat = wrapped {:.0f}", length(wrapped)));
        return;
    }
    agent.debug.dashes(layers::wrap, Tone::Faint, at, flat);
    agent.debug.label(layers::wrap, Tone::Faint, agent.space.moved(at, flat / 2), 0,
                      fmt::format("flat {:.0f}", length(flat)));
    agent.debug.arrow(layers::wrap, Tone::Strong, at, wrapped);
    agent.debug.label(layers::wrap, Tone::Strong, midway, 0,
                      fmt::format("wrapped {:.0f}", length(wrapped)));
}

}  // namespace

void show_mind_overlay(const PerceptionSystem& perception, const Ship& ship, Mind mind,
                       const SquadAndTokenGrants& coordination, OverlayDetail detail,
                       ai::DebugSink debug) {
    debug = debug.about(static_cast<std::uint32_t>(ship.id));
    if (perception.content().assets.brains[mind.brain].senses.panorama)
        fill_full_arena_view(perception.world(), perception.content(), ship,
                             mind.perception.full_arena_view.value);
    const ThinkContext agent = make_think_context(perception.world(), perception.content(), ship,
                                                  mind, coordination, debug);
    // If the plan is shown, omit the label of a state that only runs the decision maker.
    const bool is_state_redundant =
        debug.wants(layers::plans) && agent.brain.behaviour(mind.decision.run.leaf()).deliberates;
    if (detail >= OverlayDetail::State && debug.wants(layers::states) && !is_state_redundant)
        show_state(agent);
    if (detail == OverlayDetail::All) {
        if (debug.wants(layers::senses)) {
            show_senses(agent, perception);
            show_reaction_delay(agent, perception);
        }
        show_scent_and_lane(agent);
    }
    show_decision_maker(agent, detail);
    std::vector<MindEvent> ignored_events;
    const Intent intent = act(agent, ignored_events);
    controls_for(agent, intent);  // Called only to draw the steering pipeline's paths.
    show_steering(agent, intent);
    if (intent.travelling)
        show_route(agent.space, mind.path.navigator, agent.brain.wayfinding,
                   detail == OverlayDetail::All, debug);
    if (!intent.focus || detail != OverlayDetail::All) return;
    debug.circle(layers::aim, Tone::Normal, intent.focus->at, intent.focus->radius + 10);
    if (debug.wants(layers::wrap)) show_wrapped_displacement(agent, intent.focus->at);
}

void show_route(const Space& space, const ai::Navigator& navigator,
                const ai::PathfindingParams& pathfinding, bool labelled, ai::DebugSink debug) {
    const ai::RoutePlan& plan = navigator.plan;
    if (!debug.wants(layers::navigation) || plan.route.legs() == 0) return;
    if (navigator.is_direct()) {
        const ai::Segment segment = plan.route.segment(space, 0);
        debug.dashes(layers::navigation, Tone::Normal, segment.start, segment.span);
        return;
    }
    for (std::size_t leg = plan.route.leg; leg < plan.route.legs(); ++leg) {
        const ai::Segment segment = plan.route.segment(space, leg);
        debug.arrow(layers::navigation, Tone::Strong, segment.start, segment.span);
    }
    static constexpr std::array status_notes{"", "", ", no way through", ", still searching"};
    if (labelled) {
        debug.label(
            layers::navigation, Tone::Normal, plan.route.points.back(), 0,
            fmt::format("{}: {} {}{} searched{}", search_names.at(index_of(pathfinding.strategy)),
                        plan.expanded,
                        pathfinding.strategy == ai::SearchStrategy::Hierarchical ? "node" : "tile",
                        plan.expanded == 1 ? "" : "s", status_notes.at(index_of(plan.status))));
    }
}

std::string reason_for(const ai::StateChange& change, const ai::Machine& machine) {
    if (change.transition) return machine.transition(*change.transition).why;
    if (change.to == ai::StateId::Global) return "the machine halted";
    return change.from == ai::StateId::Global ? "the machine started" : "it was forced in the lab";
}

std::string describe(const ai::StateChange& change, const ai::Machine& machine,
                     const ai::Schema& facts, Ticks now) {
    if (!change.transition) return {};
    const std::string reasons = evidence(change, machine, facts);
    const int age = (now - change.at).count / ticks_per_second;
    return fmt::format("\nfrom {}{}: {}{}", machine.name(change.from),
                       age > 1 ? fmt::format(", {} s ago", age) : "", reason_for(change, machine),
                       reasons.empty() ? "" : "\n(" + reasons + ")");
}

}  // namespace toroids
