// Running real programs from a test: the game, a display for it, and xdotool.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace toroids::test {

std::filesystem::path program();

std::string read_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, const std::string& text);

/// Polls until `done`. The limit is only there to end a test that has failed.
bool eventually(const std::function<bool()>& done);

struct NonCopyable {
    NonCopyable() = default;
    ~NonCopyable() = default;
    NonCopyable(const NonCopyable&) = delete;
    NonCopyable(NonCopyable&&) = delete;
    NonCopyable& operator=(const NonCopyable&) = delete;
    NonCopyable& operator=(NonCopyable&&) = delete;
};

/// A folder that is deleted afterwards. Its name has a space in it, on purpose.
class TempFolder : NonCopyable {  // NOLINT(cppcoreguidelines-special-member-functions)
public:
    TempFolder();
    ~TempFolder();

    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

using Arguments = std::vector<std::string>;

/// Started through `env`, so the words may begin with NAME=value or -u NAME. It runs in a scratch
/// folder, which is also where the game will save unless it is told otherwise, and is ended if it
/// outlives this object.
class Process : NonCopyable {  // NOLINT(cppcoreguidelines-special-member-functions)
public:
    explicit Process(const Arguments& words);
    ~Process();

    /// Its exit status, or -1 if it was killed or will not end.
    int wait();
    bool is_running();
    /// The most memory that it has had resident so far, in MB; zero once it has ended.
    double peak_megabytes() const;
    std::string out() const { return read_file(scratch_ / "out"); }
    std::string err() const { return read_file(scratch_ / "err"); }

private:
    TempFolder scratch_;
    pid_t pid_;
    std::optional<int> status_;
};

/// An Xvfb of its own, 1280 by 720.
class VirtualDisplay {
public:
    VirtualDisplay();

    const std::string& name() const { return name_; }
    /// Returns what it printed.
    std::string xdotool(Arguments words) const;
    /// Four bytes a pixel, blue first.
    std::string pixels() const;

private:
    TempFolder scratch_;
    Process server_;
    std::string name_;
};

}  // namespace toroids::test
