// The variables of a rule, and the values that a match gives them.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <variant>

#include "toroids/ai/rules/triple.hpp"

namespace toroids::ai {

inline constexpr std::size_t max_variables = 12;

/// Variables are numbered in the order that a rule's clauses bind them. So a variable is unbound
/// exactly when its number is at least the size of the bindings so far.
enum class Variable : std::uint8_t {};
using Operand = std::variant<Value, Variable>;

/// The values of a rule's first variables. Rete stores one of these for every partial match, so the
/// values' kinds are packed together, which makes it half the size of an array of Values.
class Bindings {
public:
    std::size_t size() const { return size_and_kinds_ & 0xffU; }
    bool empty() const { return size() == 0; }
    /// Binds the next variable. There must be fewer than max_variables so far.
    void push_back(Value value) {
        assert(size() < max_variables);
        bits_[size()] = value.bits;
        size_and_kinds_ += (static_cast<std::uint32_t>(value.kind) << kind_shift(size())) + 1;
    }
    Value operator[](std::size_t i) const {
        return {static_cast<Value::Kind>(size_and_kinds_ >> kind_shift(i) & 3U), bits_[i]};
    }

    bool has(Variable variable) const { return static_cast<std::size_t>(variable) < size(); }
    /// Returns the operand's value. The operand must be a constant or a bound variable.
    Value of(const Operand& operand) const {
        const auto* variable = std::get_if<Variable>(&operand);
        return variable ? (*this)[static_cast<std::size_t>(*variable)] : std::get<Value>(operand);
    }

    friend bool operator==(const Bindings& a, const Bindings& b) { return std::is_eq(a <=> b); }
    /// Lexicographic order.
    friend std::strong_ordering operator<=>(const Bindings& a, const Bindings& b) {
        for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
            if (a[i] != b[i]) return a[i] <=> b[i];
        }
        return a.size() <=> b.size();
    }

private:
    static_assert(max_variables <= 12, "the kinds of more values would not fit in 24 bits");
    static std::size_t kind_shift(std::size_t i) { return 8 + 2 * i; }

    std::array<std::uint32_t, max_variables> bits_{};
    std::uint32_t size_and_kinds_ = 0;  // The size in the low byte, then two bits for each kind.
};

}  // namespace toroids::ai
