// Reads the line with which a program answers a `state`.
#pragma once

#include "match/pilot_annotation.hpp"

namespace toroids {

/// What a `state` told the program, as far as its answer depends on it.
struct PilotQuestion {
    Space space{{1, 1}, Wrap::Both};
    Point origin;
    ShipId ship{};                ///< It is 0 while the pilot has no ship.
    std::optional<Vec2> ship_at;  ///< In level coordinates.
    bool can_jump = false;
    std::vector<std::string> offers;  ///< The names that `pick` may choose from.
};

struct PilotAnswer {
    static constexpr std::size_t max_shapes = 500;
    static constexpr std::size_t max_label_bytes = 1000;
    static constexpr std::size_t max_text_bytes = 100;

    Command command;                  ///< Its `upgrade_pick` is not set.
    std::optional<std::size_t> pick;  ///< An index into the question's offers.
    PilotAnnotation annotation;
    /// What was wrong and could be put right, each as a clause about the program. The same mistake
    /// always gives the same text.
    std::vector<std::string> warnings;
};

/// Throws ProtocolError if `line` is not an answer.
PilotAnswer read_answer(std::string_view line, const PilotQuestion& question);

}  // namespace toroids
