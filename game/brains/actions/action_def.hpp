// Ship actions: the primitive behaviours that FSM states, GOAP plan steps, behaviour tree leaves
// and utility options run. On each update, an action reads the ActionContext and adds to an Intent.
//
// To add an action, write a function in one of the *_actions.cpp files, and add a row to the table
// at the end of that file. If the action needs state, declare a struct beside it and access that
// through ActionContext::state().
#pragma once

#include "brains/actions/action_context.hpp"
#include "brains/intent.hpp"

namespace toroids {

/// The target that an action would choose, and the estimated time to reach it, in seconds.
struct ActionTargetProposal {
    Target target;
    float seconds = 0;
};

/// One row of an action table. Only `update` is required among the functions.
struct ShipActionCallbacks {
    std::string_view name;                        ///< The action's name in TOML.
    BoundedVector<std::string_view, 4> settings;  ///< The TOML settings that the action accepts.
    void (*update)(const ActionContext&, const ActionSettings&, Intent&) = nullptr;
    void (*enter)(const ActionContext&) = nullptr;
    void (*exit)(const ActionContext&) = nullptr;
    /// The procedural precondition. Returns ActionContext::refuse() if the action cannot run now.
    /// If this is null, the action can always run.
    std::optional<ActionTargetProposal> (*propose)(const ActionContext&,
                                                   const ActionSettings&) = nullptr;
};

const ShipActionCallbacks& ship_action(ActionId id);
/// Adds every action's name and settings to the vocabulary that brain files are checked against.
void declare_actions(BrainVocabulary& vocabulary);

/// Evaluates the action's procedural precondition. Returns nullopt if the action cannot run now,
/// and then writes any reason that the action gave to `refusal`.
std::optional<ActionTargetProposal> propose_action(const ThinkContext& agent,
                                                   const ConfiguredAction& call,
                                                   ActionExclusionReason* refusal = nullptr);
void enter_action(const ThinkContext& agent, const ConfiguredAction& call);
void exit_action(const ThinkContext& agent, const ConfiguredAction& call);
/// Runs one update of an action. An invocation with no target uses the target that the action
/// proposes, and fails if there is no proposal.
ai::Status update_action(const ThinkContext& context, const ConfiguredAction& call,
                         const ActionInvocation& invocation, Intent& intent);

namespace actions {

// Each of these returns the action table of the .cpp file of the same name.
std::span<const ShipActionCallbacks> movement_actions();
std::span<const ShipActionCallbacks> combat_actions();
std::span<const ShipActionCallbacks> group_actions();
std::span<const ShipActionCallbacks> evasion_actions();
std::span<const ShipActionCallbacks> cover_actions();
std::span<const ShipActionCallbacks> attack_actions();
std::span<const ShipActionCallbacks> assignment_actions();
std::span<const ShipActionCallbacks> gadget_actions();
std::span<const ShipActionCallbacks> lookahead_actions();

/// Wraps `propose` and drops its time estimate. It is for a plan step that starts at its target,
/// because an earlier step has already paid for the flight.
template <auto propose>
std::optional<ActionTargetProposal> without_travel_time(const ActionContext& agent,
                                                        const ActionSettings& settings) {
    const std::optional<ActionTargetProposal> proposal = propose(agent, settings);
    return proposal ? std::optional(ActionTargetProposal{proposal->target}) : std::nullopt;
}

/// Records `target` as the ship's focus. A ship that can strafe also turns to face it, unless an
/// earlier action has set the facing.
void focus_on(const ActionContext& agent, const Mover& target, Intent& intent);

/// Turns the afterburner on, and returns `settings` with the speed that it gives.
ActionSettings sprinting(const AgentContext& agent, ActionSettings settings, Intent& intent);

/// Arrives at `destination`, with pathfinding, and sets `intent.to_go` to the seconds remaining. A
/// sprinting ship jinks on the way.
void go_to(const ActionContext& agent, const Mover& destination, const ActionSettings& settings,
           Intent& intent);
/// Arrives at the point that is `offset` from the ship and moves at `velocity`. Unlike go_to(),
/// this can take the long way round the torus.
void go_to_offset(const ActionContext& agent, Vec2 offset, Vec2 velocity,
                  const ActionSettings& settings, Intent& intent);
/// Flies to the side of the target rock that is hidden from the enemy. Returns true once there.
bool get_behind_rock(const ActionContext& agent, const ActionSettings& settings, Intent& intent);
/// Shoots at a visible enemy. Succeeds once a burst has been fired, and fails with no ammunition.
void fire_burst(const ActionContext& agent, const ActionSettings& settings, Intent& intent);

/// Flies long random curves, turning away from walls and opposing currents.
void wander(const ActionContext& agent, const ActionSettings& settings, Intent& intent);
/// Orbits the target at `range`, or farther out while the ship has no attack token.
void circle(const ActionContext& agent, const ActionSettings& settings, Intent& intent);
/// Faces the target, leads it, and fires when the shot could hit.
void shoot(const ActionContext& agent, const ActionSettings& settings, Intent& intent);
/// Shoots at the enemy, allowing for its thrust and drag. The shots of a burst expect different
/// thrusts, so that they cover its escapes. It does not fire at an enemy that cannot be hurt.
void bracket(const ActionContext& agent, const ActionSettings& settings, Intent& intent);
/// Cancels the intent to start an attack. An attack that has begun goes on.
void hold_fire(const ActionContext& agent, Intent& intent);
/// Adds a weave to the steering while the enemy's gun points at the ship.
void jink(const ActionContext& agent, Intent& intent);
/// Flies to the ship's post (its assigned position), by the way round the torus that its squad
/// chose. Succeeds at once if the ship has no post.
void obey(const ActionContext& agent, const ActionSettings& settings, Intent& intent);
/// Formation keeping: flies to the ship's slot in its squad's formation, and stays there.
void keep_station(const ActionContext& agent, const ActionSettings& settings, Intent& intent);

/// Returns the newest breadcrumb that the ship senses, unless the `track` action has reached it.
std::optional<ai::Breadcrumb> next_breadcrumb(const AgentContext& agent);
/// Once the ship has seen where a player was when its `snipe` shot arrived, returns that player and
/// the speed at which they dodged to the shooter's right. Each shot is reported once.
std::optional<std::pair<PlayerSeat, float>> observe_dodge(const AgentContext& agent,
                                                          ActionStateStore& states);

}  // namespace actions
}  // namespace toroids
