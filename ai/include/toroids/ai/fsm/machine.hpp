// The definition of a state machine: hierarchical, Markov and push-down at once.
//
// States form a tree under the *global* state, which is always active. An agent is in one leaf,
// and so in all of that leaf's ancestors too. Any state may have transitions; a parent's are tried
// before its child's, which makes the global state's an interrupt for everything.
//
// A Machine is immutable and shared by every agent that uses it. It holds no behaviour and no
// agent's progress: see run.hpp for those.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {

/// States count up from 1, and transitions from 0, in the order they were added.
enum class StateId : std::uint8_t { Global };
enum class TransitionId : std::uint16_t {};
/// The caller numbers its own events, from 0 to 31.
enum class EventId : std::uint8_t {};

inline constexpr std::size_t max_states = 255;
inline constexpr std::size_t max_transitions = 4096;
inline constexpr std::size_t max_state_depth = 4;

/// A state and its ancestors, outermost first, without the global state.
using StatePath = BoundedVector<StateId, max_state_depth>;

struct WeightedState {
    StateId state{};
    float weight = 1;
};

enum class Move : std::uint8_t {
    Go,    ///< leave for the target
    Push,  ///< suspend the present state, and start the target on top of it
    Pop,   ///< leave, and resume the state underneath
    Back,  ///< leave for the state that came before this one
};

/// Fires when its event, its delay and its guard all allow.
struct Transition {
    StateId from = StateId::Global;
    Move move = Move::Go;
    std::vector<WeightedState> to;  ///< for Go and Push; several make a weighted random choice
    std::optional<EventId> on;
    Ticks after;  ///< the least time spent in `from`
    Condition when;
    std::string why;  ///< for people: shown in traces
};

class Machine {
public:
    /// The global state is not counted.
    std::size_t state_count() const { return nodes_.size() - 1; }
    const std::string& name(StateId state) const { return node(state).name; }
    const StatePath& path(StateId state) const { return node(state).path; }
    /// "Attack/Charge".
    std::string path_name(StateId state) const;
    /// Letter case is ignored.
    std::optional<StateId> find(std::string_view name) const;
    /// Whether `inner` is `outer` or lies inside it.
    bool is_within(StateId inner, StateId outer) const;

    /// The children that entering `state` chooses from. A leaf has none.
    std::span<const WeightedState> starts(StateId state) const { return node(state).starts; }
    /// The compiled table: every transition that applies in `state`, in the order to try them.
    std::span<const TransitionId> table(StateId state) const { return node(state).table; }
    const Transition& transition(TransitionId id) const {
        return transitions_[static_cast<std::size_t>(id)];
    }

private:
    friend class MachineBuilder;
    Machine() = default;

    struct StateNode {
        std::string name;
        StatePath path;
        std::vector<WeightedState> starts;
        std::vector<TransitionId> table;
    };
    const StateNode& node(StateId state) const { return nodes_[static_cast<std::size_t>(state)]; }

    std::vector<StateNode> nodes_{{"Global", {}, {}, {}}};
    std::vector<Transition> transitions_;
};

/// The states that no chain of transitions leads to from the start, whatever their guards say.
std::vector<StateId> unreachable_states(const Machine& machine);

/// Each method throws std::invalid_argument, and changes nothing, when given something unsound.
class MachineBuilder {
public:
    /// A parent starts in its first child unless start() says otherwise.
    StateId state(std::string_view name, StateId parent = StateId::Global);
    void start(StateId parent, std::vector<WeightedState> children);
    /// Transitions from one state are tried in the order they were added.
    TransitionId transition(Transition transition);

    Machine build() const;

private:
    void require_known(StateId state) const;
    void require_choice(std::span<const WeightedState> choices) const;

    Machine machine_;
};

}  // namespace toroids::ai
