// Writes the lines that the game sends to a program. They hold what a player could see, and nothing
// of any mind. docs/pilots.md lists their keys.
#pragma once

#include "expedition/run_choices.hpp"
#include "match/event_log.hpp"
#include "pilots/pilot_answer.hpp"

namespace toroids {

/// What a program has been told of the things that seldom change. A `state` repeats one of them
/// only if it has been replaced.
struct DescribedToPilot {
    std::shared_ptr<const ShipType> ship;
    std::shared_ptr<const LevelMap> map;
};

struct StateMessage {
    std::string line;
    PilotQuestion question;
};

// Defined in hello_message.cpp:

std::string hello_line(const Match& match, PlayerSeat seat, std::uint64_t seed);
/// The `hello` for a choice that comes before an Expedition's first fight. It has no terrain.
std::string hello_line(const ExpeditionDef& def, const Run& run, PlayerSeat seat);
/// `result_line` is the line that `sim` prints.
std::string end_line(const std::string& result_line);

// Defined in state_message.cpp:

StateMessage state_message(const Match& match, PlayerSeat seat, DescribedToPilot& described);

// Defined in choice_message.cpp:

/// The `state` between an Expedition's fights. Its offers are choices_of(), in that order.
StateMessage state_message(const ExpeditionDef& def, const Run& run, PlayerSeat seat);

}  // namespace toroids
