// A blackboard: an agent's beliefs as typed facts. Senses write them and conditions read them.
//
// The Schema is shared, and turns names into indices at load. A Blackboard is one agent's values: a
// small plain value, all false and zero to begin with. A key is valid only for blackboards that
// follow the schema it came from.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "toroids/ai/knowledge/fact_set.hpp"
#include "toroids/ai/knowledge/number_range.hpp"

namespace toroids::ai {

enum class NumberKey : std::uint8_t {};
using FactKey = std::variant<FlagKey, NumberKey>;

struct Blackboard {
    static constexpr std::size_t max_flags = FactSet::capacity;
    static constexpr std::size_t max_numbers = 64;

    FactSet flags;
    std::array<float, max_numbers> numbers{};

    bool get(FlagKey key) const { return flags.has(key); }
    float get(NumberKey key) const { return numbers[static_cast<std::size_t>(key)]; }
    void set(FlagKey key, bool value) { flags.set(key, value); }
    void set(NumberKey key, float value) { numbers[static_cast<std::size_t>(key)] = value; }
};

/// Bounds on the values that a blackboard's facts can take, for Condition::can_hold().
struct BlackboardBounds {
    FactSet may_be_true;
    FactSet stay_true;
    std::array<NumberRange, Blackboard::max_numbers> numbers{};
};

class Schema {
public:
    /// Keys of each type count up from zero. add_flag() and add_number() throw
    /// std::invalid_argument if the name is empty or taken, a blackboard has no room left, or the
    /// range is reversed or holds a NaN.
    FlagKey add_flag(std::string_view name);
    NumberKey add_number(std::string_view name, const NumberRange& range = {});

    /// Gives an existing fact another name, and keeps its key. Throws std::invalid_argument if the
    /// key is not from this schema.
    void rename(FactKey key, std::string new_name);

    /// Whether the key names a fact of this schema.
    bool has(FactKey key) const;
    /// Letter case is ignored.
    std::optional<FactKey> find(std::string_view name) const;
    const std::string& name(FactKey key) const;
    const NumberRange& range(NumberKey key) const { return ranges_[static_cast<std::size_t>(key)]; }
    std::span<const std::string> names() const { return names_; }

private:
    template <class Key>
    Key add(std::string_view name, std::size_t capacity);

    std::vector<std::string> names_;
    std::vector<FactKey> keys_;
    std::vector<NumberRange> ranges_;  // Indexed by NumberKey.
};

}  // namespace toroids::ai
