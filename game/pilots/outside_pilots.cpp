#include "pilots/outside_pilots.hpp"

#include "expedition/run_autopilot.hpp"

namespace toroids {

OutsidePilots::OutsidePilots(const ProgramsBySeat& programs, std::uint64_t seed, PilotPacing pacing,
                             const WarningCallback& warn) {
    for (std::size_t seat = 0; seat < max_seats; ++seat) {
        if (const auto& program = programs.at(seat))
            pilots_.at(seat).emplace(*program, static_cast<PlayerSeat>(seat), seed, pacing, warn);
    }
}

OutsidePilot* OutsidePilots::pilot_of(const Match& match, std::size_t seat) {
    std::optional<OutsidePilot>& pilot = pilots_.at(seat);
    return pilot && is_program(match.pilots[seat]) ? &*pilot : nullptr;
}

void OutsidePilots::begin_match() {
    for (std::optional<OutsidePilot>& pilot : pilots_) {
        if (pilot) pilot->begin_match();
    }
}

void OutsidePilots::ask(const Match& match) {
    for (std::size_t seat = 0; seat < match.pilots.size(); ++seat) {
        if (OutsidePilot* pilot = pilot_of(match, seat)) pilot->ask(match);
    }
}

AnnotationsBySeat OutsidePilots::fly(const Match& match, std::span<Command, max_seats> commands) {
    ask(match);  // Two programs then think at once.
    AnnotationsBySeat annotations;
    for (std::size_t seat = 0; seat < match.pilots.size(); ++seat) {
        OutsidePilot* pilot = pilot_of(match, seat);
        if (pilot == nullptr) continue;
        PilotOutput output = pilot->fly(match);
        commands[seat] = output.command;
        annotations.at(seat) = std::move(output.annotation);
    }
    return annotations;
}

std::optional<RunChoice> OutsidePilots::choose(const ExpeditionDef& def, const Run& run) {
    std::optional<OutsidePilot>& pilot = pilots_.at(run.is_by_turns() ? run.active_seat : 0);
    return pilot ? pilot->choose(def, run) : autopilot_choice(def, run);
}

void OutsidePilots::end(const std::string& result_line) {
    for (std::optional<OutsidePilot>& pilot : pilots_) {
        if (pilot) pilot->end(result_line);
    }
}

bool OutsidePilots::have_exited() {
    return std::ranges::all_of(pilots_, [](auto& pilot) { return !pilot || pilot->poll_exit({}); });
}

void OutsidePilots::wait_for_exit() {
    for (std::optional<OutsidePilot>& pilot : pilots_) {
        if (pilot) pilot->poll_exit(PilotConnection::time_to_exit);
    }
}

}  // namespace toroids
