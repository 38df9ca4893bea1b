// A process in a job object of its own. It and the processes that it starts are killed when the
// object is destroyed, or when this process ends in any way.
#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "platform/windows/win32.hpp"

namespace toroids::platform {

class ChildProcess {
public:
    /// `streams` are its standard input, output and error, of which any may be null. It inherits no
    /// other handle. `flags` are CreateProcess()'s. Throws std::system_error.
    ChildProcess(const std::filesystem::path& program, std::wstring command_line,
                 const std::array<HANDLE, 3>& streams, DWORD flags);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess(ChildProcess&&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ChildProcess& operator=(ChildProcess&&) = delete;

    HANDLE handle() const { return process_.get(); }
    /// Returns nothing if the process is still running after that many milliseconds.
    std::optional<DWORD> wait_for_exit(DWORD milliseconds) const;

private:
    UniqueHandle job_;
    UniqueHandle process_;
};

}  // namespace toroids::platform
