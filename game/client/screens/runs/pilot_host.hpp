// Runs the outside programs of the game in the window, without waiting for them. Each level, and
// each Expedition, has new processes. A program that fails is stopped with a notice, and the game
// goes on.
#pragma once

#include <list>

#include "client/screens/shared/notice_queue.hpp"
#include "pilots/outside_pilots.hpp"

namespace toroids {

class PilotHost {
public:
    /// `notices` must outlive the host.
    PilotHost(ProgramsBySeat programs, NoticeQueue& notices)
        : programs_(std::move(programs)), notices_(notices) {}
    /// Gives the programs their time to exit.
    ~PilotHost();
    PilotHost(const PilotHost&) = delete;
    PilotHost(PilotHost&&) = delete;
    PilotHost& operator=(const PilotHost&) = delete;
    PilotHost& operator=(PilotHost&&) = delete;

    /// `expedition` is the id of the Expedition that the match is a fight of, if it is one.
    void begin_match(std::uint64_t seed, std::optional<std::uint64_t> expedition);
    /// Call this before each new tick. See OutsidePilots::fly().
    AnnotationsBySeat fly(const Match& match, std::span<Command, max_seats> commands);
    /// Call this after each new tick, so that the programs think while the frame is drawn.
    void ask(const Match& match);
    /// Call this when the match is decided or left. `run` is its Expedition, or null.
    void end_match(const Match& match, const Run* run);
    /// Returns nothing until the choice has been made.
    std::optional<RunChoice> choose(const ExpeditionDef& def, const Run& run,
                                    std::uint64_t expedition);

    /// Removes the programs of earlier runs, as they exit or run out of time.
    void tick();

private:
    void begin_run(std::uint64_t seed, std::optional<std::uint64_t> expedition);
    OutsidePilots& running();
    void end_run();
    void report(const PilotError& error);

    ProgramsBySeat programs_;
    NoticeQueue& notices_;
    std::optional<std::uint64_t> expedition_;
    SimResult result_;
    std::unique_ptr<OutsidePilots> running_;
    std::list<std::unique_ptr<OutsidePilots>> ending_;
};

}  // namespace toroids
