#include "pilots/pilot_connection.hpp"

#include <fmt/format.h>

#include <system_error>

#include "toroids/ai/core/names.hpp"

#include "platform/shell.hpp"

namespace toroids {
namespace {

using namespace std::chrono_literals;

// A program's child can hold the pipe open after the program has exited, so a wait is interrupted
// this often to look for an exit.
constexpr auto exit_check_period = 50ms;
// A longer time between two reads means that the game was paused.
constexpr auto longest_frame = 250ms;
// A program that exits closes its output a moment before it has a status.
constexpr auto time_from_close_to_exit = 500ms;
// A program that answers `hello` too would be a tick behind for ever. Its second line comes soon
// after its first.
constexpr auto wait_for_second_line = 20ms;

platform::Subprocess start_program(const PilotCommand& command) try {
    return platform::Subprocess(command.words);
} catch (const std::system_error& error) {
    const std::string& program = command.words.front();
    const bool is_script = program.find('.') != std::string::npos;
    throw ProtocolError(fmt::format("could not be started: '{}': {}{}", program,
                                    error.code().message(),
                                    is_script ? ". Write a script after its interpreter, as in " +
                                                    platform::shell_examples().python_pilot
                                              : ""));
}

}  // namespace

PilotConnection::PilotConnection(const PilotCommand& command)
    : timeout_(command.timeout), process_(start_program(command)) {}

void PilotConnection::ask(std::string_view lines) {
    if (has_answered_) read(0ms);
    reject_unasked_output();
    process_.write(lines);
    waited_.emplace();
    last_read_at_ = Clock::now();
}

std::optional<std::string> PilotConnection::poll_answer(Clock::duration wait) {
    const Clock::time_point until = Clock::now() + wait;
    std::size_t end = std::string::npos;
    while (true) {
        const bool has_read = read(until - Clock::now());
        end = unread_.find('\n');
        if (std::min(end, unread_.size()) > max_line_bytes)
            throw ProtocolError("flooded its output with a line over the limit of 1 MiB: " +
                                quoted_output(unread_));
        if (end != std::string::npos) break;
        // Time for which the game was paused does not count against the program.
        *waited_ += std::min<Clock::duration>(Clock::now() - last_read_at_, longest_frame);
        last_read_at_ = Clock::now();
        if (*waited_ >= timeout_) reject_timeout();
        if (!has_read) reject_exit();
        if (!has_read && Clock::now() >= until) return std::nullopt;
    }
    std::string answer = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    waited_.reset();
    has_answered_ = true;
    return answer;
}

std::string PilotConnection::wait_for_answer() {
    const bool is_first = !has_answered_;
    std::optional<std::string> answer;
    while (!answer) answer = poll_answer(exit_check_period);
    if (is_first && unread_.empty()) read(wait_for_second_line);
    return *answer;
}

bool PilotConnection::read(Clock::duration wait) {
    const Clock::duration longest = process_.has_closed_output() ? 1ms : exit_check_period;
    const std::string output =
        process_.read(std::chrono::ceil<std::chrono::milliseconds>(std::clamp(wait, {}, longest)));
    unread_ += output;
    return !output.empty();
}

void PilotConnection::reject_unasked_output() const {
    if (!unread_.empty())
        throw ProtocolError(fmt::format(
            "flooded its output with more lines than it was asked for, such as {}. Answer each "
            "`state` with one line and `hello` with none, and print anything else to stderr",
            quoted_output(unread_)));
    if (process_.has_unwritten_input())
        throw ProtocolError("answered without reading its input; read each `state` first");
}

void PilotConnection::reject_exit() {
    if (const auto exit = process_.exit()) {
        // It may have written its answer since the last read.
        if (read(0ms)) return;
        throw ProtocolError(
            exit->signal.empty()
                ? fmt::format("exited with status {}", exit->status)
                : fmt::format("exited on signal {} ({})", exit->status, exit->signal));
    }
    if (!process_.has_closed_output()) return;
    if (!closed_at_) closed_at_ = Clock::now();
    if (Clock::now() - *closed_at_ >= time_from_close_to_exit)
        throw ProtocolError("closed its standard output");
}

void PilotConnection::reject_timeout() const {
    throw ProtocolError(
        fmt::format(
            "was silent for {:g} s, the limit that --pilot-timeout sets. {}", timeout_.count(),
            unread_.empty()
                ? "Answer every `state`, and flush stdout after each answer"
                : "It wrote " + quoted_output(unread_) + "; end each answer with a newline"),
        true);
}

void PilotConnection::close(std::string_view line) {
    process_.write(line);
    process_.close_input();
    closed_at_ = Clock::now();
}

bool PilotConnection::poll_exit(Clock::duration wait) {
    const Clock::time_point until = Clock::now() + wait;
    while (!process_.exit() && Clock::now() - *closed_at_ < time_to_exit) {
        read(until - Clock::now());
        unread_.clear();
        if (Clock::now() >= until) return false;
    }
    return true;
}

std::string quoted_output(std::string_view output) {
    constexpr std::size_t max_bytes = 70;
    const std::string_view line = output.substr(0, output.find('\n'));
    const std::string_view start = leading_text(line, max_bytes);
    // A NUL would end the message.
    return fmt::format("'{}{}'", ai::printable(start), start.size() < line.size() ? "..." : "");
}

std::string_view leading_text(std::string_view text, std::size_t max_bytes) {
    if (text.size() <= max_bytes) return text;
    const auto continues_character = [&](std::size_t i) {
        return (static_cast<unsigned char>(text[i]) & 0xc0U) == 0x80U;
    };
    while (max_bytes > 0 && continues_character(max_bytes)) --max_bytes;
    return text.substr(0, max_bytes);
}

}  // namespace toroids
