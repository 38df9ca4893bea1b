// Connects std::cout or std::cerr straight to a handle, for as long as the object lives. The C
// runtime would turn "\n" into "\r\n" in a file, and would garble UTF-8 on a console.
#pragma once

#include <mutex>
#include <ostream>

#include "platform/windows/win32.hpp"

namespace toroids::platform {

class StandardStream : private std::streambuf {
public:
    /// `handle` may be null.
    StandardStream(std::ostream& stream, HANDLE handle);
    ~StandardStream() override;
    StandardStream(const StandardStream&) = delete;
    StandardStream(StandardStream&&) = delete;
    StandardStream& operator=(const StandardStream&) = delete;
    StandardStream& operator=(StandardStream&&) = delete;

    /// Returns the last lines that were written, if there is no handle to take them.
    std::string unseen_text();

private:
    std::streamsize xsputn(const char* text, std::streamsize size) override;
    int_type overflow(int_type letter) override;
    int sync() override;
    bool write_pending();

    std::ostream& stream_;
    std::streambuf* original_buffer_;
    HANDLE handle_;
    bool is_console_ = false;
    std::mutex mutex_;  // Threads may share the standard streams.
    std::string pending_;
};

}  // namespace toroids::platform
