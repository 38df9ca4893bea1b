// Runs real programs from a test: the game, a virtual display for it, and xdotool.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace toroids::test {

std::filesystem::path program_path();

std::string read_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, const std::string& text);

/// Polls until `done` returns true. Returns false after 60 s, a timeout that only a failing test
/// should reach.
bool eventually(const std::function<bool()>& done);

struct NonCopyable {
    NonCopyable() = default;
    ~NonCopyable() = default;
    NonCopyable(const NonCopyable&) = delete;
    NonCopyable(NonCopyable&&) = delete;
    NonCopyable& operator=(const NonCopyable&) = delete;
    NonCopyable& operator=(NonCopyable&&) = delete;
};

/// A temporary folder that the destructor deletes. Its name contains a space on purpose.
class TempFolder : NonCopyable {  // NOLINT(cppcoreguidelines-special-member-functions)
public:
    TempFolder();
    ~TempFolder();

    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

using ChildCommandLine = std::vector<std::string>;

/// A child process. It is started through `env`, so its command may begin with NAME=value or -u
/// NAME. It runs in a temporary folder, which is also where the game saves by default. The
/// destructor ends the process if it is still running.
class ChildProcess : NonCopyable {  // NOLINT(cppcoreguidelines-special-member-functions)
public:
    explicit ChildProcess(const ChildCommandLine& command);
    ~ChildProcess();

    /// Waits for the process. Returns its exit status, or -1 if it was killed or did not end in
    /// time.
    int wait();
    bool is_running();
    /// Returns the peak resident memory so far, in MB, or zero once the process has ended.
    double peak_megabytes() const;
    std::string out() const { return read_file(scratch_ / "out"); }
    std::string err() const { return read_file(scratch_ / "err"); }

private:
    TempFolder scratch_;
    pid_t pid_;
    std::optional<int> status_;
};

/// A private Xvfb server with a screen of 1280 by 720 pixels.
class VirtualDisplay {
public:
    VirtualDisplay();

    const std::string& name() const { return name_; }
    /// Runs xdotool on this display, and returns the first line that it prints.
    std::string xdotool(ChildCommandLine command) const;
    /// Returns the screen's contents, at four bytes per pixel, blue first.
    std::string pixels() const;

private:
    TempFolder scratch_;
    ChildProcess server_;
    std::string name_;
};

}  // namespace toroids::test
