// Rule-based dynamic dialogue: barks are short spoken lines, selected by matching rules
// (rules/rule.hpp) against a query.
//
// A speaker builds a Query from a *concept*, such as "I see the enemy", and facts about itself and
// its situation. Each bark is a rule over those facts, with some lines. The most specific matching
// rule wins, so a writer can add a special case without touching the general one.
//
// These rules have no variables, so they need no joins. BarkBook is the rule database: a decision
// tree over the rules' equality tests narrows a query to the few barks that could match.
#pragma once

#include <map>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/rules/choice.hpp"
#include "toroids/ai/rules/rule.hpp"

namespace toroids::ai {

/// The facts that every query has. A game's own attributes are numbered after these.
namespace bark_fact {
inline constexpr Attribute topic{0};   ///< The fact that rules call `concept`.
inline constexpr Attribute me{1};      ///< The speaker.
inline constexpr Attribute heard{2};   ///< In a reply: the name of the bark being answered.
inline constexpr Attribute caller{3};  ///< In a reply: the speaker being answered.
}  // namespace bark_fact

/// Returns a lexicon that holds only the attributes in `bark_fact`.
Lexicon bark_lexicon();

/// One fact of a query.
struct QueryFact {
    Attribute attribute{};
    Value value;
    std::string name;  ///< The text that replaces this fact's placeholder. Empty if it has none.
};

class Query {
public:
    void set(const QueryFact& fact);
    std::optional<Value> value(Attribute attribute) const {
        const auto index = static_cast<std::size_t>(attribute);
        return index < values_.size() ? values_[index] : std::nullopt;
    }
    /// The fact's placeholder text. Empty if the fact is absent or has no name.
    std::string_view name(Attribute attribute) const;
    /// Whether every clause holds. The clauses must have no subject and no variable.
    bool satisfies(std::span<const Clause> clauses) const;

private:
    std::vector<std::optional<Value>> values_;
    std::vector<std::string> names_;
};

/// A line template, such as "Cover me, {mate}." Each placeholder is the name of a fact.
class Line {
public:
    /// `speakable` lists the facts that may be placeholders. Throws ConditionError for faulty
    /// text, and std::invalid_argument if one of those facts is not in the lexicon.
    Line(std::string_view text, const Lexicon& lexicon, std::span<const Attribute> speakable);

    const std::string& text() const { return text_; }
    std::span<const Attribute> placeholders() const { return placeholders_; }
    /// Whether the query has a name for every placeholder, so that no line names something absent.
    bool can_be_said(const Query& query) const;
    /// Returns the text with its placeholders filled in from the query.
    std::string said(const Query& query) const;

private:
    std::string text_;
    // The text around the placeholders: one more segment than there are placeholders.
    std::vector<std::string> text_segments_;
    std::vector<Attribute> placeholders_;
};

enum class LineKey : std::uint32_t {};

struct Bark {
    /// The rule's clauses include the concept. The facts that it adds and removes go to the memory
    /// of the speaker's side, and appear in that side's later queries.
    Rule rule;
    Word name{};  ///< The value of `heard` in a reply to this bark.
    std::vector<LineKey> lines;
    Ticks cooldown;
    Ticks remembered_for;
    /// The fact that identifies who is asked to reply. If this is set, the bark is said only when
    /// that fact names a living speaker.
    std::optional<Attribute> answerer;
    /// Lines that wear out with repetition. Each is said in place of `lines` only with probability
    /// `joke_chance`, and at most once on a channel. A bark may have jokes and no other lines.
    std::vector<LineKey> jokes;
    float joke_chance = 0;
};

class BarkBook {
public:
    /// Throws std::invalid_argument if a bark has a variable, a subject, no line, a line that is
    /// not in `lines`, a negative time, or a joke chance that is not from 0 to 1.
    BarkBook(std::vector<Bark> barks, std::vector<Line> lines,
             ConflictResolution policy = ConflictResolution::MostSpecific);

    std::span<const Bark> barks() const { return barks_; }
    std::span<const Line> lines() const { return lines_; }
    const Bark& bark(RuleKey key) const { return barks_[static_cast<std::size_t>(key)]; }
    const Line& line(LineKey key) const { return lines_[static_cast<std::size_t>(key)]; }
    ConflictResolution policy() const { return policy_; }
    ConflictCandidate conflict_candidate(RuleKey key) const;

    /// Replaces the contents of `found` with the matching barks, in definition order.
    void match(const Query& query, std::vector<RuleKey>& found) const;

private:
    // A bark at a leaf, with the clauses that the path to the leaf has not already proved.
    struct BarkIndexEntry {
        RuleKey key{};
        std::uint16_t count = 0;
        std::uint32_t first = 0;  // An index into `residual_clauses_`.
    };

    // A leaf holds barks. An inner node splits them by the value that they require of one
    // attribute.
    struct BarkIndexNode {
        std::vector<BarkIndexEntry> barks;
        Attribute attribute{};
        std::vector<std::pair<Value, std::size_t>> by_value;  // Child nodes, sorted by value.
        std::size_t wildcard_child = 0;  // The child for barks that require no particular value.
    };

    using BarkIndexPath = std::vector<std::pair<Attribute, std::optional<Value>>>;

    std::size_t build_index(const std::vector<RuleKey>& barks, BarkIndexPath path);
    BarkIndexEntry make_leaf_bark(RuleKey key, const BarkIndexPath& path);
    void collect_matches(const BarkIndexNode& node, const Query& query,
                         std::vector<RuleKey>& found) const;

    std::vector<Bark> barks_;
    std::vector<Line> lines_;
    ConflictResolution policy_;
    std::vector<BarkIndexNode> nodes_;  // The root is the last node.
    std::vector<Clause> residual_clauses_;
};

}  // namespace toroids::ai
