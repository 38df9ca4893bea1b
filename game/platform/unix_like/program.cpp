#include "platform/program.hpp"

namespace toroids::platform {

int run_program(const std::function<int()>& program) { return program(); }

}  // namespace toroids::platform
