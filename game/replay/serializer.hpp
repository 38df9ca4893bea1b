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

using SerializedWords = std::vector<std::uint32_t>;

/// Writes seven bits per byte, the lowest first.
void write_varint(std::string& bytes, std::uint32_t number);
/// Writes the length, and then the bytes.
void write_string(std::string& bytes, std::string_view text);
/// The read functions consume from the front of `bytes`.
std::uint32_t read_varint(std::string_view& bytes);
std::string_view read_string(std::string_view& bytes);

class Serializer {
public:
    /// Well above any length, speed or time that content allows.
    static constexpr float default_max_magnitude = 2e6f;

    /// Floats are stored as whole multiples of 1/`resolution`, or bit for bit if `resolution` is 0.
    template <class T>
    static SerializedWords write(T value, float resolution = 0) {
        Serializer serializer(std::nullopt, resolution);
        serialize(serializer, value);
        return std::move(serializer.written_);
    }
    /// Throws ReplayError if a float's magnitude exceeds `max_magnitude`.
    template <class T>
    static void read(std::span<const std::uint32_t> words, T& value, float resolution = 0,
                     float max_magnitude = default_max_magnitude) {
        Serializer serializer(words, resolution);
        serializer.max_magnitude_ = max_magnitude;
        serialize(serializer, value);
        if (!serializer.unread_->empty()) throw ReplayError("a record is too long");
    }

    template <class... Fields>
    void operator()(Fields&... fields) {
        (serialize(*this, fields), ...);
    }
    /// Serializes `fields` at another resolution. At a lower one, fewer bits change from tick to
    /// tick, and the file is smaller.
    template <class... Fields>
    void quantised(float resolution, Fields&... fields) {
        const float previous = std::exchange(resolution_, resolution);
        (*this)(fields...);
        resolution_ = previous;
    }

    /// Sets the space of the points that coarse() serializes. At first it is a torus.
    void set_space(const Space& space) {
        coarse_shifts_ = {space.x().side_bits() - coarse_bits, space.y().side_bits() - coarse_bits};
    }
    /// Rounds a position to a 65,536th of the arena, which is cheaper for an object that steers.
    void coarse(Point& at);

    /// Serializes `value` in two words, however wide it is on this system.
    void wide(std::size_t& value);

    void word(std::uint32_t& value);
    void number(float& value);
    /// Writes or reads the size of a list that may hold at most `max_size` items.
    std::size_t count(std::size_t size, std::size_t max_size = SIZE_MAX);

private:
    Serializer(std::optional<std::span<const std::uint32_t>> unread, float resolution)
        : unread_(unread), resolution_(resolution) {}

    static constexpr unsigned coarse_bits = 16;

    std::optional<std::span<const std::uint32_t>> unread_;
    SerializedWords written_;
    float resolution_;
    float max_magnitude_ = default_max_magnitude;
    std::array<unsigned, 2> coarse_shifts_{32 - coarse_bits, 32 - coarse_bits};
};

// A std::size_t or a long takes one word on some systems and two on others. Where it would take
// one, it does not compile; see Serializer::wide().
template <class T>
    requires(std::is_integral_v<T> || std::is_enum_v<T>) &&
            (sizeof(T) <= 4 && !std::same_as<T, long> && !std::same_as<T, unsigned long>)
void serialize(Serializer& serializer, T& value) {
    using UnsignedStorage = std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint32_t>;
    auto word = std::uint32_t{static_cast<UnsignedStorage>(value)};
    serializer.word(word);
    value = static_cast<T>(static_cast<UnsignedStorage>(word));
}

template <std::integral T>
    requires(sizeof(T) == 8)
void serialize(Serializer& serializer, T& value) {
    auto low = static_cast<std::uint32_t>(value);
    auto high = static_cast<std::uint32_t>(static_cast<std::uint64_t>(value) >> 32U);
    serializer(low, high);
    value = static_cast<T>(std::uint64_t{high} << 32U | low);
}

inline void serialize(Serializer& serializer, float& value) { serializer.number(value); }
inline void serialize(Serializer& /*wire*/, std::monostate& /*nothing*/) {}
inline void serialize(Serializer& serializer, Vec2& v) { serializer(v.x, v.y); }
inline void serialize(Serializer& serializer, Point& at) { serializer(at.x, at.y); }
inline void serialize(Serializer& serializer, Angle& angle) { serializer(angle.radians); }
inline void serialize(Serializer& serializer, Ticks& ticks) { serializer(ticks.count); }
inline void serialize(Serializer& serializer, ai::Segment& line) {
    serializer(line.start, line.span);
}
inline void serialize(Serializer& serializer, Colour& c) {
    serializer.quantised(255, c.red, c.green, c.blue);
}

template <class T>
void serialize(Serializer& serializer, std::optional<T>& value) {
    bool is_there = value.has_value();
    serializer(is_there);
    if (!is_there) return;
    if (!value) value = T{};
    serializer(*value);
}

template <class List>
    requires requires(List list) { list.resize(0); }
void serialize(Serializer& serializer, List& list) {
    list.resize(serializer.count(list.size()));
    for (auto& item : list) serializer(item);
}

template <class T, std::size_t N>
void serialize(Serializer& serializer, BoundedVector<T, N>& list) {
    const std::size_t size = serializer.count(list.size(), N);
    while (list.size() < size) list.push_back({});
    for (T& item : list) serializer(item);
}

template <class T, std::size_t N>
void serialize(Serializer& serializer, std::array<T, N>& list) {
    for (T& item : list) serializer(item);
}

template <class... Kinds>
void serialize(Serializer& serializer, std::variant<Kinds...>& value) {
    auto index = static_cast<std::uint32_t>(value.index());
    serializer(index);
    if (index >= sizeof...(Kinds)) throw ReplayError("a record is of an unknown kind");
    if (index != value.index()) value = std::array{std::variant<Kinds...>(Kinds{})...}.at(index);
    std::visit([&](auto& held) { serializer(held); }, value);
}

void write_row(std::string& bytes, const SerializedWords& row);
SerializedWords read_row(std::string_view& bytes);

}  // namespace toroids
