#include "platform/windows/standard_stream.hpp"

#include <bit>

namespace toroids::platform {
namespace {

constexpr std::size_t max_pending_bytes = 4096;

// Returns how many bytes at the end of `text` begin a character that has yet to be finished.
std::size_t unfinished_character_bytes(std::string_view text) {
    for (std::size_t count = 1; count <= 3 && count <= text.size(); ++count) {
        const auto byte = static_cast<unsigned char>(text[text.size() - count]);
        const auto length = static_cast<std::size_t>(std::countl_one(byte));
        if (length != 1) return length > count ? count : 0;
    }
    return 0;
}

}  // namespace

StandardStream::StandardStream(std::ostream& stream, HANDLE handle)
    : stream_(stream), original_buffer_(stream.rdbuf(this)), handle_(handle) {
    DWORD mode = 0;
    is_console_ = GetConsoleMode(handle_, &mode);
    // A line of progress erases itself with an escape sequence.
    if (is_console_) SetConsoleMode(handle_, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

StandardStream::~StandardStream() {
    StandardStream::sync();
    stream_.rdbuf(original_buffer_);
}

std::string StandardStream::unseen_text() {
    const std::scoped_lock lock(mutex_);
    return handle_ == nullptr ? pending_ : "";
}

std::streamsize StandardStream::xsputn(const char* text, std::streamsize size) {
    const std::scoped_lock lock(mutex_);
    pending_.append(text, static_cast<std::size_t>(size));
    const bool is_due = is_console_ || pending_.size() > max_pending_bytes;
    return !is_due || write_pending() ? size : 0;
}

StandardStream::int_type StandardStream::overflow(int_type letter) {
    if (letter == traits_type::eof()) return traits_type::not_eof(letter);
    const char byte = traits_type::to_char_type(letter);
    return xsputn(&byte, 1) == 1 ? letter : traits_type::eof();
}

int StandardStream::sync() {
    const std::scoped_lock lock(mutex_);
    return write_pending() ? 0 : -1;
}

bool StandardStream::write_pending() {
    if (handle_ == nullptr) {
        if (pending_.size() > max_pending_bytes)
            pending_.erase(0, pending_.size() - max_pending_bytes);
        return true;
    }
    const std::size_t size =
        pending_.size() - (is_console_ ? unfinished_character_bytes(pending_) : 0);
    if (size == 0) return true;
    const std::string text = pending_.substr(0, size);
    pending_.erase(0, size);
    DWORD written = 0;
    if (!is_console_)
        return WriteFile(handle_, text.data(), static_cast<DWORD>(size), &written, nullptr);
    const std::wstring wide = to_utf16(text);
    return WriteConsoleW(handle_, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
}

}  // namespace toroids::platform
