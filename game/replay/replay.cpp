#include "replay/replay.hpp"

#include <fmt/format.h>

#include <fstream>
#include <utility>

#include "replay/annotation_records.hpp"
#include "replay/replay_chunks.hpp"

namespace toroids {
namespace {

constexpr std::uint32_t max_segment_ticks = 600;
constexpr std::size_t max_replay_bytes = std::size_t{1} << 29U;

// A segment that overlaps earlier segments replaces them: the match was rewound.
void add_segment(Replay& replay, std::string_view body,
                 std::shared_ptr<const ReplayAssets> replay_assets) {
    const std::uint32_t first = read_varint(body);
    const std::uint32_t count = read_varint(body);
    const int next = replay.segments.empty() ? 0 : replay.end().count + 1;
    if (!replay_assets || std::cmp_greater(first, next) || count == 0 || count > max_segment_ticks)
        throw ReplayError(
            fmt::format("it is damaged: a part is missing at {}", clock_time({next})));

    ReplaySegment segment{
        {static_cast<std::int32_t>(first)}, static_cast<int>(count), std::move(replay_assets)};
    for (std::string* part : {&segment.input_bytes, &segment.frame_bytes, &segment.event_bytes})
        *part = read_string(body);
    if (!body.empty()) segment.annotation_bytes = read_string(body);
    while (!replay.segments.empty() && replay.segments.back().first >= segment.first)
        replay.segments.pop_back();
    if (!replay.segments.empty())
        replay.segments.back().count = (segment.first - replay.segments.back().first).count;
    replay.segments.push_back(std::move(segment));
}

}  // namespace

std::vector<EncodedFrame> ReplaySegment::encoded_frames() const {
    FrameDeltaCoder coder;
    std::string_view bytes = frame_bytes;
    std::vector<EncodedFrame> all(static_cast<std::size_t>(count));
    for (EncodedFrame& encoded : all) encoded = coder.read(bytes);
    return all;
}

std::vector<Frame> ReplaySegment::frames() const {
    std::vector<Frame> all;
    for (const EncodedFrame& encoded : encoded_frames()) {
        decode_frame(encoded, all.emplace_back(assets->base_frame));
        assets->check(all.back());
    }
    return all;
}

std::vector<std::string_view> ReplaySegment::events() const {
    std::string_view bytes = event_bytes;
    std::vector<std::string_view> all(static_cast<std::size_t>(count));
    for (std::string_view& lines : all) lines = read_string(bytes);
    return all;
}

std::vector<AnnotationsBySeat> ReplaySegment::annotations() const {
    return read_annotations(annotation_bytes, count);
}

bool Replay::has_annotations() const {
    return std::ranges::any_of(
        segments, [](const ReplaySegment& segment) { return !segment.annotation_bytes.empty(); });
}

const ReplaySegment& Replay::segment_at(Ticks tick) const {
    return *std::prev(std::ranges::upper_bound(segments, tick, {}, &ReplaySegment::first));
}

std::string Replay::truncation_notice() const {
    return fmt::format("{} is cut short. It plays up to {}.", name, clock_time(end()));
}

Replay parse_replay(std::string_view bytes, const std::string& name) try {
    ReplayChunks chunks = unpack_chunks(bytes);
    Replay replay{.name = name, .is_truncated = chunks.is_truncated};
    std::shared_ptr<const ReplayAssets> replay_assets;
    for (ReplayChunk& chunk : chunks.complete) {
        if (chunk.tag == ReplayChunk::ReplayChunkTag::Header)
            replay.header_bytes = std::move(chunk.body);
        if (chunk.tag == ReplayChunk::ReplayChunkTag::Assets)
            replay_assets = std::make_shared<const ReplayAssets>(unpack_replay_assets(chunk.body));
        if (chunk.tag == ReplayChunk::ReplayChunkTag::Segment)
            add_segment(replay, chunk.body, replay_assets);
    }
    if (replay.segments.empty()) throw ReplayError("it is cut short before its first frame");
    return replay;
} catch (const ReplayError& error) {
    throw ReplayError(name + ": " + error.what());
}

Replay read_replay(const std::filesystem::path& file) {
    const auto fail = [&](const std::string& why) {
        throw ReplayError(file.string() + ": " + why);
    };
    std::error_code unreadable;
    if (std::filesystem::is_directory(file, unreadable)) fail("this is a folder; name a replay");
    std::ifstream stream(file, std::ios::binary);
    if (!stream) fail("cannot read the file: " + std::generic_category().message(errno));
    std::string bytes;
    for (std::array<char, 1U << 16U> block{}; stream && bytes.size() <= max_replay_bytes;) {
        stream.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    }
    if (bytes.size() > max_replay_bytes) fail("the file is larger than the limit of 512 MiB");
    return parse_replay(bytes, file.string());
}

std::string clock_time(Ticks time) {
    const int tenths = time.count * 10 / ticks_per_second;
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

}  // namespace toroids
