#include "toroids/ai/fsm/run.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace toroids::ai {
namespace {

// Applies one change of state to a run, and records the states exited and entered.
class TransitionExecutor {
public:
    TransitionExecutor(const Machine& machine, MachineRun& run, Ticks now)
        : machine_(machine), run_(run), now_(now) {
        result_.change = {.at = now, .from = run.leaf()};
    }

    void start(StateId target, Random& random) {
        run_.started = now_;
        result_.entered.push_back(StateId::Global);
        push(target, random);
    }

    void take(const Transition& transition, Random& random) {
        switch (transition.move) {
            case Move::Go:
                if (transition.from == StateId::Global) unwind();
                go(choose(transition.to, random), random);
                break;
            case Move::Push:
                run_.stack.back().suspended = now_;
                push(choose(transition.to, random), random);
                break;
            case Move::Pop: pop(); break;
            case Move::Back: go(run_.stack.back().previous, random); break;
        }
    }

    void unwind() {
        while (run_.stack.size() > 1) pop();
    }

    void halt() {
        if (run_.stack.empty()) return;
        while (!run_.stack.empty()) pop();
        result_.exited.push_back(StateId::Global);
    }

    TransitionResult finish() {
        result_.change.to = run_.leaf();
        return result_;
    }

private:
    static StateId choose(std::span<const WeightedState> choices, Random& random) {
        if (choices.size() == 1) return choices.front().state;
        return choices[random.weighted(choices, [](WeightedState c) { return c.weight; })].state;
    }

    void go(StateId target, Random& random) {
        const auto current_path = machine_.path(run_.leaf());
        const auto target_path = machine_.path(target);
        // The target itself is never shared: going to an active state leaves and re-enters it.
        std::size_t shared = 0;
        while (shared < current_path.size() && shared + 1 < target_path.size() &&
               current_path[shared] == target_path[shared]) {
            ++shared;
        }
        exit_to(shared);
        run_.stack.back().previous = run_.leaf();
        enter_from(shared, target, random);
    }

    void push(StateId target, Random& random) {
        run_.stack.push_back({.first_timer = static_cast<std::uint32_t>(run_.entered.size())});
        enter_from(0, target, random);
    }

    void pop() {
        exit_to(0);
        run_.stack.pop_back();
        if (run_.stack.empty()) return;
        const MachineRun::StackFrame& resumed = run_.stack.back();
        for (Ticks& entered : std::span(run_.entered).subspan(resumed.first_timer))
            entered += now_ - resumed.suspended;
    }

    void exit_to(std::size_t depth) {
        const auto path = machine_.path(run_.leaf());
        for (std::size_t i = path.size(); i-- > depth;) result_.exited.push_back(path[i]);
        run_.entered.truncate(run_.stack.back().first_timer + depth);
    }

    void enter_from(std::size_t depth, StateId target, Random& random) {
        while (!machine_.starts(target).empty()) target = choose(machine_.starts(target), random);
        run_.stack.back().leaf = target;
        const auto path = machine_.path(target);
        for (std::size_t i = depth; i < path.size(); ++i) {
            run_.entered.push_back(now_);
            result_.entered.push_back(path[i]);
        }
    }

    const Machine& machine_;
    MachineRun& run_;
    Ticks now_;
    TransitionResult result_;
};

bool is_on_stack(const Machine& machine, const MachineRun& run, StateId state) {
    return std::ranges::any_of(run.stack, [&](const MachineRun::StackFrame& frame) {
        return machine.is_within(frame.leaf, state);
    });
}

// Whether the agent is already in a state that the transition pushes, or in a substate of `from`
// that it targets.
bool is_already_in_target(const Machine& machine, const MachineRun& run,
                          const Transition& transition) {
    return std::ranges::any_of(transition.to, [&](WeightedState target) {
        const bool inward =
            target.state != transition.from && machine.is_within(target.state, transition.from);
        return (transition.move == Move::Push || inward) && is_on_stack(machine, run, target.state);
    });
}

std::optional<TransitionId> first_ready_transition(const Machine& machine, const MachineRun& run,
                                                   std::uint64_t events, const Blackboard& facts,
                                                   Ticks now) {
    bool may_push = run.stack.size() < machine.stack_limit();
    for (const TransitionId id : machine.table(run.leaf())) {
        const Transition& transition = machine.transition(id);
        const bool in_target = is_already_in_target(machine, run, transition);
        if (transition.move == Move::Push && in_target) may_push = false;

        const bool possible =
            !in_target && (transition.move != Move::Push || may_push) &&
            (transition.move != Move::Pop || run.stack.size() > 1) &&
            (transition.move != Move::Back || run.stack.back().previous != StateId::Global);
        const bool raised =
            !transition.on || (events >> static_cast<unsigned>(*transition.on) & 1U) != 0;
        if (possible && raised &&
            time_in_state(machine, run, transition.from, now) >= transition.after &&
            transition.when.holds(facts)) {
            return id;
        }
    }
    return std::nullopt;
}

}  // namespace

Ticks time_in_state(const Machine& machine, const MachineRun& run, StateId state, Ticks now) {
    const std::size_t depth = machine.path(state).size();
    return now - (depth == 0 ? run.started : run.entered[run.stack.back().first_timer + depth - 1]);
}

std::optional<TransitionResult> decide(const Machine& machine, MachineRun& run,
                                       const Blackboard& facts, Ticks now, Random& random) {
    std::optional<TransitionId> ready;
    if (!run.stack.empty()) {
        ready = first_ready_transition(machine, run, std::exchange(run.events, 0), facts, now);
        if (!ready) return std::nullopt;
    }
    TransitionExecutor executor(machine, run, now);
    if (ready) {
        executor.take(machine.transition(*ready), random);
    } else {
        executor.start(StateId::Global, random);
    }
    TransitionResult result = executor.finish();
    result.change.transition = ready;
    result.change.facts = facts;
    return result;
}

StateList newly_entered(const Machine& machine, const StateChange& change) {
    StateList states;
    if (change.transition && machine.transition(*change.transition).move == Move::Pop)
        return states;
    for (const StateId state : machine.path(change.to)) {
        if (!machine.is_within(change.from, state)) states.push_back(state);
    }
    return states;
}

TransitionResult force(const Machine& machine, MachineRun& run, StateId state, Ticks now,
                       Random& random) {
    const auto pushes_it = [&](TransitionId id) {
        const Transition& transition = machine.transition(id);
        return transition.move == Move::Push &&
               std::ranges::any_of(transition.to, [&](WeightedState target) {
                   return machine.is_within(state, target.state);
               });
    };
    TransitionExecutor executor(machine, run, now);
    if (run.stack.empty()) {
        executor.start(state, random);
        return executor.finish();
    }
    executor.unwind();
    const bool interrupts =
        machine.stack_limit() > 1 && std::ranges::any_of(machine.table(run.leaf()), pushes_it);
    executor.take({.move = interrupts ? Move::Push : Move::Go, .to = {{state}}}, random);
    return executor.finish();
}

TransitionResult halt(const Machine& machine, MachineRun& run, Ticks now) {
    TransitionExecutor executor(machine, run, now);
    executor.halt();
    return executor.finish();
}

}  // namespace toroids::ai
