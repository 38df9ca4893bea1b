// Binds the action names of a tree, a task network or a GOAP domain to a program's functions. The
// names are matched once, when a runner is built, so a tick looks nothing up.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "toroids/ai/core/status.hpp"

namespace toroids::ai {

/// The functions that carry out one named action for an agent of the program's own type. Each
/// `start` is followed by exactly one `stop`, whether the action ends or is interrupted.
template <class Agent>
struct ActionBinding {
    std::string name;
    // These are written `{}` because `= {}` crashes GCC 12.
    std::function<Status(Agent&)> tick{};  ///< Required. Called on each tick of the action.
    std::function<void(Agent&)> start{};   ///< Optional. Called before the first tick.
    std::function<void(Agent&)> stop{};    ///< Optional. Called after the last tick.
};

/// For each part of a definition, returns the index in `bound` of its action. `wanted` has no value
/// for a part that is not an action. Letter case is ignored. Throws std::invalid_argument if a
/// bound name is not wanted or is repeated, or if a wanted name is not bound.
std::vector<std::size_t> match_action_names(std::span<const std::optional<std::string>> wanted,
                                            std::span<const std::string> bound);

/// A definition's bindings, for look-up by the key of a node, a task or an action.
template <class Binding>
class BoundActions {
public:
    /// `is_action(part)` says which of `parts` need a binding. Throws as match_action_names() does.
    /// A binding with no `tick` counts as missing.
    template <class Part, class IsAction>
    BoundActions(std::span<const Part> parts, IsAction is_action, std::vector<Binding> bindings)
        : bindings_(std::move(bindings)) {
        std::erase_if(bindings_, [](const Binding& binding) { return !binding.tick; });
        std::vector<std::optional<std::string>> wanted;
        wanted.reserve(parts.size());
        for (const Part& part : parts)
            wanted.push_back(is_action(part) ? std::optional(part.name) : std::nullopt);
        std::vector<std::string> bound;
        bound.reserve(bindings_.size());
        for (const Binding& binding : bindings_) bound.push_back(binding.name);
        indices_ = match_action_names(wanted, bound);
    }

    /// `key` must be that of an action.
    template <class Key>
    const Binding& operator[](Key key) const {
        return bindings_[indices_[static_cast<std::size_t>(key)]];
    }
    /// Calls the action's `start`, if it has one.
    template <class Key, class Agent>
    void start(Key key, Agent& agent) const {
        if (const auto& function = (*this)[key].start) function(agent);
    }
    /// Calls the action's `stop`, if it has one.
    template <class Key, class Agent>
    void stop(Key key, Agent& agent) const {
        if (const auto& function = (*this)[key].stop) function(agent);
    }

private:
    std::vector<Binding> bindings_;
    std::vector<std::size_t> indices_;
};

}  // namespace toroids::ai
