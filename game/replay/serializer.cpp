#include "replay/serializer.hpp"

namespace toroids {
namespace {

constexpr std::uint32_t low_seven = 0x7f;
constexpr std::uint32_t more = 0x80;

[[noreturn]] void run_out() { throw ReplayError("a record ends too soon"); }

}  // namespace

void put_number(std::string& bytes, std::uint32_t number) {
    for (; number > low_seven; number >>= 7U)
        bytes += static_cast<char>((number & low_seven) | more);
    bytes += static_cast<char>(number);
}

void put_text(std::string& bytes, std::string_view text) {
    put_number(bytes, static_cast<std::uint32_t>(text.size()));
    bytes += text;
}

void put_row(std::string& bytes, const WordRow& row) {
    std::string packed;
    for (const std::uint32_t word : row) put_number(packed, word);
    put_text(bytes, packed);
}

std::uint32_t take_number(std::string_view& bytes) {
    std::uint32_t number = 0;
    for (unsigned shift = 0; shift < 32; shift += 7) {
        if (bytes.empty()) run_out();
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        number |= (byte & low_seven) << shift;
        if ((byte & more) == 0) return number;
    }
    throw ReplayError("a number is too long");
}

std::string_view take_text(std::string_view& bytes) {
    const std::size_t size = take_number(bytes);
    if (size > bytes.size()) run_out();
    const std::string_view text = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return text;
}

WordRow take_row(std::string_view& bytes) {
    WordRow row;
    for (std::string_view packed = take_text(bytes); !packed.empty();)
        row.push_back(take_number(packed));
    return row;
}

void Serializer::word(std::uint32_t& value) {
    if (!unread_) {
        written_.push_back(value);
        return;
    }
    if (unread_->empty()) run_out();
    value = unread_->front();
    unread_ = unread_->subspan(1);
}

void Serializer::number(float& value) {
    auto bits = grain_ == 0 ? std::bit_cast<std::uint32_t>(value)
                            : static_cast<std::uint32_t>(std::lrint(value * grain_));
    word(bits);
    if (!unread_) return;
    value = grain_ == 0 ? std::bit_cast<float>(bits)
                        : static_cast<float>(static_cast<std::int32_t>(bits)) / grain_;
    if (std::isnan(value) || std::abs(value) > largest_)
        throw ReplayError("a number is out of range");
}

std::size_t Serializer::count(std::size_t size, std::size_t most) {
    auto number = static_cast<std::uint32_t>(size);
    word(number);
    // Every item takes at least one word.
    if (unread_ && number > std::min(most, unread_->size())) run_out();
    return number;
}

}  // namespace toroids
