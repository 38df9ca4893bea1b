// The command line of a pilot that is an outside program. docs/pilots.md has the protocol.
#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "match/match.hpp"

namespace toroids {

struct PilotCommand {
    std::string text;                           ///< The command as it was typed, for messages.
    std::vector<std::string> words;             ///< There is at least one.
    std::chrono::duration<double> timeout{10};  ///< The longest that an answer may take.
};

/// The program for each seat that has one.
using ProgramsBySeat = std::array<std::optional<PilotCommand>, max_seats>;

}  // namespace toroids
