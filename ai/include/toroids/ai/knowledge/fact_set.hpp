// Bit sets of boolean facts: the world state that a planner searches over.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace toroids::ai {

enum class FlagKey : std::uint8_t {};

struct FactSet {
    static constexpr std::size_t capacity = 128;

    std::uint64_t low = 0;
    std::uint64_t high = 0;

    static constexpr FactSet of(FlagKey key) {
        const auto index = static_cast<unsigned>(key);
        const std::uint64_t bit = std::uint64_t{1} << (index % 64);
        return index < 64 ? FactSet{bit, 0} : FactSet{0, bit};
    }

    friend constexpr bool operator==(FactSet, FactSet) = default;
    friend constexpr FactSet operator|(FactSet a, FactSet b) {
        return {a.low | b.low, a.high | b.high};
    }
    friend constexpr FactSet operator&(FactSet a, FactSet b) {
        return {a.low & b.low, a.high & b.high};
    }
    friend constexpr FactSet operator~(FactSet a) { return {~a.low, ~a.high}; }

    constexpr bool any() const { return (low | high) != 0; }
    constexpr int count() const { return std::popcount(low) + std::popcount(high); }
    constexpr bool has(FlagKey key) const { return (*this & of(key)).any(); }
    constexpr void set(FlagKey key, bool value) {
        *this = value ? *this | of(key) : *this & ~of(key);
    }

    /// Calls `visit(FlagKey)` for each member, in order.
    template <class Visit>
    constexpr void for_each(Visit visit) const {
        for (std::uint64_t rest = low; rest != 0; rest &= rest - 1)
            visit(static_cast<FlagKey>(std::countr_zero(rest)));
        for (std::uint64_t rest = high; rest != 0; rest &= rest - 1)
            visit(static_cast<FlagKey>(64 + std::countr_zero(rest)));
    }
};

/// Facts that are to be true, and facts that are to be false: a goal, a precondition or an effect.
struct Literals {
    FactSet yes;
    FactSet no;

    friend constexpr bool operator==(Literals, Literals) = default;
    friend constexpr Literals operator|(Literals a, Literals b) {
        return {a.yes | b.yes, a.no | b.no};
    }
    friend constexpr Literals operator&(Literals a, Literals b) {
        return {a.yes & b.yes, a.no & b.no};
    }
    constexpr Literals without(Literals other) const { return {yes & ~other.yes, no & ~other.no}; }

    constexpr bool any() const { return (yes | no).any(); }
    constexpr Literals unmet_in(FactSet state) const { return {yes & ~state, no & state}; }
    constexpr bool hold_in(FactSet state) const { return !unmet_in(state).any(); }
    constexpr FactSet applied_to(FactSet state) const { return (state | yes) & ~no; }
};

}  // namespace toroids::ai
