// Checks a Rule, whose fields a user may have filled in without the read_ functions.
#pragma once

#include "../core/definition_check.hpp"
#include "toroids/ai/rules/rule.hpp"

namespace toroids::ai {

/// Throws std::invalid_argument unless the rule is within the limits, binds each variable before it
/// uses it, and adds and removes only plain facts.
void check_rule(const Rule& rule, const DefinitionCheck& check);

}  // namespace toroids::ai
