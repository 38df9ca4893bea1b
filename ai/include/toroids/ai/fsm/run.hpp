// Runs a hierarchical, push-down finite state machine (machine.hpp). A MachineRun is one agent's
// progress: a plain value, so a copy is a snapshot.
//
// Behaviour comes from a *host*: any object with enter(StateId), update(StateId) and exit(StateId).
// Exits run inner to outer, then enters outer to inner. An ancestor that both states share is
// neither exited nor entered. A suspended state gets none of the three calls, and its timers stop.
//
// These transitions are skipped, so that a guard which stays true does not fire for ever:
//  - a Go from a state to one inside it, when the agent is there already;
//  - a Push of a state that is on the stack, and then every later Push, since an earlier interrupt
//    outranks a later one;
//  - a Push at the machine's stack limit, a Pop with nothing underneath, and a Back with nothing
//    before.
// A Go from the global state empties the stack. Any other Go replaces only the top of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "toroids/ai/core/random.hpp"
#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/debug/trace.hpp"
#include "toroids/ai/fsm/machine.hpp"

namespace toroids::ai {

/// The states that one change exits or enters, in order.
using StateList = SmallVector<StateId, 20>;

/// A run allocates only on first stacking more than 4 frames, or more than 12 states in all.
struct MachineRun {
    struct StackFrame {
        StateId leaf{};
        StateId previous{};             ///< Global if there was no previous state.
        std::uint32_t first_timer = 0;  ///< Where the frame's times begin in `entered`.
        Ticks suspended;
    };

    /// Empty before the start and after a halt.
    SmallVector<StackFrame, 4> stack;
    /// When each state on each frame's path was entered, not counting its time suspended.
    SmallVector<Ticks, 12> entered;
    Ticks started;
    std::uint64_t events = 0;

    /// The active leaf, or Global when the machine is not running.
    StateId leaf() const { return stack.empty() ? StateId::Global : stack.back().leaf; }
    /// Only the next call of decide() sees the event, whether or not a transition uses it.
    void raise(EventId event) {
        const auto bit = static_cast<std::size_t>(event);
        if (bit < max_events) events |= std::uint64_t{1} << bit;
    }
};

/// The time spent in `state`, which must be active, not counting any time suspended.
Ticks time_in_state(const Machine& machine, const MachineRun& run, StateId state, Ticks now);

/// One change of state, with the exit and enter calls that perform() must make on the host.
struct TransitionResult {
    StateChange change;
    StateList exited;
    StateList entered;
};

/// Starts the machine if it is not running. Otherwise takes the first transition that is ready, if
/// any. Linear in the size of the active leaf's table, and does not allocate unless it changes
/// state in a very deep machine.
std::optional<TransitionResult> decide(const Machine& machine, MachineRun& run,
                                       const Blackboard& facts, Ticks now, Random& random);

/// Returns the states that a change entered, outer to inner. States that a Pop resumed are not
/// included.
StateList newly_entered(const Machine& machine, const StateChange& change);

/// Enters a state without a transition, for a debugger or a cut scene. If a transition would push
/// that state, it is pushed, so that it has a state to pop back to. A machine that is not running
/// starts in that state.
TransitionResult force(const Machine& machine, MachineRun& run, StateId state, Ticks now,
                       Random& random);

/// Exits every state, including suspended ones, and the global state last.
TransitionResult halt(const Machine& machine, MachineRun& run, Ticks now);

template <class Host>
concept StateHost = requires(Host& host, StateId state) {
    host.enter(state);
    host.update(state);
    host.exit(state);
};

template <StateHost Host>
void perform(const TransitionResult& result, Host& host) {
    for (const StateId state : result.exited) host.exit(state);
    for (const StateId state : result.entered) host.enter(state);
}

/// Updates the active states, outer to inner. The global state is last, so it can override them.
template <StateHost Host>
void update(const Machine& machine, const MachineRun& run, Host& host) {
    if (run.stack.empty()) return;
    for (const StateId state : machine.path(run.leaf())) host.update(state);
    host.update(StateId::Global);
}

}  // namespace toroids::ai
