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
    ProcessGroup(std::vector<std::string> words, int input, int output) {
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(),
                               [](std::string& word) { return word.data(); });
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        const int error =
            posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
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

private:
    pid_t id_ = 0;
};

}  // namespace

struct Subprocess::State {
    // The game keeps the read end of `input` open, so a write never raises SIGPIPE.
    Pipe input;
    Pipe output;
    // Nothing is written to this pipe. It closes when the game ends, even by SIGKILL, and the
    // watchdog then kills the program's group.
    Pipe watchdog_input;
    ProcessGroup program;
    ProcessGroup watchdog;
    std::string unwritten;
    bool is_closing = false;

    explicit State(std::vector<std::string> words)
        : program(std::move(words), input.read_end(), output.write_end()),
          watchdog({"/bin/sh", "-c", "read -r line; kill -s KILL -- \"-$0\" 2>/dev/null",
                    std::to_string(program.id())},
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

Subprocess::~Subprocess() = default;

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
    siginfo_t info{};
    ::waitid(P_PID, static_cast<id_t>(state_->program.id()), &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid == 0) return std::nullopt;
    return ProcessExit{info.si_status,
                       info.si_code == CLD_EXITED ? "" : ::strsignal(info.si_status)};
}

}  // namespace toroids::platform
