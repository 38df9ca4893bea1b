// Barks: short spoken lines, picked by rules (rules/rule.hpp).
//
// Whoever has something to say makes a Query: a *concept*, such as "I see the enemy", and facts
// about itself and its situation. Each bark is a rule over those facts, with some lines. The most
// specific rule that matches wins, so a writer adds a special case without touching the general
// one. These rules have no variables, so they need no joins: a tree of their tests for equality
// leads a query to the few that could match.
#pragma once

#include <map>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/rules/choice.hpp"
#include "toroids/ai/rules/rule.hpp"

namespace toroids::ai {

/// The facts that every query has. A game's own follow these.
namespace bark_fact {
inline constexpr Attribute topic{0};   ///< `concept`
inline constexpr Attribute me{1};      ///< the speaker
inline constexpr Attribute heard{2};   ///< in a reply: the name of the bark that is answered...
inline constexpr Attribute caller{3};  ///< ...and who said it
}  // namespace bark_fact

/// With those facts in it.
Lexicon bark_lexicon();

/// One fact of a query.
struct QueryFact {
    Attribute attribute{};
    Value value;
    std::string name;  ///< what a line says for it, if a line may
};

class Query {
public:
    void set(const QueryFact& fact);
    std::optional<Value> value(Attribute attribute) const {
        const auto index = static_cast<std::size_t>(attribute);
        return index < values_.size() ? values_[index] : std::nullopt;
    }
    /// Empty if the fact is absent or has no name.
    std::string_view name(Attribute attribute) const;
    /// The clauses have no subject and no variable.
    bool satisfies(std::span<const Clause> clauses) const;

private:
    std::vector<std::optional<Value>> values_;
    std::vector<std::string> names_;
};

/// "Cover me, {mate}." A placeholder is the name of a fact.
class Line {
public:
    /// `speakable` are the facts that queries give names for. Throws ConditionError.
    Line(std::string_view text, const Lexicon& lexicon, std::span<const Attribute> speakable);

    const std::string& text() const { return text_; }
    std::span<const Attribute> placeholders() const { return placeholders_; }
    /// Whether the query has a name for each placeholder. So no line names what is not there.
    bool can_be_said(const Query& query) const;
    std::string said(const Query& query) const;

private:
    std::string text_;
    std::vector<std::string> pieces_;  // one more than the placeholders that lie between them
    std::vector<Attribute> placeholders_;
};

enum class LineKey : std::uint16_t {};

struct Bark {
    /// Its clauses include its concept. What it adds and removes is written to the speaker's
    /// side's memory, and is in their later queries.
    Rule rule;
    Word name{};  ///< what a reply has `heard`
    std::vector<LineKey> lines;
    Ticks cooldown;
    Ticks remembered_for;
    /// A fact that names a thing, which is then asked for a reply. It is not said without one.
    std::optional<Attribute> answerer;
};

class BarkBook {
public:
    BarkBook(std::vector<Bark> barks, std::vector<Line> lines,
             ConflictResolution policy = ConflictResolution::MostSpecific);

    std::span<const Bark> barks() const { return barks_; }
    std::span<const Line> lines() const { return lines_; }
    const Bark& bark(RuleKey key) const { return barks_[static_cast<std::size_t>(key)]; }
    const Line& line(LineKey key) const { return lines_[static_cast<std::size_t>(key)]; }
    ConflictResolution policy() const { return policy_; }
    ConflictCandidate contender(RuleKey key) const;

    /// Replaces `found` with the barks that match, in the order they were written.
    void match(const Query& query, std::vector<RuleKey>& found) const;

private:
    // A bark at a leaf, with those of its clauses that the way there has not already proved.
    struct LeafBark {
        RuleKey key{};
        std::uint16_t count = 0;
        std::uint32_t first = 0;  // in `unproved_`
    };

    // A leaf has barks. Any other node sorts them by the value that they want for one attribute.
    struct IndexNode {
        std::vector<LeafBark> barks;
        Attribute attribute{};
        std::vector<std::pair<Value, std::size_t>> by_value;  // in order
        std::size_t indifferent = 0;                          // those that want none
    };

    using IndexPath = std::vector<std::pair<Attribute, std::optional<Value>>>;

    std::size_t grow(const std::vector<RuleKey>& barks, IndexPath path);
    LeafBark candidate(RuleKey key, const IndexPath& path);
    void search(const IndexNode& node, const Query& query, std::vector<RuleKey>& found) const;

    std::vector<Bark> barks_;
    std::vector<Line> lines_;
    ConflictResolution policy_;
    std::vector<IndexNode> nodes_;  // the root is the last
    std::vector<Clause> unproved_;
};

}  // namespace toroids::ai
