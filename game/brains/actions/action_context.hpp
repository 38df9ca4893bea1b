// The context of a ship's action: the read-only AgentContext, and the few parts of the mind that an
// action may change.
#pragma once

#include "brains/agent_context.hpp"

namespace toroids {

class ActionContext : public AgentContext {
public:
    ActionContext(const AgentContext& context, Mind& mutable_mind)
        : AgentContext(context), mutable_mind_(&mutable_mind) {}

    /// Returns the ship's only instance of State, which keeps its value between runs of the action.
    /// A struct in an action's anonymous namespace is private to that file. Related actions share a
    /// type from a header, such as ai::Wander or PatrolState.
    template <class State>
    State& state() const {
        return mutable_mind_->action_states.edit<State>();
    }

    Random& random() const { return mutable_mind_->random; }
    PathFollowingState& path() const { return mutable_mind_->path; }

    /// A procedural precondition returns this to say why the action cannot run. The overlays, the
    /// lab and the event log show the reason.
    std::nullopt_t refuse(ActionExclusionReason reason) const {
        if (refusal) *refusal = reason;
        return std::nullopt;
    }
    /// As refuse(), for a search that starts from the enemy and so also fails if none is known.
    std::nullopt_t refuse_tactic(ActionExclusionReason reason) const {
        return refuse(enemy() ? reason : ActionExclusionReason::NoKnownEnemy);
    }

    ActionExclusionReason* refusal = nullptr;  ///< Receives the reason, unless it is null.

private:
    Mind* mutable_mind_;
};

}  // namespace toroids
