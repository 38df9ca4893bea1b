// One seat's outside program, through one run: a level, or a whole Expedition.
//
// The program starts when it is first asked something, and is killed when this is destroyed. Any
// function but the last two may throw PilotError, after which the program has been killed and
// nothing more is asked of it.
#pragma once

#include <functional>
#include <set>

#include "pilots/pilot_connection.hpp"
#include "pilots/pilot_messages.hpp"

namespace toroids {

/// what() is a whole message, which names the program.
class PilotError : public std::runtime_error {
public:
    PilotError(PlayerSeat failed_seat, const std::string& message, bool was_silent)
        : std::runtime_error(message), seat(failed_seat), is_timeout(was_silent) {}

    PlayerSeat seat;
    bool is_timeout;
};

using WarningCallback = std::function<void(const std::string&)>;

enum class PilotPacing : std::uint8_t {
    Lockstep,  ///< The game waits for every answer.
    RealTime,  ///< The game goes on, and the ship holds its controls until the next answer comes.
};

/// What a program gives for one tick.
struct PilotOutput {
    Command command;
    std::shared_ptr<const PilotAnnotation> annotation;
};

class OutsidePilot {
public:
    OutsidePilot(PilotCommand command, PlayerSeat seat, std::uint64_t seed, PilotPacing pacing,
                 WarningCallback warn);

    /// Makes the next `state` follow a new `hello`.
    void begin_match();
    /// Sends the match's state, unless it has been sent or the program is still busy. Calling this
    /// early lets the program think while the game does other work.
    void ask(const Match& match);
    /// Returns the output for the tick that the match is about to run.
    PilotOutput fly(const Match& match);
    /// Returns the program's choice, or the autopilot's if it makes none. In real time it returns
    /// nothing until the answer has come; call it again.
    std::optional<RunChoice> choose(const ExpeditionDef& def, const Run& run);

    /// Sends `end`, with the line that `sim` prints.
    void end(const std::string& result_line);
    /// After end(), returns whether the program needs no more time, waiting up to `wait` for that.
    bool poll_exit(PilotConnection::Clock::duration wait);

private:
    void send(const std::string& hello, StateMessage state);
    std::optional<PilotAnswer> receive(PilotConnection::Clock::duration real_time_wait);
    bool is_busy() const { return connection_ && connection_->is_waiting(); }
    void hold(PilotAnswer answer);
    void warn_once(const std::string& clause);
    void warn_if_late(Ticks waited);
    [[noreturn]] void fail(const ProtocolError& error);

    PilotCommand command_;
    PlayerSeat seat_;
    std::uint64_t seed_;
    PilotPacing pacing_;
    WarningCallback warn_;
    std::set<std::string> warnings_given_;
    std::optional<PilotConnection> connection_;
    bool has_failed_ = false;

    DescribedToPilot described_;
    PilotQuestion question_;
    // The latest question was about one of these. With neither, its answer is not wanted.
    std::optional<Ticks> asked_tick_;
    std::optional<Run> asked_run_;
    PilotOutput held_;
    // In real time, how long the game waits for the next answer.
    PilotConnection::Clock::duration next_wait_;
};

}  // namespace toroids
