// A replay that has been read from a file. It stays encoded, and is decoded one segment at a time.
#pragma once

#include <filesystem>

#include "match/pilot_annotation.hpp"
#include "replay/frame_delta_coder.hpp"
#include "replay/replay_assets.hpp"

namespace toroids {

/// Up to two seconds of a replay.
struct ReplaySegment {
    Ticks first;
    int count = 0;
    std::shared_ptr<const ReplayAssets> assets;
    std::string input_bytes;
    std::string frame_bytes;
    std::string event_bytes;
    std::string annotation_bytes;

    /// These functions return one element per tick, and can throw ReplayError.
    std::vector<EncodedFrame> encoded_frames() const;
    std::vector<Frame> frames() const;
    std::vector<std::string_view> events() const;
    std::vector<AnnotationsBySeat> annotations() const;
};

struct Replay {
    std::string name;  ///< the file's name
    std::string header_bytes;
    std::vector<ReplaySegment> segments;  ///< at least one, with no gap or overlap from tick 0
    bool is_truncated = false;

    Ticks end() const { return segments.back().first + Ticks{segments.back().count - 1}; }
    bool has_annotations() const;
    const ReplaySegment& segment_at(Ticks tick) const;
    /// Returns a sentence that tells the player that the replay is truncated.
    std::string truncation_notice() const;
};

/// Both functions throw ReplayError, whose what() begins with the file's name.
Replay parse_replay(std::string_view bytes, const std::string& name);
Replay read_replay(const std::filesystem::path& file);

/// Formats a time as minutes, seconds and tenths: "1:07.5".
std::string clock_time(Ticks time);

}  // namespace toroids
