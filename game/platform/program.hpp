// Readies the process for the program, which then behaves alike on every system.
#pragma once

#include <functional>

namespace toroids::platform {

/// Calls `program`, and returns its exit status. Meanwhile std::cout and std::cerr take UTF-8, and
/// write the same bytes to a file or a pipe on every system. If a program fails on Windows with no
/// standard error, as after a double click, a message box shows what it wrote there.
int run_program(const std::function<int()>& program);

}  // namespace toroids::platform
