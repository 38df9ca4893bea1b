// The outside programs of all the seats, through one run. See outside_pilot.hpp.
#pragma once

#include "pilots/outside_pilot.hpp"

namespace toroids {

/// What the command line chose to fly each seat.
struct ChosenPilots {
    AutopilotsBySeat autopilots;
    ProgramsBySeat programs;  ///< It is set for each seat whose autopilot is a ProgramPilot.
};

class OutsidePilots {
public:
    OutsidePilots(const ProgramsBySeat& programs, std::uint64_t seed, PilotPacing pacing,
                  const WarningCallback& warn);

    void begin_match();
    /// Sends the match's state to each program that is flying.
    void ask(const Match& match);
    /// Replaces the command of each seat that a program is flying, and returns the annotations.
    AnnotationsBySeat fly(const Match& match, std::span<Command, max_seats> commands);
    /// Returns the choice of the seat whose turn it is, or the autopilot's if that has no program.
    /// The first seat chooses the route, and for events. In real time, it may return nothing yet.
    std::optional<RunChoice> choose(const ExpeditionDef& def, const Run& run);

    void end(const std::string& result_line);
    /// After end(), returns whether every program needs no more time.
    bool have_exited();
    void wait_for_exit();

private:
    /// Returns null unless a program is flying the seat now.
    OutsidePilot* pilot_of(const Match& match, std::size_t seat);

    std::array<std::optional<OutsidePilot>, max_seats> pilots_;
};

}  // namespace toroids
