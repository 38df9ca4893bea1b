#include "platform/windows/overlapped_pipe.hpp"

#include <random>
#include <utility>

namespace toroids::platform {
namespace {

constexpr DWORD pipe_bytes = 1U << 16U;

std::wstring unique_pipe_name() {
    std::random_device entropy;
    return LR"(\\.\pipe\toroids-)" + std::to_wstring(entropy()) + L'-' + std::to_wstring(entropy());
}

UniqueHandle own_or_throw(HANDLE handle) {
    UniqueHandle owned = own_handle(handle);
    if (!owned) throw std::system_error(last_error());
    return owned;
}

}  // namespace

OverlappedPipe::OverlappedPipe(Direction direction)
    : event_(own_or_throw(CreateEventW(nullptr, TRUE, FALSE, nullptr))) {
    const bool is_to_child = direction == Direction::ToChild;
    const DWORD near_access = is_to_child ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
    // Some runtimes ask a pipe for its state, or set it, and that needs the attributes.
    const DWORD child_access =
        is_to_child ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    const std::wstring name = unique_pipe_name();
    near_end_ = own_or_throw(CreateNamedPipeW(
        name.c_str(), near_access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_bytes, pipe_bytes, 0, nullptr));
    child_end_ = own_or_throw(
        CreateFileW(name.c_str(), child_access, 0, nullptr, OPEN_EXISTING, 0, nullptr));
    transfer_.hEvent = event_.get();
}

void OverlappedPipe::start_read() {
    buffer_.resize(pipe_bytes);
    note_start(ReadFile(near_end_.get(), buffer_.data(), pipe_bytes, nullptr, &transfer_));
}

void OverlappedPipe::start_write(std::string text) {
    buffer_ = std::move(text);
    note_start(WriteFile(near_end_.get(), buffer_.data(), static_cast<DWORD>(buffer_.size()),
                         nullptr, &transfer_));
}

void OverlappedPipe::note_start(BOOL has_finished) {
    is_busy_ = has_finished || GetLastError() == ERROR_IO_PENDING;
    if (!is_busy_) close();
}

std::optional<std::string> OverlappedPipe::finish_transfer() {
    if (!is_busy_) return std::nullopt;
    DWORD count = 0;
    const bool has_succeeded = GetOverlappedResult(near_end_.get(), &transfer_, &count, FALSE);
    if (!has_succeeded && GetLastError() == ERROR_IO_INCOMPLETE) return std::nullopt;
    is_busy_ = false;
    if (!has_succeeded) close();
    return buffer_.substr(0, count);
}

void OverlappedPipe::close() {
    if (std::exchange(is_busy_, false)) {
        DWORD count = 0;
        CancelIoEx(near_end_.get(), &transfer_);
        GetOverlappedResult(near_end_.get(), &transfer_, &count, TRUE);
    }
    near_end_.reset();
}

}  // namespace toroids::platform
