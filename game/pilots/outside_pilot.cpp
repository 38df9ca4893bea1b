#include "pilots/outside_pilot.hpp"

#include <fmt/format.h>

#include "expedition/run_autopilot.hpp"

namespace toroids {
namespace {

using namespace std::chrono_literals;

// In real time, a program that keeps up is given these times, so that it flies the game that it
// would in `sim`. The first is for an interpreter to start, while the level fades in.
constexpr auto wait_at_start = 150ms;
constexpr auto wait_if_punctual = 2ms;

constexpr std::size_t max_pilot_warnings = 20;

}  // namespace

OutsidePilot::OutsidePilot(PilotCommand command, PlayerSeat seat, std::uint64_t seed,
                           PilotPacing pacing, WarningCallback warn)
    : command_(std::move(command)),
      seat_(seat),
      seed_(seed),
      pacing_(pacing),
      warn_(std::move(warn)),
      next_wait_(wait_at_start) {}

void OutsidePilot::begin_match() {
    asked_tick_.reset();
    asked_run_.reset();
    held_ = {};
}

void OutsidePilot::ask(const Match& match) {
    const World& world = match.world;
    if (asked_tick_ > world.now) begin_match();  // The match has been rewound.
    if (is_busy() && !asked_tick_) receive(0ms);
    if (has_failed_ || is_busy() || asked_tick_ == world.now) return;
    std::string hello;
    if (!asked_tick_) {
        hello = hello_line(match, seat_, seed_);
        described_ = {world.players[index_of(seat_)].upgraded_type, world.level_map};
    }
    asked_tick_ = world.now;
    asked_run_.reset();
    send(hello, state_message(match, seat_, described_));
}

PilotOutput OutsidePilot::fly(const Match& match) {
    ask(match);
    if (is_busy()) {
        std::optional<PilotAnswer> answer = receive(next_wait_);
        next_wait_ = answer && asked_tick_ == match.world.now ? wait_if_punctual : 0ms;
        if (answer && asked_tick_) hold(std::move(*answer));
        if (!answer && asked_tick_) warn_if_late(match.world.now - *asked_tick_);
    }
    const PilotOutput output = held_;
    // These act once, and are not held.
    held_.command.upgrade_pick.reset();
    held_.command.call_out = false;
    if (held_.command.ability == ShipAbility::Hyperspace) held_.command.ability = ShipAbility::None;
    return output;
}

void OutsidePilot::hold(PilotAnswer answer) {
    held_.command = answer.command;
    if (answer.pick) held_.command.upgrade_pick = static_cast<std::uint8_t>(*answer.pick);
    // An annotation that has not changed keeps its address, and so is recorded only once.
    PilotAnnotation& annotation = answer.annotation;
    if (annotation.label.empty() && annotation.shapes.empty()) {
        held_.annotation.reset();
    } else if (!held_.annotation || *held_.annotation != annotation) {
        held_.annotation = std::make_shared<const PilotAnnotation>(std::move(annotation));
    }
}

std::optional<RunChoice> OutsidePilot::choose(const ExpeditionDef& def, const Run& run) {
    if (has_failed_) return autopilot_choice(def, run);
    if (!is_busy()) {
        begin_match();
        asked_run_ = run;
        send(connection_ ? "" : hello_line(def, run, seat_), state_message(def, run, seat_));
    }
    const std::optional<PilotAnswer> answer = receive(0ms);
    if (!answer || asked_run_ != run) return std::nullopt;
    return answer->pick ? choices_of(def, run).at(*answer->pick) : autopilot_choice(def, run);
}

void OutsidePilot::send(const std::string& hello, StateMessage state) try {
    if (!connection_) connection_.emplace(command_);
    question_ = std::move(state.question);
    connection_->ask(hello + state.line);
} catch (const ProtocolError& error) {
    fail(error);
}

std::optional<PilotAnswer> OutsidePilot::receive(
    PilotConnection::Clock::duration real_time_wait) try {
    const std::optional<std::string> line = pacing_ == PilotPacing::Lockstep
                                                ? connection_->wait_for_answer()
                                                : connection_->poll_answer(real_time_wait);
    if (!line) return std::nullopt;
    PilotAnswer answer = read_answer(*line, question_);
    for (const std::string& warning : answer.warnings) warn_once(warning);
    return answer;
} catch (const ProtocolError& error) {
    fail(error);
}

void OutsidePilot::warn_once(const std::string& clause) {
    if (warnings_given_.size() < max_pilot_warnings && warnings_given_.insert(clause).second)
        warn_(fmt::format("warning: the pilot '{}' {}", command_.text, clause));
}

// An interpreter may be slow to start, so the first answer has longer.
void OutsidePilot::warn_if_late(Ticks waited) {
    if (!connection_->has_answered()) {
        if (waited >= to_ticks(2))
            warn_once("has not answered yet. Does it flush stdout after each answer?");
    } else if (waited >= to_ticks(0.25f)) {
        warn_once(
            "is slow to answer, so its ship holds its last controls. `sim` would wait for it");
    }
}

void OutsidePilot::fail(const ProtocolError& error) {
    const std::string when =
        connection_ && asked_tick_ ? fmt::format("at tick {}, ", asked_tick_->count) : "";
    connection_.reset();
    has_failed_ = true;
    held_ = {};
    throw PilotError(seat_, fmt::format("{}the pilot '{}' {}", when, command_.text, error.what()),
                     error.is_timeout);
}

void OutsidePilot::end(const std::string& result_line) {
    if (connection_) connection_->close(end_line(result_line));
}

bool OutsidePilot::poll_exit(PilotConnection::Clock::duration wait) {
    return !connection_ || connection_->poll_exit(wait);
}

}  // namespace toroids
