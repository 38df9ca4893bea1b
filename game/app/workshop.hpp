// Hot reload. It watches the files that the game was made from, and hands the shell what they
// become, or the error that they hold.
#pragma once

#include <chrono>
#include <map>

#include "app/commands.hpp"

namespace toroids {

class Workshop {
public:
    /// All three must outlive it. Make it as soon as the library has been read.
    Workshop(const Options& options, const Library& library, const Store& store);

    /// Call it once a frame. It looks five times a second.
    void poll(Shell& shell);
    /// A change is taken up once two looks agree, so that a file which an editor is half way
    /// through saving is not.
    void look(Shell& shell);

private:
    using Clock = std::chrono::steady_clock;
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    struct Stamps {
        std::map<std::filesystem::path, Stamp> library;
        Stamp level;

        bool operator==(const Stamps&) const = default;
    };

    static Stamp stamp_of(const std::filesystem::path& file);
    Stamps stamps() const;
    void follow(const Source& level);

    const Options& options_;
    const Library& library_;
    const Store& store_;
    std::filesystem::path level_;  // that is being played, which may be the user's own
    bool has_fault_ = false;
    Stamps seen_;
    Stamps loaded_;
    Clock::time_point next_look_;
};

}  // namespace toroids
