// The definition of a finite state machine (FSM) that is hierarchical, push-down (it has a stack of
// states) and Markov (a transition may choose its target at random, by weight).
//
// States form a tree under the *global* state, which is always active. An agent is in one leaf, and
// so in all of that leaf's ancestors too. Any state may have transitions. A parent's are tried
// before its child's, so a transition of the global state can interrupt any state.
//
// A Machine is immutable and shared by every agent that uses it. It holds no behaviour and no
// agent's progress: see run.hpp for those.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {

/// States count up from 1, and transitions from 0, in the order they were added.
enum class StateId : std::uint16_t { Global };  // NOLINT(performance-enum-size): it is an index
enum class TransitionId : std::uint16_t {};
/// The caller numbers its own events, from 0 to max_events - 1.
enum class EventId : std::uint8_t {};

inline constexpr std::size_t max_states = 65535;
inline constexpr std::size_t max_transitions = 65535;
inline constexpr std::size_t max_state_depth = 64;
inline constexpr std::size_t max_events = 64;
/// A machine's stack limit, unless MachineBuilder::limit_stack() sets another.
inline constexpr std::size_t default_stack_limit = 16;

struct WeightedState {
    StateId state{};
    float weight = 1;
};

enum class Move : std::uint8_t {
    Go,    ///< Exit the current state and enter the target.
    Push,  ///< Suspend the current state, and enter the target on top of it.
    Pop,   ///< Exit the current state, and resume the one underneath.
    Back,  ///< Exit the current state, and return to the previous one.
};

/// A transition fires when its event is raised, its delay has passed and its guard holds.
struct Transition {
    StateId from = StateId::Global;
    Move move = Move::Go;
    /// The targets of a Go or a Push. With several, one is chosen at random by weight.
    std::vector<WeightedState> to;
    std::optional<EventId> on;
    Ticks after;  ///< The minimum time spent in `from`.
    Condition when;
    std::string why;  ///< A description, shown in traces.
};

class Machine {
public:
    /// The global state is not counted.
    std::size_t state_count() const { return nodes_.size() - 1; }
    const std::string& name(StateId state) const { return node(state).name; }
    /// The state and its ancestors, outermost first, without the global state.
    std::span<const StateId> path(StateId state) const { return node(state).path; }
    /// Returns the path as text, such as "Attack/Charge".
    std::string path_name(StateId state) const;
    /// Letter case is ignored.
    std::optional<StateId> find(std::string_view name) const;
    /// Whether `inner` is `outer` or lies inside it.
    bool is_within(StateId inner, StateId outer) const;

    /// The initial substates: entering `state` chooses one of these. A leaf has none.
    std::span<const WeightedState> starts(StateId state) const { return node(state).starts; }
    /// The compiled table: every transition that applies in `state`, in the order to try them.
    std::span<const TransitionId> table(StateId state) const { return node(state).table; }
    const Transition& transition(TransitionId id) const {
        return transitions_[static_cast<std::size_t>(id)];
    }
    std::size_t transition_count() const { return transitions_.size(); }
    /// The most states that a run's stack holds, counting the active one.
    std::size_t stack_limit() const { return stack_limit_; }

private:
    friend class MachineBuilder;
    Machine() = default;

    struct StateNode {
        std::string name;
        std::vector<StateId> path;
        std::vector<WeightedState> starts;
        std::vector<TransitionId> table;
    };
    const StateNode& node(StateId state) const { return nodes_[static_cast<std::size_t>(state)]; }

    std::vector<StateNode> nodes_{{"Global", {}, {}, {}}};
    std::vector<Transition> transitions_;
    std::size_t stack_limit_ = default_stack_limit;
};

/// Returns the states that no chain of transitions reaches from the start. Guards are ignored.
std::vector<StateId> unreachable_states(const Machine& machine);

/// Given invalid input, each method throws std::invalid_argument and changes nothing.
class MachineBuilder {
public:
    /// A parent starts in its first child unless start() says otherwise.
    StateId state(std::string_view name, StateId parent = StateId::Global);
    void start(StateId parent, std::vector<WeightedState> children);
    /// Transitions from one state are tried in the order they were added.
    TransitionId transition(Transition transition);
    /// A run skips a Push while its stack holds `limit` states. Some limit is needed because a
    /// machine may push in a loop, and only its guards decide whether it does.
    void limit_stack(std::size_t limit);

    Machine build() const;

private:
    void require_known(StateId state) const;
    void require_valid_targets(std::span<const WeightedState> choices) const;

    Machine machine_;
};

}  // namespace toroids::ai
