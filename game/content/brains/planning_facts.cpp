#include "content/brains/planning_facts.hpp"

#include "content/brains/state_machine_reader.hpp"
#include "toroids/ai/core/names.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids {
namespace {

constexpr std::size_t most_facts = ai::FactSet::capacity;

template <class Use>
void each_literal(TableReader& table, std::string_view key, Use use) {
    const TomlNode* list = table.find(key);
    if (!list) return;
    for (const TomlNode& entry : list->list(most_facts)) {
        try {
            std::ranges::for_each(ai::parse_literals(entry.text()), use);
        } catch (const ai::ConditionError& error) {
            fail_in_text(entry, error);
        } catch (const std::invalid_argument& error) {
            entry.fail(error.what());
        }
    }
}

ai::FlagKey new_flag(const std::string& name, const SourceLocation& place, ai::Schema& facts) {
    try {
        const auto literals = ai::parse_literals(name);
        if (literals.front().fact != name) place.fail("a fact's name is one word; rename it");
        return facts.add_flag(name);
    } catch (const std::invalid_argument& error) {
        place.fail(error.what());
    }
}

}  // namespace

ai::Status EndConditions::status(const ai::Blackboard& facts, Ticks age) const {
    if ((until && until->holds(facts)) || (lasts && age >= *lasts)) return ai::Status::Success;
    return keep.holds(facts) && age < limit ? ai::Status::Running : ai::Status::Failure;
}

void read_terms(TableReader& file, PlanningFacts& terms) {
    if (const TomlNode* imagined = file.find("imagined")) {
        for (const TomlNode& name : imagined->list(most_facts))
            terms.imagined.set(new_flag(name.text(), name.place, terms.schema), true);
    }
    const TomlNode* facts = file.find("facts");
    if (!facts) return;
    for (const TomlNode& entry : facts->entries()) {
        ai::Condition when = read_condition(entry, terms.schema);
        // A brain may redefine a derived fact that the shared actions use.
        const auto known = std::ranges::find_if(terms.derived, [&](const auto& fact) {
            return terms.schema.find(entry.key) == ai::FactKey(fact.first);
        });
        if (known != terms.derived.end()) {
            known->second = std::move(when);
        } else {
            terms.derived.emplace_back(new_flag(entry.key, entry.key_place, terms.schema), when);
        }
    }
}

EndConditions read_endings(TableReader& table, const ai::Schema& facts) {
    constexpr FloatRange seconds{0.05f, 600};
    EndConditions endings;
    if (const TomlNode* until = table.find("until")) endings.until = read_condition(*until, facts);
    if (const TomlNode* lasts = table.find("lasts")) {
        endings.lasts = to_ticks(lasts->number(seconds));
        endings.limit = *endings.lasts;
    }
    read_condition(table, "while", facts, endings.keep);
    table.read("limit", endings.limit, seconds);
    return endings;
}

ai::Literals read_literals(TableReader& table, std::string_view key, const ai::Schema& facts) {
    ai::Literals literals;
    each_literal(table, key, [&](const ai::NamedLiteral& literal) {
        if (!facts.find(literal.fact))
            throw ai::ConditionError(literal.offset,
                                     "'" + literal.fact +
                                         "' is not sensed, nor under [facts] or 'imagined': " +
                                         ai::unknown_name("fact", literal.fact, facts.names()));
        add_literal(literals, literal, facts);
    });
    return literals;
}

void declare_literals(TableReader& table, std::string_view key, ai::Schema& facts) {
    each_literal(table, key, [&](const ai::NamedLiteral& literal) {
        if (!facts.find(literal.fact)) facts.add_flag(literal.fact);
    });
}

}  // namespace toroids
