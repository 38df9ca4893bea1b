// A pilot for Windows that behaves as its first argument says. Its output is in text mode, so its
// lines end in CRLF.
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <windows.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <string_view>

namespace {

// Returns false at the end of the input.
bool read_state() {
    static std::array<char, 1U << 20U> line;
    while (std::fgets(line.data(), line.size(), stdin) != nullptr) {
        if (std::strstr(line.data(), R"("type":"state")") != nullptr) return true;
    }
    return false;
}

}  // namespace

int wmain(int count, wchar_t** words) {
    const std::wstring_view mode = count > 1 ? words[1] : L"";
    if (mode == L"exit") return 3;
    if (mode == L"crash") RaiseException(EXCEPTION_ACCESS_VIOLATION, 0, 0, nullptr);
    if (mode == L"hang") _wspawnl(_P_NOWAIT, _wpgmptr, L"pilot", L"sleep", words[2], nullptr);
    if (mode == L"hang" || mode == L"sleep") Sleep(INFINITE);
    if (mode == L"hold" && _wfopen(words[2], L"rb") != nullptr) {  // as a virus scanner does
        std::puts("held");
        std::fflush(stdout);
    }
    if (mode == L"echo") {
        _setmode(_fileno(stderr), _O_U8TEXT);
        for (int i = 2; i < count; ++i) {
            std::fputws(words[i], stderr);
            std::fputws(L"\n", stderr);
        }
    }
    while (mode == L"deaf" || read_state()) {
        std::puts(R"({"turn": 0.5, "fire": true})");
        std::fflush(stdout);
    }
    return 0;
}
