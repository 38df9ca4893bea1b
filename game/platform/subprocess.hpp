// A child process whose standard input and output are pipes. Its standard error is the game's.
//
// Nothing here blocks for longer than it is asked to. The process and those that it starts are
// killed when the object is destroyed, or when the game ends in any way.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace toroids::platform {

struct ProcessExit {
    int status = 0;
    /// If a signal ended the process, its description, such as "Segmentation fault".
    std::string signal;
};

class Subprocess {
public:
    /// Runs the program `words[0]`, found on the PATH, with no shell. Throws std::system_error.
    explicit Subprocess(std::vector<std::string> words);
    ~Subprocess();
    Subprocess(const Subprocess&) = delete;
    Subprocess(Subprocess&&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    Subprocess& operator=(Subprocess&&) = delete;

    /// Writes as much as the pipe will take. read() writes the rest.
    void write(std::string_view text);
    bool has_unwritten_input() const;
    /// Closes the process's input, once all of it has been written.
    void close_input();

    /// Returns the next part of the output. The result is empty if none came within `wait`, and may
    /// be empty sooner.
    std::string read(std::chrono::milliseconds wait);
    bool has_closed_output() const;
    /// Returns nothing while the process runs.
    std::optional<ProcessExit> exit() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace toroids::platform
