// Hashes any state that is built from numbers, standard containers and plain structs. Boost.PFR
// finds the fields of a struct, so a new field or struct is covered with no edit here.
#pragma once

#include <bit>
#include <memory>
#include <optional>
#include <ranges>
#include <utility>
#include <variant>

#include "brains/for_each_field.hpp"
#include "content/units.hpp"
#include "toroids/ai/navigation/route_search.hpp"
#include "toroids/ai/senses/delay_line.hpp"
#include "toroids/ai/senses/memory.hpp"

namespace toroids {

/// Holds scratch memory inside a state struct. The hash skips it, so no result may depend on what
/// an earlier tick left in it.
template <class T>
struct ExcludedFromHash {
    T value;
};

/// Specialise this, with `static void add(StateHasher&, const T&)`, for a type that is not an
/// aggregate. Hashing such a type does not compile otherwise.
template <class T>
struct CustomHash;

class StateHasher {
public:
    /// Points are hashed relative to `origin`, so shifting the world does not change the hash. A
    /// Point that may be unset must be a std::optional, because a default Point does not shift.
    explicit StateHasher(Point origin) : origin_(origin) {}

    template <class... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }

    std::uint64_t digest() const { return digest_; }

private:
    void mix(std::uint64_t bits) { digest_ = Random{digest_ ^ bits}.next(); }

    template <class T>
    void add_one(const T& value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            mix(static_cast<std::uint64_t>(value));
        } else if constexpr (std::ranges::sized_range<const T>) {
            add(std::ranges::size(value));
            for (const auto& item : value) add(item);
        } else if constexpr (std::is_aggregate_v<T>) {
            for_each_field(value, [this](const auto& field) { this->add(field); });
        } else {
            CustomHash<T>::add(*this, value);
        }
    }

    void add_one(char value) { mix(static_cast<unsigned char>(value)); }  // Its sign varies.
    void add_one(float value) { mix(std::bit_cast<std::uint32_t>(value)); }
    void add_one(double value) { mix(std::bit_cast<std::uint64_t>(value)); }
    void add_one(Point at) { add(at.x - origin_.x, at.y - origin_.y); }
    void add_one(const Space& space) { add(space.size(), space.wrap()); }

    // The last known position is unset until something is sensed.
    void add_one(const ai::TargetMemory& memory) {
        ai::TargetMemory hashed = memory;
        if (!memory.latest()) hashed.last_known.at = origin_;
        add_one<ai::TargetMemory>(hashed);
    }

    // A search in progress follows from its goal and its start time, which its navigator holds.
    void add_one(const ai::CopyOnWrite<ai::RouteSearch>& search) {
        add(search ? search->expanded() : 0);
    }

    template <class T>
    void add_one(const ExcludedFromHash<T>& /*scratch*/) {}

    // A shared definition comes from the content and never changes.
    template <class T>
    void add_one(const std::shared_ptr<const T>& /*definition*/) {}

    template <class T>
    void add_one(const std::optional<T>& value) {
        add(value.has_value());
        if (value) add(*value);
    }

    template <class A, class B>
    void add_one(const std::pair<A, B>& pair) {
        add(pair.first, pair.second);
    }

    template <class... Ts>
    void add_one(const std::variant<Ts...>& value) {
        add(value.index());
        std::visit([this](const auto& held) { this->add(held); }, value);
    }

    template <class T, std::size_t N>
    void add_one(const ai::DelayLine<T, N>& line) {
        add(line.size());
        for (std::size_t i = 0; i < line.size(); ++i) add(line[i]);
    }

    Point origin_;
    std::uint64_t digest_ = 0;
};

}  // namespace toroids
