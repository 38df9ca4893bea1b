#include "part_checker.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>
#include <variant>

#include "toroids/ai/core/text.hpp"
#include "toroids/ai/knowledge/literals.hpp"

namespace toroids::ai {

std::string part_title(std::string_view kind, std::string_view name, std::size_t index) {
    std::string title(kind);
    if (name.empty()) return title.append(" ").append(std::to_string(index));
    return title.append(" '").append(printable(name)).append("'");
}

void refuse_part(const std::string& title, std::string_view cause) {
    throw std::invalid_argument(printable(title + ": " + std::string(cause)));
}

void add_part_condition(const std::string& title, Condition& condition, std::string_view text,
                        const Schema& schema) {
    compile_for_part(title, text, [&] {
        const Condition added(text, schema);
        condition =
            condition.text().empty()
                ? added
                : Condition('(' + condition.text() + ") and (" + added.text() + ')', schema);
    });
}

PartChecker::PartChecker(const Schema& schema) : schema_(schema) {
    for (std::size_t i = 0; i < Blackboard::max_flags; ++i) {
        const auto key = static_cast<FlagKey>(i);
        if (schema.has(key)) continue;
        unknown_facts_.emplace_back(key);
        unknown_flags_.set(key, true);
    }
    for (std::size_t i = 0; i < Blackboard::max_numbers; ++i) {
        const auto key = static_cast<NumberKey>(i);
        if (!schema.has(key)) unknown_facts_.emplace_back(key);
    }
}

DefinitionCheck PartChecker::begin(std::string title) {
    title_ = std::move(title);
    return DefinitionCheck(title_);
}

void PartChecker::check_condition(const Condition& condition) const {
    if (condition.text().empty()) return;
    const DefinitionCheck check(title_);
    check.require(
        std::ranges::none_of(unknown_facts_, [&](FactKey key) { return condition.tests(key); }),
        "its condition tests a fact that is not in the schema");
}

void PartChecker::check_literals(std::string_view what, Literals literals) const {
    if (((literals.yes | literals.no) & unknown_flags_).any())
        refuse_part(title_, "'" + std::string(what) + "' has a fact that is not in the schema");
    if (const FactSet both = literals.yes & literals.no; both.any())
        refuse_part(title_, "'" + std::string(what) + "' has " + describe(Literals{both}, schema_) +
                                " both true and false");
}

void PartChecker::check_effects(const Effects& effects) const {
    check_literals("effects", effects.flags);
    const DefinitionCheck check(title_);
    for (const NumberEffect& effect : effects.numbers) {
        const auto* other = std::get_if<NumberKey>(&effect.operand);
        check.require(schema_.has(effect.fact) && (other == nullptr || schema_.has(*other)),
                      "'effects' has a number that is not in the schema");
        check.require(other != nullptr || std::isfinite(std::get<float>(effect.operand)),
                      "'effects' has a constant that is not finite");
        check.require(effect.operation <= NumberEffect::Operation::Subtract,
                      "'effects' has an unknown operation");
    }
}

}  // namespace toroids::ai
