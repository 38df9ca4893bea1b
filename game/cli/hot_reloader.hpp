// Hot reload. It watches the files that the game was made from, and hands the shell what they
// become, or the error that they hold.
#pragma once

#include <chrono>
#include <map>

#include "cli/commands.hpp"

namespace toroids {

class HotReloader {
public:
    /// All three must outlive it. Make it as soon as the library has been read.
    HotReloader(const CliOptions& options, const ContentLoader& library, const SaveStore& store);

    /// Call it once a frame. It looks five times a second.
    void poll(GameClient& shell);
    /// A change is taken up once two looks agree, so that a file which an editor is half way
    /// through saving is not.
    void look(GameClient& shell);

private:
    using Clock = std::chrono::steady_clock;
    using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    struct FileStamps {
        std::map<std::filesystem::path, FileStamp> library;
        FileStamp level;

        bool operator==(const FileStamps&) const = default;
    };

    static FileStamp stamp_of(const std::filesystem::path& file);
    FileStamps stamps() const;
    void follow(const SourceFile& level);

    const CliOptions& options_;
    const ContentLoader& library_;
    const SaveStore& store_;
    std::filesystem::path level_;  // that is being played, which may be the user's own
    bool has_fault_ = false;
    FileStamps seen_;
    FileStamps loaded_;
    Clock::time_point next_look_;
};

}  // namespace toroids
