// The game's strings are UTF-8, and path::string() gives UTF-8. But GCC 12.2's std::filesystem
// reads a narrow string as Latin-1, through std::codecvt<wchar_t, char>::do_in(). The linker's
// --wrap option sends those calls here. Later releases of GCC read UTF-8 themselves.
#include <algorithm>
#include <locale>

#include "platform/windows/win32.hpp"

namespace toroids::platform {

// A path is converted in one call, with room for a wide character for each byte.
// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): the linker fixes
// them.
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& /*state*/, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
    const std::wstring wide = to_utf16({from, from_end});
    from_next = from;
    to_next = to;
    if (std::ssize(wide) > to_end - to) return std::codecvt_base::error;
    from_next = from_end;
    to_next = std::ranges::copy(wide, to).out;
    return std::codecvt_base::ok;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)

}  // namespace toroids::platform
