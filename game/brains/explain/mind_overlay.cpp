#include "brains/explain/mind_overlay.hpp"

#include <fmt/format.h>

#include "brains/actions/travel.hpp"
#include "brains/senses/hearing.hpp"
#include "brains/think.hpp"
#include "brains/update_schedule.hpp"

namespace toroids {
namespace {

using ai::Layer;
using ai::Tone;

void show_state(const AgentContext& s) {
    const ai::Machine& machine = *s.brain.machine;
    const auto& stack = s.mind.decision.run.stack;
    std::string text = machine.path_name(s.mind.decision.run.leaf());
    if (s.briefing.holds_token) text += " [token]";
    for (std::size_t i = stack.size() - 1; i-- > 0;)
        text += "\nover " + machine.path_name(stack[i].leaf);
    if (const ai::Script<ActionCall>* script = s.script();
        script && !s.mind.decision.script().is_over(*script)) {
        const auto& task = script->steps[s.mind.decision.script().step].action;
        text += fmt::format("\nstep {} of {}: {}", s.mind.decision.script().step + 1,
                            script->steps.size(), task ? action(task->action).name : "wait");
    }
    text += account_of(s.mind.decision.last_change, machine, vocabulary().ships.facts, s.now);
    s.debug.label(Layer::States, stack.size() > 1 ? Tone::Alarm : Tone::Strong, s.ship.body.at,
                  s.self().radius + 10, text);
}

// Draws the ship's scent range, its next breadcrumb, and any lane that it must keep out of.
void show_signs(const AgentContext& s) {
    if (s.senses.scent > 0)
        s.debug.circle(Layer::Navigation, Tone::Faint, s.ship.body.at, s.senses.scent);
    if (const auto crumb = actions::next_crumb(s))
        s.debug.arrow(Layer::Navigation, Tone::Strong, s.ship.body.at,
                      s.torus.displacement(s.ship.body.at, crumb->at));
    if (const auto lane = s.lane()) {
        const auto& [line, radius] = lane->ground;
        for (const float side : {-radius, radius})
            s.debug.dashes(Layer::Formations, Tone::Faint,
                           s.torus.moved(line.start, right_of(unit(line.span)) * side), line.span);
    }
}

void show_senses(const AgentContext& s, const PerceptionSystem& surroundings) {
    const Point eye = s.ship.body.at;
    const ai::Sight& sight = s.senses.sight;
    // A sense that covers the whole arena has no edge to draw.
    const float everywhere = length(s.torus.size()) / 2;
    const bool sees = s.mind.perception.percept.enemy.has_value();
    if (sight.range < everywhere || sight.half_angle < ai::half_turn) {
        s.debug.cone(Layer::Senses, sees ? Tone::Strong : Tone::Normal, eye,
                     direction(s.ship.body.angle) * sight.range, sight.half_angle);
    }
    if (sight.all_round > 0) s.debug.circle(Layer::Senses, Tone::Faint, eye, sight.all_round);

    const auto enemy = s.enemy();
    if (sees) return;
    // The hearing range is drawn only while no enemy is in sight, which keeps a fight legible.
    if (s.senses.hearing > 0 && s.senses.hearing < everywhere)
        s.debug.circle(Layer::Senses, Tone::Faint, eye, s.senses.hearing);
    if (!enemy) return;
    static constexpr std::array obstacles{", too far to see", ", outside the cone",
                                          ", behind a wall",  ", lost in a nebula",
                                          ", behind a rock",  ""};
    const ai::SightResult look = surroundings.look(s.ship, s.senses, enemy->at);
    s.debug.dashes(Layer::Senses, Tone::Alarm, eye, look.offset);
    s.debug.cross(Layer::Senses, Tone::Alarm, enemy->at, 9);
    s.debug.label(
        Layer::Senses, Tone::Alarm, s.torus.moved(eye, look.offset / 2), 0,
        fmt::format("{} {:.1f} s ago{}",
                    s.mind.perception.enemy.heard > s.mind.perception.enemy.seen ? "heard" : "seen",
                    to_seconds(s.now - *s.mind.perception.enemy.latest()),
                    obstacles.at(index_of(look.visibility))));
}

// Draws the delayed sightings of the enemy, and labels the reaction delay and perception period.
void show_lag(const AgentContext& s, const PerceptionSystem& surroundings) {
    const Mind& mind = s.mind;
    const Ticks reaction =
        when_noticed(surroundings.world(), surroundings.content(), s.ship, s.senses) - s.now;
    if (mind.perception.percept.enemy && reaction > Ticks{})
        s.debug.circle(Layer::Senses, Tone::Strong, mind.perception.percept.enemy->mover.at, 5);
    for (std::size_t i = 0; i < mind.perception.seeing.size(); ++i) {
        if (const auto& sighting = mind.perception.seeing[i].second.enemy)
            s.debug.circle(Layer::Senses, Tone::Normal, sighting->mover.at, 2);
    }
    // There is no space for this label beside the state's label.
    if (s.debug.wants(Layer::States)) return;
    const ai::UpdateSchedule rota = rota_of(surroundings.content(), s.ship);
    const auto next_look = [&](Ticks from) {
        while (!rota.is_visited(from) ||
               !rota.is_turn(from, s.senses.period, static_cast<std::uint32_t>(s.ship.id)))
            ++from.count;
        return from.count;
    };
    const int first = next_look({});
    s.debug.label(Layer::Senses, Tone::Normal, s.ship.body.at, 0,
                  fmt::format("reacts in {:.2f} s\nlooks on tick {} of every {}",
                              to_seconds(reaction), first + 1, next_look({first + 1}) - first));
}

void show_steering(const AgentContext& s, const Intent& intent) {
    constexpr float seconds_shown = 0.4f;
    constexpr float full_push = 90;
    const Point at = s.ship.body.at;
    s.debug.arrow(Layer::Steering, Tone::Faint, at, s.ship.body.velocity * seconds_shown);
    s.debug.arrow(Layer::Steering, Tone::Strong, at,
                  intent.steering * (full_push / s.type.handling.motor.forward));
}

void show_wrap(const AgentContext& s, Point target) {
    const Point at = s.ship.body.at;
    const Vec2 wrapped = s.torus.displacement(at, target);
    // This deliberately ignores wrapping, to show the error that flat subtraction would make.
    const Vec2 flat = s.torus.coordinates(target) - s.torus.coordinates(at);
    const Point midway = s.torus.moved(at, wrapped / 2);
    if (length(flat - wrapped) < 1) {
        s.debug.line(Layer::Wrap, Tone::Faint, at, wrapped);
        constexpr float room_for_a_label = 330;
        if (length(wrapped) < room_for_a_label) return;
        s.debug.label(Layer::Wrap, Tone::Faint, midway, 0,
                      fmt::format("flat = wrapped {:.0f}", length(wrapped)));
        return;
    }
    s.debug.dashes(Layer::Wrap, Tone::Faint, at, flat);
    s.debug.label(Layer::Wrap, Tone::Faint, s.torus.moved(at, flat / 2), 0,
                  fmt::format("flat {:.0f}", length(flat)));
    s.debug.arrow(Layer::Wrap, Tone::Strong, at, wrapped);
    s.debug.label(Layer::Wrap, Tone::Strong, midway, 0,
                  fmt::format("wrapped {:.0f}", length(wrapped)));
}

}  // namespace

void explain(const PerceptionSystem& surroundings, const Ship& ship, Mind mind,
             const CoordinationState& briefing, OverlayDetail detail, ai::DebugSink debug) {
    if (surroundings.content().assets.brains[mind.brain].senses.panorama)
        take_panorama(surroundings.world(), surroundings.content(), ship,
                      mind.perception.panorama.value);
    const ThinkContext situation =
        situation_of(surroundings.world(), surroundings.content(), ship, mind, briefing, debug);
    // If the plan is shown, omit the label of a state that only runs the decision maker.
    const bool is_plain = debug.wants(Layer::Plans) &&
                          situation.brain.behaviour(mind.decision.run.leaf()).deliberates;
    if (detail >= OverlayDetail::State && debug.wants(Layer::States) && !is_plain)
        show_state(situation);
    if (detail == OverlayDetail::All) {
        if (debug.wants(Layer::Senses)) {
            show_senses(situation, surroundings);
            show_lag(situation, surroundings);
        }
        show_signs(situation);
    }
    show_deliberation(situation, detail);
    std::vector<MindEvent> unheard;
    const Intent intent = act(situation, unheard);
    controls_for(situation, intent);  // Called only to draw the steering pipeline's paths.
    show_steering(situation, intent);
    if (intent.travelling)
        show_route(situation.torus, mind.path.navigator, situation.brain.wayfinding,
                   detail == OverlayDetail::All, debug);
    if (!intent.focus || detail != OverlayDetail::All) return;
    debug.circle(Layer::Aim, Tone::Normal, intent.focus->at, intent.focus->radius + 10);
    if (debug.wants(Layer::Wrap)) show_wrap(situation, intent.focus->at);
}

void show_route(const Torus& torus, const ai::Navigator& navigator,
                const ai::PathfindingParams& wayfinding, bool labelled, ai::DebugSink debug) {
    const ai::RoutePlan& plan = navigator.plan;
    if (!debug.wants(Layer::Navigation) || plan.route.legs() == 0) return;
    if (navigator.is_direct()) {
        const ai::Segment way = plan.route.segment(torus, 0);
        debug.dashes(Layer::Navigation, Tone::Normal, way.start, way.span);
        return;
    }
    for (std::size_t leg = plan.route.leg; leg < plan.route.legs(); ++leg) {
        const ai::Segment way = plan.route.segment(torus, leg);
        debug.arrow(Layer::Navigation, Tone::Strong, way.start, way.span);
    }
    static constexpr std::array verdicts{"", ", no way through", ", gave up"};
    if (labelled) {
        debug.label(
            Layer::Navigation, Tone::Normal, plan.route.points.back(), 0,
            fmt::format("{}: {} tiles searched{}", search_names.at(index_of(wayfinding.strategy)),
                        plan.expanded, verdicts.at(index_of(plan.status))));
    }
}

std::string reason_for(const ai::StateChange& change, const ai::Machine& machine) {
    if (change.transition) return machine.transition(*change.transition).why;
    if (change.to == ai::StateId::Global) return "the machine halted";
    return change.from == ai::StateId::Global ? "the machine started" : "it was forced in the lab";
}

std::string account_of(const ai::StateChange& change, const ai::Machine& machine,
                       const ai::Schema& facts, Ticks now) {
    if (!change.transition) return {};
    const std::string reasons = evidence(change, machine, facts);
    const int age = (now - change.at).count / ticks_a_second;
    return fmt::format("\nfrom {}{}: {}{}", machine.name(change.from),
                       age > 1 ? fmt::format(", {} s ago", age) : "", reason_for(change, machine),
                       reasons.empty() ? "" : "\n(" + reasons + ")");
}

}  // namespace toroids
