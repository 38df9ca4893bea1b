#include "content/brains/planning_facts.hpp"

#include "content/brains/logic_readers.hpp"
#include "toroids/ai/core/names.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_planning_facts = ai::FactSet::capacity;

template <class Visitor>
void for_each_list_text(TableReader& table, std::string_view key, Visitor visitor) {
    const TomlNode* list = table.find(key);
    if (!list) return;
    for (const TomlNode& entry : list->list(max_planning_facts)) {
        try {
            visitor(entry.text());
        } catch (const ai::ConditionError& error) {
            fail_in_text(entry, error);
        } catch (const std::invalid_argument& error) {
            entry.fail(error.what());
        }
    }
}

void add_known_literals(ai::Literals& literals, const std::string& text, const ai::Schema& facts) {
    for (const ai::NamedLiteral& literal : ai::parse_literals(text)) {
        if (!facts.find(literal.fact))
            throw ai::ConditionError(literal.offset,
                                     "'" + literal.fact +
                                         "' is not sensed, nor under [facts] or 'imagined': " +
                                         ai::unknown_name("fact", literal.fact, facts.names()));
        add_literal(literals, literal, facts);
    }
}

// A file's own fact hides any other of that name. A later release can then add a fact without
// breaking a file that already uses its name.
ai::FlagKey declare_flag(const std::string& name, const SourceLocation& location,
                         ai::Schema& facts) {
    try {
        const auto literals = ai::parse_literals(name);
        if (literals.front().fact != name) location.fail("a fact's name is one word; rename it");
        if (const auto hidden = facts.find(name)) facts.rename(*hidden, name + " (hidden)");
        return facts.add_flag(name);
    } catch (const std::invalid_argument& error) {
        location.fail(error.what());
    }
}

}  // namespace

ai::Status PlanStepEndConditions::status(const ai::Blackboard& facts, Ticks elapsed) const {
    if ((until && until->holds(facts)) || (lasts && elapsed >= *lasts)) return ai::Status::Success;
    return while_condition.holds(facts) && elapsed < limit ? ai::Status::Running
                                                           : ai::Status::Failure;
}

void read_planning_facts(TableReader& file, PlanningFacts& planning_facts) {
    if (const TomlNode* imagined = file.find("imagined")) {
        for (const TomlNode& name : imagined->list(max_planning_facts)) {
            const auto known = planning_facts.schema.find(name.text());
            const auto* flag = known ? std::get_if<ai::FlagKey>(&*known) : nullptr;
            if (flag != nullptr && planning_facts.imagined.has(*flag)) continue;
            planning_facts.imagined.set(
                declare_flag(name.text(), name.location, planning_facts.schema), true);
        }
    }
    const TomlNode* facts = file.find("facts");
    if (!facts) return;
    for (const TomlNode& entry : facts->entries()) {
        ai::Condition when = read_condition(entry, planning_facts.schema);
        // A brain may redefine a derived fact that the shared actions use.
        const auto known = std::ranges::find_if(planning_facts.derived, [&](const auto& fact) {
            return planning_facts.schema.find(entry.key) == ai::FactKey(fact.first);
        });
        if (known != planning_facts.derived.end()) {
            known->second = std::move(when);
        } else {
            planning_facts.derived.emplace_back(
                declare_flag(entry.key, entry.key_location, planning_facts.schema), when);
        }
    }
}

PlanStepEndConditions read_end_conditions(TableReader& table, const ai::Schema& facts) {
    constexpr FloatRange seconds{0.05f, 600};
    PlanStepEndConditions end_conditions;
    if (const TomlNode* until = table.find("until"))
        end_conditions.until = read_condition(*until, facts);
    if (const TomlNode* lasts = table.find("lasts")) {
        end_conditions.lasts = to_ticks(lasts->number(seconds));
        end_conditions.limit = *end_conditions.lasts;
    }
    read_condition(table, "while", facts, end_conditions.while_condition);
    table.read("limit", end_conditions.limit, seconds);
    return end_conditions;
}

ai::Literals read_literals(TableReader& table, std::string_view key, const ai::Schema& facts) {
    ai::Literals literals;
    for_each_list_text(table, key,
                       [&](const std::string& text) { add_known_literals(literals, text, facts); });
    return literals;
}

ai::Effects read_effects(TableReader& table, std::string_view key, const ai::Schema& facts) {
    ai::Effects effects;
    for_each_list_text(table, key, [&](const std::string& text) {
        if (text.find('=') == std::string::npos) {
            add_known_literals(effects.flags, text, facts);
        } else {
            add_effects(effects, text, facts);
        }
    });
    return effects;
}

void declare_literals(TableReader& table, std::string_view key, ai::Schema& facts) {
    for_each_list_text(table, key, [&](const std::string& text) {
        for (const ai::NamedLiteral& literal : ai::parse_literals(text)) {
            if (!facts.find(literal.fact)) facts.add_flag(literal.fact);
        }
    });
}

}  // namespace toroids
