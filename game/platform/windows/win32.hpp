// Windows' API, with an owner for its handles, and its text and errors in the game's forms.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace toroids::platform {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using UniqueHandle = std::unique_ptr<void, HandleCloser>;

/// Returns null for either of the two values with which Windows reports a failure.
inline UniqueHandle own_handle(HANDLE handle) {
    return UniqueHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

inline std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

/// Bytes that are not UTF-8 become U+FFFD.
inline std::wstring to_utf16(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    const char* const first = text.data();
    wide.resize(
        static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, first, size, wide.data(), size)));
    return wide;
}

/// Returns an empty string if the variable is not set.
inline std::wstring environment_variable(const wchar_t* name) {
    std::wstring value(GetEnvironmentVariableW(name, nullptr, 0), L'\0');
    value.resize(GetEnvironmentVariableW(name, value.data(), static_cast<DWORD>(value.size())));
    return value;
}

}  // namespace toroids::platform
