// A replay that has been read. It is kept as it was written, and decoded a reel at a time.
#pragma once

#include <filesystem>

#include "replay/frame_delta_coder.hpp"
#include "replay/replay_assets.hpp"

namespace toroids {

/// Up to two seconds.
struct ReplaySegment {
    Ticks first;
    int count = 0;
    std::shared_ptr<const ReplayAssets> props;
    std::string cues;
    std::string film;
    std::string log;

    /// Each has one for every tick, and throws ReplayError.
    std::vector<EncodedFrame> stills() const;
    std::vector<Frame> frames() const;
    std::vector<std::string_view> events() const;
};

struct Replay {
    std::string name;  ///< of its file
    std::string opening;
    std::vector<ReplaySegment> reels;  ///< at least one, with no gap or overlap from tick 0
    bool is_cut = false;

    Ticks end() const { return reels.back().first + Ticks{reels.back().count - 1}; }
    const ReplaySegment& reel_at(Ticks tick) const;
    /// A sentence to say that it is cut short.
    std::string cut_notice() const;
};

/// Each throws ReplayError, whose what() begins with the file's name.
Replay parse_replay(std::string_view bytes, const std::string& name);
Replay read_replay(const std::filesystem::path& file);

/// "1:07.5".
std::string clock_time(Ticks time);

}  // namespace toroids
