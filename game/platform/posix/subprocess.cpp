#include "platform/subprocess.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <mutex>
#include <random>
#include <system_error>
#include <utility>

// macOS does not declare it in any header.
// NOLINTNEXTLINE(readability-redundant-declaration,cppcoreguidelines-avoid-non-const-global-variables)
extern char** environ;

namespace toroids::platform {
namespace {

// A pipe whose ends are closed in every child, unless they are given to it as standard streams.
class Pipe {
public:
    Pipe() {
        if (::pipe(ends_.data()) != 0) throw std::system_error(errno, std::generic_category());
        for (const int end : ends_) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    ~Pipe() {
        close_read_end();
        close_write_end();
    }
    Pipe(const Pipe&) = delete;
    Pipe(Pipe&&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    Pipe& operator=(Pipe&&) = delete;

    // An end that has been closed is -1, which poll() ignores.
    int read_end() const { return ends_[0]; }
    int write_end() const { return ends_[1]; }
    void close_read_end() { close_end(ends_[0]); }
    void close_write_end() { close_end(ends_[1]); }

private:
    static void close_end(int& end) {
        if (end >= 0) ::close(std::exchange(end, -1));
    }

    std::array<int, 2> ends_{};
};

// A child that leads a new process group. It is not reaped until the group has been killed, so its
// id cannot pass to another process.
class ProcessGroup {
public:
    /// `variable` is added to the child's environment, unless it is empty.
    ProcessGroup(std::vector<std::string> words, int input, int output, std::string variable = {}) {
        std::vector<char*> environment;
        if (!variable.empty()) environment.push_back(variable.data());
        for (char** entry = environ; *entry != nullptr; ++entry) environment.push_back(*entry);
        environment.push_back(nullptr);
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(),
                               [](std::string& word) { return word.data(); });
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
#if __GLIBC__ == 2 && __GLIBC_MINOR__ >= 34
        // The game's own streams, such as a replay that is being written, are not marked to close.
        posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
#endif
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        const int error = posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(),
                                       environment.data());
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) throw std::system_error(error, std::generic_category());
    }
    ~ProcessGroup() {
        ::kill(-id_, SIGKILL);
        ::kill(id_, SIGKILL);  // The leader may have moved to another group.
        while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup(ProcessGroup&&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;
    ProcessGroup& operator=(ProcessGroup&&) = delete;

    pid_t id() const { return id_; }
    /// Returns the leader's status, in which `si_pid` is 0 if it is running. It is not reaped.
    siginfo_t wait(int options) const {
        siginfo_t info{};
        while (::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOWAIT | options) < 0 &&
               errno == EINTR) {
        }
        return info;
    }

private:
    pid_t id_ = 0;
};

// Waits for its input to close, and then kills the process group $0. A process can leave its group,
// as `timeout` and `setsid` do, so it also kills each one that has inherited the variable $1. One
// of those may start another meanwhile, so it looks again.
constexpr const char* watchdog_script = R"(
read -r line
exec 2>/dev/null
kill -s KILL -- "-$0"
for round in 1 2 3 4 5; do
    files=$(grep -lFxz -e "$1" /proc/[0-9]*/environ)
    [ -n "$files" ] || exit
    for file in $files; do
        folder=${file%/environ}
        kill -s KILL "${folder#/proc/}"
    done
done)";

std::string unique_variable() {
    std::random_device entropy;
    return "TOROIDS_PILOT_" + std::to_string(entropy()) + '_' + std::to_string(entropy()) + "=1";
}

}  // namespace

struct Subprocess::State {
    // The game keeps the read end of `input` open, so a write never raises SIGPIPE.
    Pipe input;
    Pipe output;
    // Nothing is written to this pipe. It closes when the game ends, even by SIGKILL, and the
    // watchdog then kills the program.
    Pipe watchdog_input;
    std::string variable = unique_variable();
    ProcessGroup program;
    ProcessGroup watchdog;
    std::string unwritten;
    bool is_closing = false;

    explicit State(std::vector<std::string> words)
        : program(std::move(words), input.read_end(), output.write_end(), variable),
          watchdog({"/bin/sh", "-c", watchdog_script, std::to_string(program.id()), variable},
                   watchdog_input.read_end(), STDERR_FILENO) {
        output.close_write_end();
        ::fcntl(input.write_end(), F_SETFL, O_NONBLOCK);
    }

    void flush() {
        if (!unwritten.empty()) {
            const ssize_t count = ::write(input.write_end(), unwritten.data(), unwritten.size());
            if (count > 0) unwritten.erase(0, static_cast<std::size_t>(count));
        }
        if (is_closing && unwritten.empty()) input.close_write_end();
    }
};

Subprocess::Subprocess(std::vector<std::string> words) {
    // A child of another thread would inherit a pipe that has not yet been marked to close.
    static std::mutex spawning;
    const std::scoped_lock lock(spawning);
    state_ = std::make_unique<State>(std::move(words));
}

Subprocess::~Subprocess() {
    state_->watchdog_input.close_write_end();
    state_->watchdog.wait(0);
}

void Subprocess::write(std::string_view text) {
    state_->unwritten += text;
    state_->flush();
}

bool Subprocess::has_unwritten_input() const { return !state_->unwritten.empty(); }

void Subprocess::close_input() {
    state_->is_closing = true;
    state_->flush();
}

std::string Subprocess::read(std::chrono::milliseconds wait) {
    std::array pipes{pollfd{state_->output.read_end(), POLLIN, 0},
                     pollfd{has_unwritten_input() ? state_->input.write_end() : -1, POLLOUT, 0}};
    ::poll(pipes.data(), pipes.size(), static_cast<int>(wait.count()));
    state_->flush();
    if (pipes[0].revents == 0) return {};
    std::array<char, 1U << 16U> block;
    const ssize_t count = ::read(state_->output.read_end(), block.data(), block.size());
    if (count == 0) state_->output.close_read_end();
    return {block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

bool Subprocess::has_closed_output() const { return state_->output.read_end() < 0; }

std::optional<ProcessExit> Subprocess::exit() const {
    const siginfo_t info = state_->program.wait(WNOHANG);
    if (info.si_pid == 0) return std::nullopt;
    return ProcessExit{info.si_status,
                       info.si_code == CLD_EXITED ? "" : ::strsignal(info.si_status)};
}

}  // namespace toroids::platform
