// Query, Line and bark_lexicon(), which are declared in barks/book.hpp.
#include "../core/definition_check.hpp"
#include "toroids/ai/barks/book.hpp"
#include "toroids/ai/core/names.hpp"
#include "toroids/ai/knowledge/condition.hpp"

namespace toroids::ai {

Lexicon bark_lexicon() {
    Lexicon lexicon;
    lexicon.add_attribute("concept", {.value = Value::Kind::Word});
    lexicon.add_attribute("me", {.value = Value::Kind::Thing});
    lexicon.add_attribute("heard", {.value = Value::Kind::Word});
    lexicon.add_attribute("caller", {.value = Value::Kind::Thing});
    return lexicon;
}

void Query::set(const QueryFact& fact) {
    const auto index = static_cast<std::size_t>(fact.attribute);
    values_.resize(std::max(values_.size(), index + 1));
    names_.resize(values_.size());
    values_[index] = fact.value;
    names_[index] = fact.name;
}

std::string_view Query::name(Attribute attribute) const {
    const auto index = static_cast<std::size_t>(attribute);
    return index < names_.size() ? names_[index] : std::string_view();
}

bool Query::satisfies(std::span<const Clause> clauses) const {
    return std::ranges::all_of(clauses, [&](const Clause& clause) {
        const std::optional<Value> found = value(*clause.attribute);
        return (found && relates(*found, clause.relation, std::get<Value>(clause.value))) !=
               clause.negated;
    });
}

Line::Line(std::string_view text, const Lexicon& lexicon, std::span<const Attribute> speakable)
    : text_(text), text_segments_(1) {
    std::vector<std::string> names;
    for (const Attribute attribute : speakable) {
        DefinitionCheck("line", text, 0)
            .require(lexicon.has(attribute), "a speakable fact is not in the lexicon");
        names.push_back(lexicon.name(attribute));
    }
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char envelope = text[at];
        const bool is_doubled = at + 1 < text.size() && text[at + 1] == envelope;
        if (envelope != '{' || is_doubled || text.substr(at, 2) == "{}") {
            text_segments_.back() += envelope;
            if (is_doubled && (envelope == '{' || envelope == '}')) ++at;
            continue;
        }
        const std::size_t end = text.find('}', at);
        if (end == std::string_view::npos)
            throw ConditionError(at, "this '{' is never closed; for a brace itself, write '{{'");
        const std::string_view name = text.substr(at + 1, end - at - 1);
        const auto index = find_name(names, name);
        if (!index) throw ConditionError(at + 1, unknown_name("placeholder", name, names));
        placeholders_.push_back(speakable[*index]);
        text_segments_.emplace_back();
        at = end;
    }
}

bool Line::can_be_said(const Query& query) const {
    return std::ranges::none_of(placeholders_,
                                [&](Attribute fact) { return query.name(fact).empty(); });
}

std::string Line::said(const Query& query) const {
    std::string text = text_segments_.front();
    for (std::size_t i = 0; i < placeholders_.size(); ++i) {
        const bool begins_sentence =
            text.empty() || text.ends_with(". ") || text.ends_with("! ") || text.ends_with("? ");
        const std::size_t first = text.size();
        text += query.name(placeholders_[i]);
        if (begins_sentence && text[first] >= 'a' && text[first] <= 'z')
            text[first] = static_cast<char>(text[first] - 'a' + 'A');
        text += text_segments_[i + 1];
    }
    return text;
}

}  // namespace toroids::ai
