#include "support/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace toroids::test {
namespace {

pid_t launch_process(ChildCommandLine command, const TempFolder& scratch) {
    command.insert(command.begin(), "env");
    std::vector<char*> argv;
    for (std::string& word : command) argv.push_back(word.data());
    argv.push_back(nullptr);
    const std::string folder = scratch / "";
    const pid_t pid = fork();
    if (pid < 0) throw std::runtime_error("cannot start " + command[1]);
    if (pid > 0) return pid;
    if (chdir(folder.c_str()) == 0 && setenv("XDG_DATA_HOME", folder.c_str(), 1) == 0) {
        dup2(creat("out", 0600), STDOUT_FILENO);
        dup2(creat("err", 0600), STDERR_FILENO);
        execvp(argv[0], argv.data());
    }
    _exit(127);
}

}  // namespace

std::filesystem::path program_path() { return TOROIDS_PROGRAM; }

std::string read_file(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

void write_file(const std::filesystem::path& file, const std::string& text) {
    std::ofstream(file, std::ios::binary) << text;
}

bool eventually(const std::function<bool()>& done) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!done()) {
        if (std::chrono::steady_clock::now() > limit) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
    }
    return true;
}

TempFolder::TempFolder() {
    std::string name = std::filesystem::temp_directory_path() / "toroids test XXXXXX";
    if (!mkdtemp(name.data())) throw std::runtime_error("cannot make a scratch folder");
    path_ = name;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

ChildProcess::ChildProcess(const ChildCommandLine& command)
    : pid_(launch_process(command, scratch_)) {}

ChildProcess::~ChildProcess() {
    if (!is_running()) return;
    kill(pid_, SIGTERM);
    wait();
    if (is_running()) kill(pid_, SIGKILL);
}

double ChildProcess::peak_megabytes() const {
    std::ifstream status("/proc/" + std::to_string(pid_) + "/status");
    double kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> kilobytes;
    }
    return kilobytes / 1024;
}

bool ChildProcess::is_running() {
    int status = 0;
    if (!status_ && waitpid(pid_, &status, WNOHANG) == pid_)
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return !status_;
}

int ChildProcess::wait() {
    eventually([&] { return !is_running(); });
    return status_.value_or(-1);
}

VirtualDisplay::VirtualDisplay()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp",
               "-noreset", "-fbdir", scratch_ / ""}) {
    eventually([&] { return server_.out().ends_with('\n') || !server_.is_running(); });
    const std::string number = server_.out();
    if (number.empty()) throw std::runtime_error("Xvfb did not start: " + server_.err());
    name_ = ':' + number.substr(0, number.size() - 1);
}

std::string VirtualDisplay::xdotool(ChildCommandLine command) const {
    command.insert(command.begin(), {"DISPLAY=" + name_, "xdotool"});
    ChildProcess tool(command);
    tool.wait();
    const std::string printed = tool.out();
    return printed.substr(0, printed.find('\n'));
}

std::string VirtualDisplay::pixels() const {
    constexpr std::size_t bytes = std::size_t{1280} * 720 * 4;
    const std::string dump = read_file(scratch_ / "Xvfb_screen0");
    return dump.substr(dump.size() - bytes);
}

}  // namespace toroids::test
