#include "toroids/ai/rules/engine.hpp"

namespace toroids::ai {
namespace {

std::optional<Firing> next_firing(const RuleSet& set, const RuleRun& run, Policy policy,
                                  Random& random) {
    std::vector<const RuleMatch*> ready;
    std::vector<Contender> contenders;
    for (const auto& [match, standing] : run.memory.matches()) {
        if (standing.fired || run.stopped.contains(match.rule)) continue;
        const Rule& rule = set.rule(match.rule);
        const auto order = static_cast<std::size_t>(match.rule);
        ready.push_back(&match);
        contenders.push_back({order, rule.when.size(), rule.priority, run.last_fired[order]});
    }
    if (ready.empty()) return std::nullopt;

    const RuleMatch* chosen = ready[choose(policy, contenders, random)];
    Firing firing{*chosen};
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

Cycle run_rules(const RuleSet& set, RuleRun& run, Policy policy, Random& random) {
    Cycle cycle;
    std::map<RuleMatch, int> changes;  // a rule that changes nothing may be fed, but feeds nobody
    for (std::size_t count = 0; count < max_firings; ++count) {
        const auto firing = next_firing(set, run, policy, random);
        if (!firing) return cycle;
        const auto [entry, is_first] = changes.try_emplace(firing->match);
        if (is_first) cycle.firings.push_back(*firing);
        if (fire(set.rule(firing->match.rule), firing->match, run)) ++entry->second;
    }
    const auto worst =
        std::ranges::max_element(changes, {}, [](const auto& entry) { return entry.second; });
    if (worst->second > 1) cycle.runaway = *run.stopped.insert(worst->first.rule).first;
    return cycle;
}

}  // namespace toroids::ai
