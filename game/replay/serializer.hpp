// Serializes values to lists of 32-bit words, and those lists to bytes.
//
// Each type has one serialize() for both writing and reading, so the two cannot disagree. Input is
// untrusted: bad data causes a ReplayError, and never a huge allocation.
#pragma once

#include <bit>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

#include "content/units.hpp"
#include "toroids/ai/space/casts.hpp"

namespace toroids {

class ReplayError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

using WordRow = std::vector<std::uint32_t>;

/// Writes seven bits per byte, the lowest first.
void put_number(std::string& bytes, std::uint32_t number);
/// Writes the length, and then the bytes.
void put_text(std::string& bytes, std::string_view text);
/// The read functions consume from the front of `bytes`.
std::uint32_t take_number(std::string_view& bytes);
std::string_view take_text(std::string_view& bytes);

class Serializer {
public:
    /// Well above any length, speed or time that content allows.
    static constexpr float largest_number = 2e6f;

    /// Floats are stored as whole multiples of 1/`resolution`, or bit for bit if `resolution` is 0.
    template <class T>
    static WordRow write(T value, float grain = 0) {
        Serializer wire(std::nullopt, grain);
        carry(wire, value);
        return std::move(wire.written_);
    }
    /// Throws ReplayError if a float's magnitude exceeds `max_magnitude`.
    template <class T>
    static void read(std::span<const std::uint32_t> words, T& value, float grain = 0,
                     float largest = largest_number) {
        Serializer wire(words, grain);
        wire.largest_ = largest;
        carry(wire, value);
        if (!wire.unread_->empty()) throw ReplayError("a record is too long");
    }

    template <class... Fields>
    void operator()(Fields&... fields) {
        (carry(*this, fields), ...);
    }
    /// Serializes `fields` at another resolution. At a lower one, fewer bits change from tick to
    /// tick, and the file is smaller.
    template <class... Fields>
    void rounded(float grain, Fields&... fields) {
        const float usual = std::exchange(grain_, grain);
        (*this)(fields...);
        grain_ = usual;
    }

    void word(std::uint32_t& value);
    void number(float& value);
    /// Writes or reads the size of a list that may hold at most `max_size` items.
    std::size_t count(std::size_t size, std::size_t most = SIZE_MAX);

private:
    Serializer(std::optional<std::span<const std::uint32_t>> unread, float grain)
        : unread_(unread), grain_(grain) {}

    std::optional<std::span<const std::uint32_t>> unread_;
    WordRow written_;
    float grain_;
    float largest_ = largest_number;
};

template <class T>
    requires(std::is_integral_v<T> || std::is_enum_v<T>) && (sizeof(T) <= 4)
void carry(Serializer& wire, T& value) {
    using Bits = std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint32_t>;
    auto word = std::uint32_t{static_cast<Bits>(value)};
    wire.word(word);
    value = static_cast<T>(static_cast<Bits>(word));
}

template <std::integral T>
    requires(sizeof(T) == 8)
void carry(Serializer& wire, T& value) {
    auto low = static_cast<std::uint32_t>(value);
    auto high = static_cast<std::uint32_t>(static_cast<std::uint64_t>(value) >> 32U);
    wire(low, high);
    value = static_cast<T>(std::uint64_t{high} << 32U | low);
}

inline void carry(Serializer& wire, float& value) { wire.number(value); }
inline void carry(Serializer& /*wire*/, std::monostate& /*nothing*/) {}
inline void carry(Serializer& wire, Vec2& v) { wire(v.x, v.y); }
inline void carry(Serializer& wire, Point& at) { wire(at.x, at.y); }
inline void carry(Serializer& wire, Angle& angle) { wire(angle.radians); }
inline void carry(Serializer& wire, Ticks& ticks) { wire(ticks.count); }
inline void carry(Serializer& wire, ai::Segment& line) { wire(line.start, line.span); }
inline void carry(Serializer& wire, Colour& c) { wire.rounded(255, c.red, c.green, c.blue); }

template <class T>
void carry(Serializer& wire, std::optional<T>& value) {
    bool is_there = value.has_value();
    wire(is_there);
    if (!is_there) return;
    if (!value) value = T{};
    wire(*value);
}

template <class List>
    requires requires(List list) { list.resize(0); }
void carry(Serializer& wire, List& list) {
    list.resize(wire.count(list.size()));
    for (auto& item : list) wire(item);
}

template <class T, std::size_t N>
void carry(Serializer& wire, BoundedVector<T, N>& list) {
    const std::size_t size = wire.count(list.size(), N);
    while (list.size() < size) list.push_back({});
    for (T& item : list) wire(item);
}

template <class T, std::size_t N>
void carry(Serializer& wire, std::array<T, N>& list) {
    for (T& item : list) wire(item);
}

template <class... Kinds>
void carry(Serializer& wire, std::variant<Kinds...>& value) {
    auto index = static_cast<std::uint32_t>(value.index());
    wire(index);
    if (index >= sizeof...(Kinds)) throw ReplayError("a record is of an unknown kind");
    if (index != value.index()) value = std::array{std::variant<Kinds...>(Kinds{})...}.at(index);
    std::visit([&](auto& held) { wire(held); }, value);
}

void put_row(std::string& bytes, const WordRow& row);
WordRow take_row(std::string_view& bytes);

}  // namespace toroids
