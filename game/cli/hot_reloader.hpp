// Hot reload. Polls the content files, and when they change gives the GameClient either the new
// content or the error that stopped it from loading.
#pragma once

#include <chrono>
#include <map>

#include "cli/commands.hpp"

namespace toroids {

class HotReloader {
public:
    /// `options` and `store` must outlive the reloader. Construct it as soon as the content has
    /// been loaded.
    HotReloader(const CliOptions& options, const ContentLoader& loader, const SaveStore& store);

    /// Call this once a frame. It calls check_for_changes() five times a second.
    void poll(GameClient& client);
    /// Reloads only when two consecutive checks see the same stamps, so that a file which an editor
    /// is still writing is not loaded.
    void check_for_changes(GameClient& client);

private:
    using Clock = std::chrono::steady_clock;
    using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    struct FileStamps {
        std::map<std::filesystem::path, FileStamp> content_files;
        FileStamp level;

        bool operator==(const FileStamps&) const = default;
    };

    static FileStamp stamp_of(const std::filesystem::path& file);
    FileStamps read_stamps() const;
    void watch_level(const GameContent& level);

    const CliOptions& options_;
    ContentLoader loader_;  // The last one that loaded without an error.
    const SaveStore& store_;
    std::filesystem::path level_;  // The current level's file. A generated level has none.
    bool has_error_ = false;
    FileStamps seen_stamps_;
    FileStamps loaded_stamps_;
    Clock::time_point next_check_at_;
};

}  // namespace toroids
