#include "toroids/ai/rules/engine.hpp"

namespace toroids::ai {
namespace {

std::optional<RuleFiring> next_firing(const RuleSet& set, const RuleRun& run,
                                      ConflictResolution policy, Random& random) {
    SmallVector<const RuleMatch*, 32> ready;
    SmallVector<ConflictCandidate, 32> candidates;
    for (const auto& [match, activation] : run.memory.matches()) {
        if (activation.fired || run.stopped.contains(match.rule)) continue;
        const Rule& rule = set.rule(match.rule);
        const auto order = static_cast<std::size_t>(match.rule);
        ready.push_back(&match);
        candidates.push_back({order, rule.when.size(), rule.priority, run.last_fired[order]});
    }
    if (ready.empty()) return std::nullopt;

    const RuleMatch* chosen = ready[choose(policy, candidates, random)];
    RuleFiring firing{*chosen};
    for (const RuleMatch* rival : ready) {
        if (rival != chosen && !firing.rivals.full()) firing.rivals.push_back(*rival);
    }
    return firing;
}

// Returns whether any fact changed.
bool fire(const Rule& rule, const RuleMatch& match, RuleRun& run) {
    const auto fact = [&](const Clause& clause) {
        return Triple{match.bindings.of(clause.subject), *clause.attribute,
                      match.bindings.of(clause.value)};
    };
    run.memory.mark_fired(match);
    run.last_fired[static_cast<std::size_t>(match.rule)] = ++run.firings;
    bool changed = false;
    for (const Clause& clause : rule.removes) changed |= run.memory.remove(fact(clause));
    for (const Clause& clause : rule.adds) changed |= run.memory.add(fact(clause));
    return changed;
}

}  // namespace

RecogniseActCycle run_rules(const RuleSet& set, RuleRun& run, ConflictResolution policy,
                            Random& random) {
    RecogniseActCycle cycle;
    // For each entry of `cycle.firings`, how often it changed a fact. A rule that changes nothing
    // can be retriggered by a runaway rule, but cannot be the cause.
    SmallVector<int, 8> changes;
    for (std::size_t count = 0; count < max_firings; ++count) {
        const auto firing = next_firing(set, run, policy, random);
        if (!firing) return cycle;
        const auto entry = static_cast<std::size_t>(
            std::ranges::find(cycle.firings, firing->match, &RuleFiring::match) -
            cycle.firings.begin());
        if (entry == changes.size()) {
            cycle.firings.push_back(*firing);
            changes.push_back(0);
        }
        if (fire(set.rule(firing->match.rule), firing->match, run)) ++changes[entry];
    }
    const int max_changes = std::ranges::max(changes);
    for (std::size_t i = 0; max_changes > 1 && i < changes.size(); ++i) {
        const RuleKey rule = cycle.firings[i].match.rule;
        if (changes[i] == max_changes) cycle.runaway = std::min(rule, cycle.runaway.value_or(rule));
    }
    if (cycle.runaway) run.stopped.insert(*cycle.runaway);
    return cycle;
}

}  // namespace toroids::ai
