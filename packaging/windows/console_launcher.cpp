// toroids.com. A shell does not wait for a windowed program such as toroids.exe, and it prefers a
// .com to an .exe of the same name. So `toroids sim ...` starts this console program, which runs
// toroids.exe with the same arguments and streams, and exits with its status.
#include <cstdio>

#include "platform/windows/child_process.hpp"

int main() try {
    constexpr DWORD longest_path = 1U << 15U;
    std::wstring own_path(longest_path, L'\0');
    own_path.resize(GetModuleFileNameW(nullptr, own_path.data(), longest_path));
    const toroids::platform::ChildProcess game(
        own_path.substr(0, own_path.rfind(L'.')) + L".exe", GetCommandLineW(),
        {nullptr, GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)}, 0);
    return static_cast<int>(game.wait_for_exit(INFINITE).value_or(1));
} catch (const std::system_error& error) {
    std::fprintf(stderr,
                 "toroids: cannot start toroids.exe, which must be beside toroids.com: %s\n",
                 error.what());
    return 1;
}
