// The exchange of lines with one running program. Each question has exactly one line as its answer.
// The constructor, ask() and the functions that read throw ProtocolError.
#pragma once

#include "pilots/pilot_command.hpp"
#include "platform/subprocess.hpp"

namespace toroids {

/// A program has broken the protocol. what() is a clause about it, such as "exited with status 1".
class ProtocolError : public std::runtime_error {
public:
    explicit ProtocolError(const std::string& clause, bool was_silent = false)
        : std::runtime_error(clause), is_timeout(was_silent) {}

    bool is_timeout;
};

class PilotConnection {
public:
    using Clock = std::chrono::steady_clock;

    static constexpr std::size_t max_line_bytes = std::size_t{1} << 20U;
    /// A program may run for this long after its last message.
    static constexpr std::chrono::seconds time_to_exit{2};

    explicit PilotConnection(const PilotCommand& command);

    /// Sends lines, the last of which is a question. No other question may be open.
    void ask(std::string_view lines);
    bool is_waiting() const { return waited_.has_value(); }
    bool has_answered() const { return has_answered_; }
    /// Returns the answer to the open question, if it comes within `wait`.
    std::optional<std::string> poll_answer(Clock::duration wait);
    /// Waits for the answer to the open question.
    std::string wait_for_answer();

    /// Sends a last line, and closes the program's input.
    void close(std::string_view line);
    /// After close(), returns whether the program has exited or has had its time to, within `wait`.
    bool poll_exit(Clock::duration wait);

private:
    /// Returns whether anything was read.
    bool read(Clock::duration wait);
    void reject_unasked_output() const;
    void reject_exit();
    [[noreturn]] void reject_timeout() const;

    std::chrono::duration<double> timeout_;
    platform::Subprocess process_;
    std::string unread_;
    std::optional<Clock::duration> waited_;  // It is set while a question is open.
    Clock::time_point last_read_at_;
    std::optional<Clock::time_point> closed_at_;  // When either side closed its pipe.
    bool has_answered_ = false;
};

/// Returns the start of a program's output, in quotes, for a message.
std::string quoted_output(std::string_view output);
/// Returns as many whole UTF-8 characters of `text` as fit in `max_bytes`.
std::string_view leading_text(std::string_view text, std::size_t max_bytes);

}  // namespace toroids
