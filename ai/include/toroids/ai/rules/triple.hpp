// The facts of a rule system (working memory elements): triples of (subject, attribute, value),
// such as (Kite, health, 12). A fact with no subject is global, and a fact with no value is simply
// true.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>

namespace toroids::ai {

// A Lexicon (lexicon.hpp) holds the names of attributes and words.
enum class Attribute : std::uint16_t {};
enum class Word : std::uint16_t {};

struct Value {
    enum class Kind : std::uint8_t { None, Thing, Word, Number };
    Kind kind = Kind::None;
    std::uint32_t bits = 0;

    /// An entity, identified by one of the caller's ids.
    static constexpr Value thing(std::uint32_t id) { return {Kind::Thing, id}; }
    static constexpr Value word(Word word) {
        return {Kind::Word, static_cast<std::uint32_t>(word)};
    }
    /// Adding zero turns -0 into 0, so that equal numbers have equal bits.
    static constexpr Value number(float number) {
        return {Kind::Number, std::bit_cast<std::uint32_t>(number + 0.0f)};
    }
    constexpr float as_number() const { return std::bit_cast<float>(bits); }

    /// An arbitrary total order, for sorted containers. To compare numbers, use relates().
    friend constexpr auto operator<=>(Value a, Value b) { return a.packed() <=> b.packed(); }
    friend constexpr bool operator==(Value a, Value b) { return a.packed() == b.packed(); }
    /// The kind and bits as one 40-bit integer, so that a comparison takes one step.
    constexpr std::uint64_t packed() const {
        return static_cast<std::uint64_t>(kind) << 32U | bits;
    }
};

enum class ComparisonOperator : std::uint8_t { Equal, Unequal, Less, AtMost, Greater, AtLeast };

/// Whether `a relation b` holds. The ordering relations are false unless both values are numbers.
constexpr bool relates(Value a, ComparisonOperator relation, Value b) {
    if (relation == ComparisonOperator::Equal) return a == b;
    if (relation == ComparisonOperator::Unequal) return a != b;
    if (a.kind != Value::Kind::Number || b.kind != Value::Kind::Number) return false;
    switch (relation) {
        case ComparisonOperator::Less: return a.as_number() < b.as_number();
        case ComparisonOperator::AtMost: return a.as_number() <= b.as_number();
        case ComparisonOperator::Greater: return a.as_number() > b.as_number();
        default: return a.as_number() >= b.as_number();
    }
}

struct Triple {
    Value subject;
    Attribute attribute{};
    Value value;

    friend constexpr bool operator==(const Triple&, const Triple&) = default;
    friend constexpr std::strong_ordering operator<=>(const Triple& a, const Triple& b) {
        const auto head = [](const Triple& fact) {
            return fact.subject.packed() << 16U | static_cast<std::uint64_t>(fact.attribute);
        };
        return head(a) != head(b) ? head(a) <=> head(b) : a.value <=> b.value;
    }
};

}  // namespace toroids::ai
