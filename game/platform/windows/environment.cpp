#include "platform/environment.hpp"

#include <iostream>

#include "platform/shell.hpp"
#include "platform/windows/win32.hpp"

// This needs windows.h before it.
#include <shlobj.h>

namespace toroids::platform {
namespace {

class DiscardingBuffer : public std::streambuf {
    int_type overflow(int_type letter) override { return traits_type::not_eof(letter); }
};

}  // namespace

std::filesystem::path user_data_folder() {
    std::filesystem::path data = environment_variable(L"APPDATA");
    if (data.empty()) {
        wchar_t* known = nullptr;
        if (SHGetKnownFolderPath(FOLDERID_RoamingAppData, 0, nullptr, &known) == S_OK) data = known;
        CoTaskMemFree(known);
    }
    return data / "toroids";
}

// The names from POSIX work too, so that one command line serves every system.
std::ostream* standard_stream_at(const std::filesystem::path& path) {
    static DiscardingBuffer discarded;
    static std::ostream null_device(&discarded);
    if (path == "/dev/null" || is_same_path(path, "NUL")) return &null_device;
    if (path == "/dev/stdout" || is_same_path(path, "CON")) return &std::cout;
    return path == "/dev/stderr" ? &std::cerr : nullptr;
}

bool is_stderr_a_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace toroids::platform
