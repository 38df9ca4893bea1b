// toroids.exe is a windowed program, so that a double click opens no console. Windows gives such a
// program no standard streams but those that are redirected. Its arguments are in UTF-8 because
// its manifest asks for that.
#include "platform/program.hpp"

#include <SDL_hints.h>

#include <iostream>

#include "platform/windows/standard_stream.hpp"

// Windows' shells leave it to the program to expand *.toml. This asks MinGW's start-up code to.
extern "C" {
// NOLINTNEXTLINE(readability-identifier-naming,cppcoreguidelines-avoid-non-const-global-variables)
int _dowildcard = -1;
}

namespace toroids::platform {
namespace {

// Returns null unless the parent has given this process that stream.
HANDLE inherited_stream(DWORD name) {
    HANDLE handle = GetStdHandle(name);
    return GetFileType(handle) == FILE_TYPE_UNKNOWN ? nullptr : handle;
}

// A stream that is not redirected goes to the console of the shell that started the game, if any.
void attach_to_parents_console() {
    HANDLE output = inherited_stream(STD_OUTPUT_HANDLE);
    HANDLE error = inherited_stream(STD_ERROR_HANDLE);
    HANDLE console = nullptr;
    if (AttachConsole(ATTACH_PARENT_PROCESS))
        console = own_handle(CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                                         FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING,
                                         0, nullptr))
                      .release();
    SetStdHandle(STD_OUTPUT_HANDLE, output != nullptr ? output : console);
    SetStdHandle(STD_ERROR_HANDLE, error != nullptr ? error : console);
}

}  // namespace

int run_program(const std::function<int()>& program) {
    // Pilots inherit this, so one that lacks a DLL exits instead of opening a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS);
    // Sizes are then in points, which follow the display's scale, and drawing is in its pixels.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    // SDL unloads this library when it quits, but Wine 8's leaves a thread running, which crashes.
    LoadLibraryExW(L"xinput1_4.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
    attach_to_parents_console();
    const StandardStream output(std::cout, GetStdHandle(STD_OUTPUT_HANDLE));
    StandardStream error(std::cerr, GetStdHandle(STD_ERROR_HANDLE));
    const int status = program();
    if (const std::string message = error.unseen_text(); status != 0 && !message.empty())
        MessageBoxW(nullptr, to_utf16(message).c_str(), L"Toroids",
                    MB_ICONERROR | MB_SETFOREGROUND);
    return status;
}

}  // namespace toroids::platform
