// The context of a ship's action: the read-only AgentContext, and the few parts of the mind that an
// action may change.
#pragma once

#include "brains/agent_context.hpp"

namespace toroids {

class ActionContext : public AgentContext {
public:
    ActionContext(const AgentContext& context, Mind& owner)
        : AgentContext(context), owner_(&owner) {}

    /// Returns the ship's only instance of State, which keeps its value between runs of the action.
    /// A struct in an action's anonymous namespace is private to that file. Related actions share a
    /// type from a header, such as ai::Wander or PatrolState.
    template <class State>
    State& state() const {
        return owner_->action_states.edit<State>();
    }

    Random& random() const { return owner_->random; }
    PathFollowingState& path() const { return owner_->path; }

private:
    Mind* owner_;
};

}  // namespace toroids
