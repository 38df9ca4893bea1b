// One agent's progress through a Machine: a plain value, so a copy is a snapshot.
//
// Behaviour comes from a *host*: any object with enter(StateId), update(StateId) and
// exit(StateId). Exits run inner to outer, then enters outer to inner; an ancestor that both
// states share is left alone. A pushed-down state gets none of the three, and its clocks stop.
//
// Some transitions are passed over so that a guard which stays true does not fire for ever:
//  - a Go from a state to one inside it, when the agent is there already;
//  - a Push of a state that is on the stack, and then every later Push, since an earlier interrupt
//    outranks a later one;
//  - a Push onto a full stack, a Pop with nothing underneath, and a Back with nothing before.
// A Go from the global state empties the stack. Any other Go replaces only the top of it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/debug/trace.hpp"
#include "toroids/ai/fsm/machine.hpp"

namespace toroids::ai {

inline constexpr std::size_t max_stack_depth = 4;

struct MachineRun {
    struct StackFrame {
        StateId leaf{};
        StateId previous{};                          ///< Global if there was none
        std::array<Ticks, max_state_depth> entered;  ///< for each state on the leaf's path
        Ticks suspended;
    };

    BoundedVector<StackFrame, max_stack_depth> stack;  ///< empty before the start and after a halt
    Ticks started;
    std::uint32_t events = 0;

    /// The active leaf, or Global when the machine is not running.
    StateId leaf() const { return stack.empty() ? StateId::Global : stack.back().leaf; }
    /// The next decision sees the event, whether or not it uses it; later ones do not.
    void raise(EventId event) { events |= 1U << static_cast<unsigned>(event); }
};

/// One change of state, with the calls that a host is owed for it.
struct TransitionResult {
    StateChange change;
    BoundedVector<StateId, max_state_depth * max_stack_depth + 1> exited;
    BoundedVector<StateId, max_state_depth + 1> entered;
};

/// Starts the machine if it is not running; otherwise takes the first transition that is ready, if
/// any. Linear in the active leaf's table, and does not allocate.
std::optional<TransitionResult> decide(const Machine& machine, MachineRun& run,
                                       const Blackboard& facts, Ticks now, Random& random);

/// The states that a change has brought the agent into, outer to inner. One that an interruption
/// has given way to again is not among them.
BoundedVector<StateId, max_state_depth + 1> newly_entered(const Machine& machine,
                                                          const StateChange& change);

/// Enters a state by no transition, for a debugger or a cut scene. One that some transition pushes
/// is pushed, so that it has something to pop back to. The machine must be running.
TransitionResult force(const Machine& machine, MachineRun& run, StateId state, Ticks now,
                       Random& random);

/// Leaves every state, pushed-down ones too, and the global state last.
TransitionResult halt(const Machine& machine, MachineRun& run, Ticks now);

template <class Host>
concept StateHost = requires(Host& host, StateId state) {
    host.enter(state);
    host.update(state);
    host.exit(state);
};

template <StateHost Host>
void perform(const TransitionResult& passage, Host& host) {
    for (const StateId state : passage.exited) host.exit(state);
    for (const StateId state : passage.entered) host.enter(state);
}

/// Updates the active states, outer to inner, then the global state, which has the last word.
template <StateHost Host>
void update(const Machine& machine, const MachineRun& run, Host& host) {
    if (run.stack.empty()) return;
    for (const StateId state : machine.path(run.leaf())) host.update(state);
    host.update(StateId::Global);
}

}  // namespace toroids::ai
