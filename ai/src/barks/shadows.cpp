#include "toroids/ai/barks/shadows.hpp"

#include <cmath>
#include <limits>

namespace toroids::ai {
namespace {

bool clause_accepts(const Clause& clause, std::optional<Value> value) {
    return (value && relates(*value, clause.relation, std::get<Value>(clause.value))) !=
           clause.negated;
}

// Whether `b` holds whenever `a` does. A clause's result changes only at its constant, so it is
// enough to try the fact absent, at each constant, and just either side of each constant.
bool implies(const Clause& a, const Clause& b) {
    if (a.attribute != b.attribute) return false;
    const auto holds_for = [&](std::optional<Value> value) {
        return !clause_accepts(a, value) || clause_accepts(b, value);
    };
    constexpr float infinity = std::numeric_limits<float>::infinity();
    for (const Value constant : {std::get<Value>(a.value), std::get<Value>(b.value)}) {
        if (!holds_for(constant)) return false;
        if (constant.kind == Value::Kind::Word && !holds_for(Value{constant.kind, ~0U}))
            return false;
        if (constant.kind != Value::Kind::Number) continue;
        for (const float side : {-infinity, infinity}) {
            if (!holds_for(Value::number(std::nextafter(constant.as_number(), side)))) return false;
        }
    }
    return holds_for(std::nullopt);
}

bool implies(const Rule& a, const Rule& b) {
    return std::ranges::all_of(b.when, [&](const Clause& wanted) {
        return std::ranges::any_of(a.when,
                                   [&](const Clause& given) { return implies(given, wanted); });
    });
}

// Whether, for each line and joke of `b`, `a` has a line that needs no additional placeholder.
bool has_line_whenever(const BarkBook& book, const Bark& a, const Bark& b) {
    const auto is_covered = [&](LineKey theirs) {
        return std::ranges::any_of(a.lines, [&](LineKey ours) {
            return std::ranges::all_of(book.line(ours).placeholders(), [&](Attribute fact) {
                return fact == bark_fact::me ||
                       std::ranges::count(book.line(theirs).placeholders(), fact) > 0;
            });
        });
    };
    return std::ranges::all_of(b.lines, is_covered) && std::ranges::all_of(b.jokes, is_covered);
}

bool shadows(const BarkBook& book, RuleKey by, RuleKey hidden) {
    const Bark& a = book.bark(by);
    const Bark& b = book.bark(hidden);
    if (!implies(b.rule, a.rule)) return false;
    if (a.cooldown > Ticks{} || (a.answerer && a.answerer != b.answerer)) return false;
    const auto rank = [&](RuleKey key) {
        return std::pair(book.bark(key).rule.priority,
                         conflict_rank(book.policy(), book.conflict_candidate(key)));
    };
    const bool is_copy = by < hidden && rank(by) == rank(hidden) && implies(a.rule, b.rule) &&
                         !b.answerer && b.cooldown == Ticks{} && a.rule.adds == b.rule.adds;
    return (rank(by) > rank(hidden) || is_copy) && has_line_whenever(book, a, b);
}

}  // namespace

std::vector<Shadow> find_shadows(const BarkBook& book) {
    std::map<Operand, std::vector<RuleKey>> by_concept;
    for (std::size_t i = 0; i < book.barks().size(); ++i) {
        const std::vector<Clause>& when = book.barks()[i].rule.when;
        const auto topic =
            std::ranges::find(when, std::optional(bark_fact::topic), &Clause::attribute);
        by_concept[topic != when.end() ? topic->value : Operand{}].push_back(
            static_cast<RuleKey>(i));
    }
    std::vector<Shadow> found;
    for (const auto& [topic, keys] : by_concept) {
        for (const RuleKey hidden : keys) {
            const auto by =
                std::ranges::find_if(keys, [&](RuleKey key) { return shadows(book, key, hidden); });
            if (by != keys.end()) found.push_back({hidden, *by});
        }
    }
    std::ranges::sort(found, {}, &Shadow::hidden);
    return found;
}

}  // namespace toroids::ai
