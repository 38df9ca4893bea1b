#include "toroids/ai/rules/rete.hpp"

#include <stdexcept>

#include "rule_checks.hpp"

namespace toroids::ai {
namespace {

std::optional<Value> constant_of(const Operand& operand) {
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
std::optional<Bindings> extend_bindings(Bindings bindings, const Clause& clause, Value subject,
                                        Value value) {
    const auto fits = [&](Value found, ComparisonOperator relation, const Operand& wanted) {
        const auto* variable = std::get_if<Variable>(&wanted);
        if (variable == nullptr || bindings.has(*variable))
            return relates(found, relation, bindings.of(wanted));
        bindings.push_back(found);
        return true;
    };
    if (fits(subject, ComparisonOperator::Equal, clause.subject) &&
        fits(value, clause.relation, clause.value))
        return bindings;
    return std::nullopt;
}

// Adds `change` to `count`. Returns whether the count has just left zero or returned to it.
bool update_count(int& count, int change) {
    count += change;
    return count == (change > 0 ? 1 : 0);
}

}  // namespace

ReteNetwork::ReteNetwork(std::span<const Rule> rules) {
    DefinitionCheck("rule set").at_most(rules.size(), max_rule_count, "rules");
    std::map<AlphaTest, std::size_t> alpha_by_test;
    // Join nodes by parent and clause, for sharing.
    std::map<std::pair<std::optional<std::size_t>, Clause>, std::size_t> joins;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        check_rule(rules[i], {"rule", rules[i].name, i});
        std::optional<std::size_t> parent;
        const auto successors = [&]() -> ReteSuccessors& {
            return parent ? joins_[*parent].successors : root_;
        };
        std::size_t bound = 0;
        for (const Clause& clause : rules[i].when) {
            const auto [join, is_new] = joins.try_emplace({parent, clause}, joins_.size());
            if (is_new) {
                add_join(clause, bound, alpha_by_test);
                successors().joins.push_back(join->second);
            }
            parent = join->second;
            bound = bound_after(clause, bound);
        }
        successors().rules.push_back(static_cast<RuleKey>(i));
    }
}

void ReteNetwork::add_join(const Clause& clause, std::size_t bound,
                           std::map<AlphaTest, std::size_t>& alpha_by_test) {
    JoinNode& join = joins_.emplace_back(JoinNode{clause});
    if (!clause.attribute) return;

    join.key = bound_variable(clause.subject, bound);
    if (!join.key && clause.relation == ComparisonOperator::Equal) {
        join.key = bound_variable(clause.value, bound);
        join.key_is_value = join.key.has_value();
    }

    const auto value = constant_of(clause.value);
    const AlphaTest test{*clause.attribute, constant_of(clause.subject),
                         value ? clause.relation : ComparisonOperator::Equal, value};
    const auto [alpha, is_new] = alpha_by_test.try_emplace(test, alpha_nodes_.size());
    if (is_new) {
        const auto attribute = static_cast<std::size_t>(test.attribute);
        alpha_nodes_by_attribute_.resize(std::max(alpha_nodes_by_attribute_.size(), attribute + 1));
        alpha_nodes_by_attribute_[attribute].push_back(alpha_nodes_.size());
        alpha_nodes_.push_back({test});
    }
    join.alpha_node = alpha->second;
    alpha_nodes_[alpha->second].joins.push_back(joins_.size() - 1);
}

WorkingMemory::WorkingMemory(std::shared_ptr<const ReteNetwork> network, std::size_t capacity)
    : network_(std::move(network)), capacity_(capacity) {
    if (!network_) throw std::invalid_argument("working memory: it needs a network");
    alpha_memories_.resize(network_->alpha_nodes_.size());
    beta_memories_.resize(network_->joins_.size());
    activate_successors(network_->root_, {}, +1);
}

bool WorkingMemory::add(const Triple& fact) {
    const bool is_new = facts_.insert(fact);
    if (is_new) propagate(fact, +1);
    return is_new;
}

bool WorkingMemory::remove(const Triple& fact) {
    const Triple removed = fact;  // A copy, as `fact` may be the element being erased.
    const bool was_there = facts_.erase(removed);
    if (was_there) propagate(removed, -1);
    return was_there;
}

// Both lists are sorted, so each pass walks them together, as in a merge.
void WorkingMemory::replace(Attribute last, Triples new_facts) {
    std::sort(new_facts.begin(), new_facts.end());
    std::size_t known = 0;
    for (const Triple& fact : new_facts) {
        while (known < facts_.size() && facts_[known] < fact) ++known;
        if (known == facts_.size() || facts_[known] != fact) add(fact);
    }
    const Triple* wanted = new_facts.begin();
    remove_if([&](const Triple& fact) {
        while (wanted != new_facts.end() && *wanted < fact) ++wanted;
        return fact.attribute <= last && (wanted == new_facts.end() || *wanted != fact);
    });
}

void WorkingMemory::propagate(const Triple& fact, int change) {
    const auto attribute = static_cast<std::size_t>(fact.attribute);
    if (overflow_ || attribute >= network_->alpha_nodes_by_attribute_.size()) return;
    for (const std::size_t index : network_->alpha_nodes_by_attribute_[attribute]) {
        const auto& [test, joins] = network_->alpha_nodes_[index];
        if (test.subject && fact.subject != *test.subject) continue;
        if (test.value && !relates(fact.value, test.relation, *test.value)) continue;
        AlphaMemory& alpha_memory = alpha_memories_[index];
        if (change > 0) {
            alpha_memory.by_subject.insert({fact.subject, fact.value});
            alpha_memory.by_value.insert({fact.value, fact.subject});
        } else {
            alpha_memory.by_subject.erase({fact.subject, fact.value});
            alpha_memory.by_value.erase({fact.value, fact.subject});
        }
        // Activate descendants before ancestors. Otherwise a join would see the fact twice:
        // directly, and through the tokens that an earlier join has just made from it.
        for (std::size_t i = joins.size(); i-- > 0;) right_activate(joins[i], fact, change);
    }
}

void WorkingMemory::right_activate(std::size_t index, const Triple& fact, int change) {
    const ReteNetwork::JoinNode& join = network_->joins_[index];
    Value key;
    if (join.key) key = join.key_is_value ? fact.value : fact.subject;
    BetaMemory& beta_memory = beta_memories_[index];
    for (auto each = beta_memory.lower_bound({key, {}});
         each != beta_memory.end() && each->first.first == key; ++each) {
        const Bindings& bindings = each->first.second;
        const auto extended = extend_bindings(bindings, join.clause, fact.subject, fact.value);
        if (!extended) continue;
        if (!join.clause.negated) {
            activate_successors(join.successors, *extended, change);
        } else if (update_count(each->second.blockers, change)) {
            activate_successors(join.successors, bindings, -change);
        }
    }
}

void WorkingMemory::left_activate(std::size_t index, const Bindings& bindings, int change) {
    const ReteNetwork::JoinNode& join = network_->joins_[index];
    const Clause& clause = join.clause;
    if (!join.alpha_node) {
        if (relates(bindings.of(clause.subject), clause.relation, bindings.of(clause.value)) !=
            clause.negated)
            activate_successors(join.successors, bindings, change);
        return;
    }

    const Value key = join.key ? bindings.of(*join.key) : Value{};
    const auto [token, is_new] = beta_memories_[index].try_emplace({key, bindings});
    if (is_new) ++token_count_;
    if (!update_count(token->second.support, change)) return;

    int blockers = 0;
    const AlphaMemory& alpha_memory = alpha_memories_[*join.alpha_node];
    const SubjectValuePairs& facts =
        join.key_is_value ? alpha_memory.by_value : alpha_memory.by_subject;
    for (auto each = facts.lower_bound({key, {}});
         each != facts.end() && (!join.key || each->first == key); ++each) {
        auto [subject, value] = *each;
        if (join.key_is_value) std::swap(subject, value);
        const auto extended = extend_bindings(bindings, clause, subject, value);
        if (extended && clause.negated) ++blockers;
        if (extended && !clause.negated) activate_successors(join.successors, *extended, change);
    }
    if (clause.negated && blockers == 0) activate_successors(join.successors, bindings, change);
    token->second.blockers = blockers;
    if (change > 0) return;
    beta_memories_[index].erase(token);
    --token_count_;
}

void WorkingMemory::activate_successors(const ReteNetwork::ReteSuccessors& successors,
                                        const Bindings& bindings, int change) {
    if (!overflow_ && token_count_ + matches_.size() > capacity_) {
        const ReteNetwork::ReteSuccessors* end = &successors;
        while (end->rules.empty()) end = &network_->joins_[end->joins.front()].successors;
        overflow_ = end->rules.front();
        matches_.clear();
    }
    if (overflow_) return;
    for (const std::size_t join : successors.joins) left_activate(join, bindings, change);
    for (const RuleKey rule : successors.rules) {
        if (overflow_) return;
        const auto match = matches_.try_emplace({rule, bindings}).first;
        match->second.support += change;
        if (match->second.support == 0) matches_.erase(match);
    }
}

}  // namespace toroids::ai
