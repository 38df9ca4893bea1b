#include "toroids/ai/rules/rete.hpp"

namespace toroids::ai {
namespace {

std::optional<Value> constant(const Operand& operand) {
    const auto* value = std::get_if<Value>(&operand);
    return value ? std::optional(*value) : std::nullopt;
}

std::optional<Variable> bound_variable(const Operand& operand, std::size_t bound) {
    const auto* variable = std::get_if<Variable>(&operand);
    if (variable == nullptr || static_cast<std::size_t>(*variable) >= bound) return std::nullopt;
    return *variable;
}

std::size_t bound_after(const Clause& clause, std::size_t bound) {
    for (const Operand& operand : {clause.subject, clause.value}) {
        if (const auto* variable = std::get_if<Variable>(&operand); variable && !clause.negated)
            bound = std::max(bound, static_cast<std::size_t>(*variable) + 1);
    }
    return bound;
}

// Returns the bindings plus the clause's new variables, or nullopt if the fact does not match.
std::optional<Bindings> extended(Bindings bindings, const Clause& clause, Value subject,
                                 Value value) {
    const auto fits = [&](Value found, Relation relation, const Operand& wanted) {
        const auto* variable = std::get_if<Variable>(&wanted);
        if (variable == nullptr || bindings.has(*variable))
            return relates(found, relation, bindings.of(wanted));
        bindings.push_back(found);
        return true;
    };
    if (fits(subject, Relation::Equal, clause.subject) &&
        fits(value, clause.relation, clause.value))
        return bindings;
    return std::nullopt;
}

// Adds `change` to `count`. Returns whether the count has just left zero or returned to it.
bool flips(int& count, int change) {
    count += change;
    return count == (change > 0 ? 1 : 0);
}

}  // namespace

ReteNetwork::ReteNetwork(std::span<const Rule> rules) {
    std::map<AlphaTest, std::size_t> filters;
    // Join nodes by parent and clause, for sharing.
    std::map<std::pair<std::optional<std::size_t>, Clause>, std::size_t> joins;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        std::optional<std::size_t> parent;
        const auto outlet = [&]() -> Successors& {
            return parent ? joins_[*parent].outlet : root_;
        };
        std::size_t bound = 0;
        for (const Clause& clause : rules[i].when) {
            const auto [join, is_new] = joins.try_emplace({parent, clause}, joins_.size());
            if (is_new) {
                add_join(clause, bound, filters);
                outlet().joins.push_back(join->second);
            }
            parent = join->second;
            bound = bound_after(clause, bound);
        }
        outlet().rules.push_back(static_cast<RuleKey>(i));
    }
}

void ReteNetwork::add_join(const Clause& clause, std::size_t bound,
                           std::map<AlphaTest, std::size_t>& filters) {
    JoinNode& join = joins_.emplace_back(JoinNode{clause});
    if (!clause.attribute) return;

    join.key = bound_variable(clause.subject, bound);
    if (!join.key && clause.relation == Relation::Equal) {
        join.key = bound_variable(clause.value, bound);
        join.key_is_value = join.key.has_value();
    }

    const auto value = constant(clause.value);
    const AlphaTest test{*clause.attribute, constant(clause.subject),
                         value ? clause.relation : Relation::Equal, value};
    const auto [filter, is_new] = filters.try_emplace(test, filters_.size());
    if (is_new) {
        const auto attribute = static_cast<std::size_t>(test.attribute);
        filters_by_attribute_.resize(std::max(filters_by_attribute_.size(), attribute + 1));
        filters_by_attribute_[attribute].push_back(filters_.size());
        filters_.push_back({test});
    }
    join.filter = filter->second;
    filters_[filter->second].joins.push_back(joins_.size() - 1);
}

WorkingMemory::WorkingMemory(std::shared_ptr<const ReteNetwork> network, std::size_t capacity)
    : network_(std::move(network)),
      passed_(network_->filters_.size()),
      partials_(network_->joins_.size()),
      capacity_(capacity) {
    pass_on(network_->root_, {}, +1);
}

bool WorkingMemory::add(const Triple& fact) {
    const bool is_new = facts_.insert(fact);
    if (is_new) propagate(fact, +1);
    return is_new;
}

bool WorkingMemory::remove(const Triple& fact) {
    const Triple gone = fact;  // A copy, as `fact` may be the element being erased.
    const bool was_there = facts_.erase(gone);
    if (was_there) propagate(gone, -1);
    return was_there;
}

// Both lists are sorted, so each pass walks them together, as in a merge.
void WorkingMemory::replace(Attribute last, Triples fresh) {
    std::sort(fresh.begin(), fresh.end());
    std::size_t known = 0;
    for (const Triple& fact : fresh) {
        while (known < facts_.size() && facts_[known] < fact) ++known;
        if (known == facts_.size() || facts_[known] != fact) add(fact);
    }
    const Triple* wanted = fresh.begin();
    remove_if([&](const Triple& fact) {
        while (wanted != fresh.end() && *wanted < fact) ++wanted;
        return fact.attribute <= last && (wanted == fresh.end() || *wanted != fact);
    });
}

void WorkingMemory::propagate(const Triple& fact, int change) {
    const auto attribute = static_cast<std::size_t>(fact.attribute);
    if (overflow_ || attribute >= network_->filters_by_attribute_.size()) return;
    for (const std::size_t index : network_->filters_by_attribute_[attribute]) {
        const auto& [test, joins] = network_->filters_[index];
        if (test.subject && fact.subject != *test.subject) continue;
        if (test.value && !relates(fact.value, test.relation, *test.value)) continue;
        AlphaMemory& passed = passed_[index];
        if (change > 0) {
            passed.by_subject.insert({fact.subject, fact.value});
            passed.by_value.insert({fact.value, fact.subject});
        } else {
            passed.by_subject.erase({fact.subject, fact.value});
            passed.by_value.erase({fact.value, fact.subject});
        }
        // Activate descendants before ancestors. Otherwise a join would see the fact twice:
        // directly, and through the tokens that an earlier join has just made from it.
        for (std::size_t i = joins.size(); i-- > 0;) fact_arrives(joins[i], fact, change);
    }
}

void WorkingMemory::fact_arrives(std::size_t index, const Triple& fact, int change) {
    const ReteNetwork::JoinNode& join = network_->joins_[index];
    Value key;
    if (join.key) key = join.key_is_value ? fact.value : fact.subject;
    BetaMemory& partials = partials_[index];
    for (auto each = partials.lower_bound({key, {}});
         each != partials.end() && each->first.first == key; ++each) {
        const Bindings& bindings = each->first.second;
        const auto longer = extended(bindings, join.clause, fact.subject, fact.value);
        if (!longer) continue;
        if (!join.clause.negated) {
            pass_on(join.outlet, *longer, change);
        } else if (flips(each->second.blockers, change)) {
            pass_on(join.outlet, bindings, -change);
        }
    }
}

void WorkingMemory::partial_arrives(std::size_t index, const Bindings& bindings, int change) {
    const ReteNetwork::JoinNode& join = network_->joins_[index];
    const Clause& clause = join.clause;
    if (!join.filter) {
        if (relates(bindings.of(clause.subject), clause.relation, bindings.of(clause.value)) !=
            clause.negated)
            pass_on(join.outlet, bindings, change);
        return;
    }

    const Value key = join.key ? bindings.of(*join.key) : Value{};
    const auto [partial, is_new] = partials_[index].try_emplace({key, bindings});
    if (is_new) ++partial_count_;
    if (!flips(partial->second.support, change)) return;

    int blockers = 0;
    const AlphaMemory& passed = passed_[*join.filter];
    const ValuePairs& facts = join.key_is_value ? passed.by_value : passed.by_subject;
    for (auto each = facts.lower_bound({key, {}});
         each != facts.end() && (!join.key || each->first == key); ++each) {
        auto [subject, value] = *each;
        if (join.key_is_value) std::swap(subject, value);
        const auto longer = extended(bindings, clause, subject, value);
        if (longer && clause.negated) ++blockers;
        if (longer && !clause.negated) pass_on(join.outlet, *longer, change);
    }
    if (clause.negated && blockers == 0) pass_on(join.outlet, bindings, change);
    partial->second.blockers = blockers;
    if (change > 0) return;
    partials_[index].erase(partial);
    --partial_count_;
}

void WorkingMemory::pass_on(const ReteNetwork::Successors& outlet, const Bindings& bindings,
                            int change) {
    if (!overflow_ && partial_count_ + matches_.size() > capacity_) {
        const ReteNetwork::Successors* end = &outlet;
        while (end->rules.empty()) end = &network_->joins_[end->joins.front()].outlet;
        overflow_ = end->rules.front();
        matches_.clear();
    }
    if (overflow_) return;
    for (const std::size_t join : outlet.joins) partial_arrives(join, bindings, change);
    for (const RuleKey rule : outlet.rules) {
        if (overflow_) return;
        const auto match = matches_.try_emplace({rule, bindings}).first;
        match->second.support += change;
        if (match->second.support == 0) matches_.erase(match);
    }
}

}  // namespace toroids::ai
