#include "toroids/ai/barks/book.hpp"

#include <map>

#include "../rules/rule_checks.hpp"

namespace toroids::ai {
namespace {

// Testing this many barks costs no more than splitting them further would.
constexpr std::size_t max_leaf_barks = 3;
// Barks that each test a different attribute would otherwise make one level for each bark.
constexpr std::size_t max_index_depth = 64;

bool is_equality(const Clause& clause) {
    return !clause.negated && clause.relation == ComparisonOperator::Equal;
}

std::optional<Value> required_value(const Bark& bark, Attribute attribute) {
    for (const Clause& clause : bark.rule.when) {
        if (clause.attribute == attribute && is_equality(clause))
            return std::get<Value>(clause.value);
    }
    return std::nullopt;
}

void check_bark(const Bark& bark, std::size_t line_count, const DefinitionCheck& check) {
    for (const auto* clauses : {&bark.rule.when, &bark.rule.removes, &bark.rule.adds}) {
        for (const Clause& clause : *clauses) {
            check.require(
                clause.attribute && clause.subject == Operand{} &&
                    std::holds_alternative<Value>(clause.value),
                "each clause must have a fact and a constant, and no subject or variable");
        }
    }
    check_rule(bark.rule, check);
    check.require(!bark.lines.empty() || !bark.jokes.empty(), "it has no lines");
    for (const auto* keys : {&bark.lines, &bark.jokes}) {
        for (const LineKey key : *keys)
            check.require(static_cast<std::size_t>(key) < line_count, "a line is not in the book");
    }
    check.not_negative(bark.cooldown, "cooldown");
    check.not_negative(bark.remembered_for, "remembered_for");
    check.fraction(bark.joke_chance, "joke_chance");
}

}  // namespace

BarkBook::BarkBook(std::vector<Bark> barks, std::vector<Line> lines, ConflictResolution policy)
    : barks_(std::move(barks)), lines_(std::move(lines)), policy_(policy) {
    DefinitionCheck("bark book").at_most(barks_.size(), max_rule_count, "barks");
    for (std::size_t i = 0; i < barks_.size(); ++i)
        check_bark(barks_[i], lines_.size(), {"bark", barks_[i].rule.name, i});
    std::vector<RuleKey> all(barks_.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<RuleKey>(i);
    build_index(all, {});
}

ConflictCandidate BarkBook::conflict_candidate(RuleKey key) const {
    const Rule& rule = bark(key).rule;
    return {static_cast<std::size_t>(key), rule.when.size(), rule.priority};
}

BarkBook::BarkIndexEntry BarkBook::make_leaf_bark(RuleKey key, const BarkIndexPath& path) {
    const std::size_t first = residual_clauses_.size();
    for (const Clause& clause : bark(key).rule.when) {
        const BarkIndexPath::value_type step{*clause.attribute, std::get<Value>(clause.value)};
        if (!is_equality(clause) || std::ranges::count(path, step) == 0)
            residual_clauses_.push_back(clause);
    }
    return {key, static_cast<std::uint16_t>(residual_clauses_.size() - first),
            static_cast<std::uint32_t>(first)};
}

// Builds a subtree and returns its index. Splits on the attribute with the most equality tests.
std::size_t BarkBook::build_index(const std::vector<RuleKey>& barks, BarkIndexPath path) {
    std::map<Attribute, std::size_t> test_counts;
    for (const RuleKey key : barks) {
        for (const Clause& clause : bark(key).rule.when) {
            if (is_equality(clause) &&
                std::ranges::count(path, *clause.attribute, &BarkIndexPath::value_type::first) == 0)
                ++test_counts[*clause.attribute];
        }
    }
    BarkIndexNode node;
    if (barks.size() <= max_leaf_barks || test_counts.empty() || path.size() == max_index_depth) {
        for (const RuleKey key : barks) node.barks.push_back(make_leaf_bark(key, path));
    } else {
        node.attribute = std::ranges::max_element(test_counts, {}, [](const auto& entry) {
                             return entry.second;
                         })->first;

        std::map<Value, std::vector<RuleKey>> barks_by_value;
        std::vector<RuleKey> wildcard_barks;
        for (const RuleKey key : barks) {
            const auto value = required_value(bark(key), node.attribute);
            (value ? barks_by_value[*value] : wildcard_barks).push_back(key);
        }
        path.emplace_back(node.attribute, std::nullopt);
        node.wildcard_child = build_index(wildcard_barks, path);
        for (const auto& [value, child_barks] : barks_by_value) {
            path.back().second = value;
            node.by_value.emplace_back(value, build_index(child_barks, path));
        }
    }
    nodes_.push_back(std::move(node));
    return nodes_.size() - 1;
}

void BarkBook::match(const Query& query, std::vector<RuleKey>& found) const {
    found.clear();
    collect_matches(nodes_.back(), query, found);
    std::ranges::sort(found);
}

void BarkBook::collect_matches(const BarkIndexNode& node, const Query& query,
                               std::vector<RuleKey>& found) const {
    for (const auto [key, count, first] : node.barks) {
        if (query.satisfies(std::span(residual_clauses_).subspan(first, count)))
            found.push_back(key);
    }
    if (node.by_value.empty()) return;
    if (const auto value = query.value(node.attribute)) {
        const auto child = std::ranges::lower_bound(node.by_value, *value, {},
                                                    [](const auto& each) { return each.first; });
        if (child != node.by_value.end() && child->first == *value)
            collect_matches(nodes_[child->second], query, found);
    }
    collect_matches(nodes_[node.wildcard_child], query, found);
}

}  // namespace toroids::ai
