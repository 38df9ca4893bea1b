// Errors and warnings about content files. Each message is one line, in the form `file:line:column:
// what is wrong, and the fix`.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "toroids/ai/core/text.hpp"

namespace toroids {

/// Thrown when a content file cannot be used.
class ContentError : public std::runtime_error {
public:
    explicit ContentError(const std::string& message)
        : std::runtime_error(ai::printable(message)) {}
};

/// Mistakes in files that can still be used. The game shows them and plays on, and `check` fails.
using ContentWarnings = std::vector<std::string>;

}  // namespace toroids
