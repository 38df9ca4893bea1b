#include "brains/actions/action_def.hpp"

#include "brains/actions/tactical_positions.hpp"
#include "brains/actions/travel.hpp"

namespace toroids {
namespace {

const std::vector<ActionDef>& all_actions() {
    static const std::vector<ActionDef> all = [] {
        std::vector<ActionDef> rows;
        for (const auto table : {actions::roaming(), actions::fighting(), actions::together(),
                                 actions::safety(), actions::hiding(), actions::stalking(),
                                 actions::engineering(), actions::foreseeing()})
            std::ranges::copy(table, std::back_inserter(rows));
        return rows;
    }();
    return all;
}

}  // namespace

const ActionDef& action(ActionId id) { return all_actions().at(index_of(id)); }

void declare_actions(BrainVocabulary& words) { declare_each(all_actions(), words); }

std::optional<ActionProposal> offer_of(const ThinkContext& s, const ActionCall& task) {
    const auto offer = action(task.action).offer;
    return offer ? offer({s, s.mutable_mind}, task.settings) : ActionProposal{};
}

void begin(const ThinkContext& s, const ActionCall& task) {
    if (const auto enter = action(task.action).enter) enter({s, s.mutable_mind});
}

void end(const ThinkContext& s, const ActionCall& task) {
    if (const auto exit = action(task.action).exit) exit({s, s.mutable_mind});
}

ai::Status perform(const ThinkContext& situation, const ActionCall& task,
                   const ActionInvocation& step, Intent& intent) {
    const ActionDef& row = action(task.action);
    ActionContext s(situation, situation.mutable_mind);
    s.step = step;
    if (!step.target) {
        const auto offer = row.offer ? row.offer(s, task.settings) : ActionProposal{};
        if (!offer) return ai::Status::Failure;
        s.step.target = offer->target;
    }
    intent.status = ai::Status::Running;
    row.update(s, task.settings, intent);
    return intent.status;
}

void actions::go_to(const ActionContext& s, const Mover& place, const ActionSettings& settings,
                    Intent& intent) {
    const ai::Limits limits = s.limits(settings.speed);
    travel(s, place.at, ai::arrive(s.torus, s.self(), place, limits), limits, intent);
    const ai::Navigator& navigator = s.mind.path.navigator;
    intent.to_go =
        navigator.is_direct()
            ? seconds_to(s, place.at)
            : distance_left(s.torus, navigator.plan.route, s.ship.body.at) / limits.speed;
}

void actions::go_by(const ActionContext& s, Vec2 way, Vec2 velocity, const ActionSettings& settings,
                    Intent& intent) {
    // The leg is short enough that the shortest path to its end goes in the intended direction, and
    // long enough that the ship does not brake for its end.
    const float stage = 0.4f * std::min(s.torus.size().x, s.torus.size().y);
    const Point at = s.ship.body.at;
    const bool is_far = length(way) > stage && s.chart.is_clear(at, limited(way, stage));
    go_to(s, {s.torus.moved(at, is_far ? limited(way, stage) : way), is_far ? Vec2{} : velocity},
          settings, intent);
    if (is_far) intent.to_go = length(way) / s.type.handling.top_speed;
    s.debug.arrow(ai::Layer::Plans, ai::Tone::Normal, at, way);
}

void actions::watch(const ActionContext& s, const Mover& thing, Intent& intent) {
    intent.focus = thing;
    if (intent.face || !s.type.handling.motor.can_strafe()) return;
    // On a detour, the ship faces its direction of travel.
    const bool detouring = intent.travelling && !s.mind.path.navigator.is_direct();
    intent.face =
        detouring ? angle_of(s.ship.body.velocity) : s.torus.bearing(s.ship.body.at, thing.at);
}

}  // namespace toroids
