// A page cannot start a program. The constructor says so, and so the other members never run.
#include "platform/subprocess.hpp"

#include <system_error>

namespace toroids::platform {

struct Subprocess::State {};

// NOLINTBEGIN(readability-convert-member-functions-to-static,performance-unnecessary-value-param)
Subprocess::Subprocess(std::vector<std::string> /*words*/) {
    throw std::system_error(std::make_error_code(std::errc::operation_not_supported));
}

Subprocess::~Subprocess() = default;
void Subprocess::write(std::string_view /*text*/) {}
bool Subprocess::has_unwritten_input() const { return false; }
void Subprocess::close_input() {}
std::string Subprocess::read(std::chrono::milliseconds /*wait*/) { return {}; }
bool Subprocess::has_closed_output() const { return true; }
std::optional<ProcessExit> Subprocess::exit() const { return std::nullopt; }
// NOLINTEND(readability-convert-member-functions-to-static,performance-unnecessary-value-param)

}  // namespace toroids::platform
