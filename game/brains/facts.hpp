// The blackboard facts and the events that a brain file's conditions can test. docs/content.md
// describes each of them.
#pragma once

#include <limits>

#include "brains/agent_context.hpp"

namespace toroids {

enum class ShipMachineEvent : std::uint8_t { Hit, Heard, Alerted };

void declare_facts(BrainVocabulary& vocabulary);

/// Recomputes the ship's blackboard from its beliefs, then applies the lab's pinned facts.
void update_facts(const ThinkContext& agent);

// Ships and squads each define their facts in two tables: one of flags and one of numbers.

/// The value of a distance or a time when there is nothing to measure.
inline constexpr float no_measurement = std::numeric_limits<float>::infinity();

/// The fact `lull` has hysteresis, so it reads its own previous value by this key. It must be the
/// first row of the table of flags.
inline constexpr ai::FlagKey lull_key{0};

template <class Subject, class Value>
struct FactDef {
    const char* name;
    Value (*read)(const Subject&);
    ai::NumberRange range = ai::non_negative;  ///< Unused for a flag.
};

inline constexpr ai::NumberRange any_number{.full = std::nullopt};
inline constexpr ai::NumberRange cunning_range{0, 2, std::nullopt};

void declare_fact_rows(const auto& flags, const auto& numbers, ai::Schema& schema) {
    for (const auto& flag : flags) schema.add_flag(flag.name);
    for (const auto& number : numbers) schema.add_number(number.name, number.range);
}

void evaluate_fact_rows(const auto& flags, const auto& numbers, const auto& subject,
                        ai::Blackboard& facts) {
    for (std::size_t i = 0; i < flags.size(); ++i)
        facts.set(static_cast<ai::FlagKey>(i), flags.at(i).read(subject));
    for (std::size_t i = 0; i < numbers.size(); ++i)
        facts.set(static_cast<ai::NumberKey>(i), numbers.at(i).read(subject));
}

}  // namespace toroids
