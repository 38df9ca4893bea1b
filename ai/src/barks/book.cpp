#include "toroids/ai/barks/book.hpp"

#include <map>

namespace toroids::ai {
namespace {

// Testing this many barks costs no more than splitting them further would.
constexpr std::size_t leaf_size = 3;

bool is_equality(const Clause& clause) {
    return !clause.negated && clause.relation == Relation::Equal;
}

std::optional<Value> value_wanted(const Bark& bark, Attribute attribute) {
    for (const Clause& clause : bark.rule.when) {
        if (clause.attribute == attribute && is_equality(clause))
            return std::get<Value>(clause.value);
    }
    return std::nullopt;
}

}  // namespace

BarkBook::BarkBook(std::vector<Bark> barks, std::vector<Line> lines, ConflictResolution policy)
    : barks_(std::move(barks)), lines_(std::move(lines)), policy_(policy) {
    std::vector<RuleKey> all(barks_.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<RuleKey>(i);
    grow(all, {});
}

ConflictCandidate BarkBook::contender(RuleKey key) const {
    const Rule& rule = bark(key).rule;
    return {static_cast<std::size_t>(key), rule.when.size(), rule.priority};
}

BarkBook::LeafBark BarkBook::candidate(RuleKey key, const IndexPath& path) {
    const std::size_t first = unproved_.size();
    for (const Clause& clause : bark(key).rule.when) {
        const IndexPath::value_type step{*clause.attribute, std::get<Value>(clause.value)};
        if (!is_equality(clause) || std::ranges::count(path, step) == 0)
            unproved_.push_back(clause);
    }
    return {key, static_cast<std::uint16_t>(unproved_.size() - first),
            static_cast<std::uint32_t>(first)};
}

// Builds a subtree and returns its index. Splits on the attribute with the most equality tests.
std::size_t BarkBook::grow(const std::vector<RuleKey>& barks, IndexPath path) {
    std::map<Attribute, std::size_t> wants;
    for (const RuleKey key : barks) {
        for (const Clause& clause : bark(key).rule.when) {
            if (is_equality(clause) &&
                std::ranges::count(path, *clause.attribute, &IndexPath::value_type::first) == 0)
                ++wants[*clause.attribute];
        }
    }
    IndexNode node;
    if (barks.size() <= leaf_size || wants.empty()) {
        for (const RuleKey key : barks) node.barks.push_back(candidate(key, path));
    } else {
        node.attribute = std::ranges::max_element(wants, {}, [](const auto& want) {
                             return want.second;
                         })->first;

        std::map<Value, std::vector<RuleKey>> sorted;
        std::vector<RuleKey> indifferent;
        for (const RuleKey key : barks) {
            const auto value = value_wanted(bark(key), node.attribute);
            (value ? sorted[*value] : indifferent).push_back(key);
        }
        path.emplace_back(node.attribute, std::nullopt);
        node.indifferent = grow(indifferent, path);
        for (const auto& [value, some] : sorted) {
            path.back().second = value;
            node.by_value.emplace_back(value, grow(some, path));
        }
    }
    nodes_.push_back(std::move(node));
    return nodes_.size() - 1;
}

void BarkBook::match(const Query& query, std::vector<RuleKey>& found) const {
    found.clear();
    search(nodes_.back(), query, found);
    std::ranges::sort(found);
}

void BarkBook::search(const IndexNode& node, const Query& query,
                      std::vector<RuleKey>& found) const {
    for (const auto [key, count, first] : node.barks) {
        if (query.satisfies(std::span(unproved_).subspan(first, count))) found.push_back(key);
    }
    if (node.by_value.empty()) return;
    if (const auto value = query.value(node.attribute)) {
        const auto branch = std::ranges::lower_bound(node.by_value, *value, {},
                                                     [](const auto& each) { return each.first; });
        if (branch != node.by_value.end() && branch->first == *value)
            search(nodes_[branch->second], query, found);
    }
    search(nodes_[node.indifferent], query, found);
}

}  // namespace toroids::ai
