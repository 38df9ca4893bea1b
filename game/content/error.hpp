#pragma once

#include <stdexcept>

namespace toroids {

/// A fault in a content file. what() reads `file:line:column: what is wrong, and the fix`.
class ContentError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace toroids
