// What states, steps of plans, branches and options do. To add an action, write a function in one
// of the files under actions/, and give it a row in the table at the end of that file. If it
// must remember something, declare a struct beside it and reach that by ActionContext::state().
#pragma once

#include "brains/actions/action_context.hpp"
#include "brains/intent.hpp"

namespace toroids {

/// What an action would work on, and how long it would take to get there.
struct ActionProposal {
    Target target;
    float seconds = 0;
};

struct ActionDef {
    std::string_view name;
    BoundedVector<std::string_view, 4> settings;
    void (*update)(const ActionContext&, const ActionSettings&, Intent&) = nullptr;
    void (*enter)(const ActionContext&) = nullptr;
    void (*exit)(const ActionContext&) = nullptr;
    /// Its run-time check: nothing, if it cannot be done. Without one it always can.
    std::optional<ActionProposal> (*offer)(const ActionContext&, const ActionSettings&) = nullptr;
};

const ActionDef& action(ActionId id);
void declare_actions(BrainVocabulary& words);

std::optional<ActionProposal> offer_of(const ThinkContext& situation, const ActionCall& task);
void begin(const ThinkContext& situation, const ActionCall& task);
void end(const ThinkContext& situation, const ActionCall& task);
/// One tick of a task. A step that has no target takes the best on offer.
ai::Status perform(const ThinkContext& situation, const ActionCall& task,
                   const ActionInvocation& step, Intent& intent);

namespace actions {

std::span<const ActionDef> roaming();
std::span<const ActionDef> fighting();
std::span<const ActionDef> together();
std::span<const ActionDef> safety();
std::span<const ActionDef> hiding();
std::span<const ActionDef> stalking();
std::span<const ActionDef> engineering();
std::span<const ActionDef> foreseeing();

/// The same offer for a step that will begin at its target, so that the flight is paid for already.
template <auto offer>
std::optional<ActionProposal> already_there(const ActionContext& s,
                                            const ActionSettings& settings) {
    const std::optional<ActionProposal> found = offer(s, settings);
    return found ? std::optional(ActionProposal{found->target}) : std::nullopt;
}

/// Notes what the ship is attending to. One with side thrusters also turns to watch it.
void watch(const ActionContext& situation, const Mover& thing, Intent& intent);

/// Arrives at a place, and says how far there is to go.
void go_to(const ActionContext& situation, const Mover& place, const ActionSettings& settings,
           Intent& intent);
/// The same for a place that is `way` off, which may be the long way round.
void go_by(const ActionContext& situation, Vec2 way, Vec2 velocity, const ActionSettings& settings,
           Intent& intent);
/// Makes for the far side of the step's rock. Returns whether it is there.
bool get_behind_rock(const ActionContext& situation, const ActionSettings& settings,
                     Intent& intent);
/// Shoots at an enemy that it can see, and succeeds once a burst is away.
void fire_burst(const ActionContext& situation, const ActionSettings& settings, Intent& intent);

void wander(const ActionContext& situation, const ActionSettings& settings, Intent& intent);
void circle(const ActionContext& situation, const ActionSettings& settings, Intent& intent);
void shoot(const ActionContext& situation, const ActionSettings& settings, Intent& intent);
/// To the place that its leader has given it, by the way that its leader means.
void obey(const ActionContext& situation, const ActionSettings& settings, Intent& intent);
void keep_station(const ActionContext& situation, const ActionSettings& settings, Intent& intent);

/// The freshest crumb that the ship can smell, unless the `track` action has reached it already.
std::optional<ai::Breadcrumb> next_crumb(const AgentContext& situation);
/// Once the ship has seen where a player was when its `snipe` shot arrived, returns that player and
/// the speed at which they dodged to the shooter's right. Each shot is reported once.
std::optional<std::pair<PlayerSeat, float>> observe_dodge(const AgentContext& situation,
                                                          ActionStateStore& states);

}  // namespace actions
}  // namespace toroids
