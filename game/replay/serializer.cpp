#include "replay/serializer.hpp"

namespace toroids {
namespace {

constexpr std::uint32_t varint_payload_mask = 0x7f;
constexpr std::uint32_t varint_continuation_bit = 0x80;

[[noreturn]] void throw_record_too_short() { throw ReplayError("a record ends too soon"); }

}  // namespace

void write_varint(std::string& bytes, std::uint32_t number) {
    for (; number > varint_payload_mask; number >>= 7U)
        bytes += static_cast<char>((number & varint_payload_mask) | varint_continuation_bit);
    bytes += static_cast<char>(number);
}

void write_string(std::string& bytes, std::string_view text) {
    write_varint(bytes, static_cast<std::uint32_t>(text.size()));
    bytes += text;
}

void write_row(std::string& bytes, const SerializedWords& row) {
    std::string packed;
    for (const std::uint32_t word : row) write_varint(packed, word);
    write_string(bytes, packed);
}

std::uint32_t read_varint(std::string_view& bytes) {
    std::uint32_t number = 0;
    for (unsigned shift = 0; shift < 32; shift += 7) {
        if (bytes.empty()) throw_record_too_short();
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        number |= (byte & varint_payload_mask) << shift;
        if ((byte & varint_continuation_bit) == 0) return number;
    }
    throw ReplayError("a number is too long");
}

std::string_view read_string(std::string_view& bytes) {
    const std::size_t size = read_varint(bytes);
    if (size > bytes.size()) throw_record_too_short();
    const std::string_view text = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return text;
}

SerializedWords read_row(std::string_view& bytes) {
    SerializedWords row;
    for (std::string_view packed = read_string(bytes); !packed.empty();)
        row.push_back(read_varint(packed));
    return row;
}

void Serializer::coarse(Point& at) {
    const auto [x_shift, y_shift] = coarse_shifts_;
    std::uint32_t x = at.x >> x_shift;
    std::uint32_t y = at.y >> y_shift;
    (*this)(x, y);
    at = {x << x_shift, y << y_shift};
}

void Serializer::wide(std::size_t& value) {
    std::uint64_t bits = value;
    (*this)(bits);
    value = static_cast<std::size_t>(std::min<std::uint64_t>(bits, SIZE_MAX));
}

void Serializer::word(std::uint32_t& value) {
    if (!unread_) {
        written_.push_back(value);
        return;
    }
    if (unread_->empty()) throw_record_too_short();
    value = unread_->front();
    unread_ = unread_->subspan(1);
}

void Serializer::number(float& value) {
    auto bits = resolution_ == 0 ? std::bit_cast<std::uint32_t>(value)
                                 : static_cast<std::uint32_t>(std::llrint(value * resolution_));
    word(bits);
    if (!unread_) return;
    value = resolution_ == 0 ? std::bit_cast<float>(bits)
                             : static_cast<float>(static_cast<std::int32_t>(bits)) / resolution_;
    if (std::isnan(value) || std::abs(value) > max_magnitude_)
        throw ReplayError("a number is out of range");
}

std::size_t Serializer::count(std::size_t size, std::size_t max_size) {
    auto number = static_cast<std::uint32_t>(size);
    word(number);
    // Every item takes at least one word.
    if (unread_ && number > std::min(max_size, unread_->size())) throw_record_too_short();
    return number;
}

}  // namespace toroids
