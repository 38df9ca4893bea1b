#include "replay/replay.hpp"

#include <fmt/format.h>

#include <fstream>
#include <utility>

#include "replay/replay_chunks.hpp"

namespace toroids {
namespace {

constexpr std::uint32_t longest_reel = 600;
constexpr std::size_t largest_file = std::size_t{1} << 29U;

// A segment that overlaps earlier segments replaces them: the match was rewound.
void add_reel(Replay& replay, std::string_view body, std::shared_ptr<const ReplayAssets> props) {
    const std::uint32_t first = take_number(body);
    const std::uint32_t count = take_number(body);
    const int next = replay.reels.empty() ? 0 : replay.end().count + 1;
    if (!props || std::cmp_greater(first, next) || count == 0 || count > longest_reel)
        throw ReplayError(
            fmt::format("it is damaged: a part is missing at {}", clock_time({next})));

    ReplaySegment reel{
        {static_cast<std::int32_t>(first)}, static_cast<int>(count), std::move(props)};
    for (std::string* part : {&reel.cues, &reel.film, &reel.log}) *part = take_text(body);
    while (!replay.reels.empty() && replay.reels.back().first >= reel.first)
        replay.reels.pop_back();
    if (!replay.reels.empty())
        replay.reels.back().count = (reel.first - replay.reels.back().first).count;
    replay.reels.push_back(std::move(reel));
}

}  // namespace

std::vector<EncodedFrame> ReplaySegment::stills() const {
    FrameDeltaCoder coder;
    std::string_view bytes = film;
    std::vector<EncodedFrame> all(static_cast<std::size_t>(count));
    for (EncodedFrame& still : all) still = coder.take(bytes);
    return all;
}

std::vector<Frame> ReplaySegment::frames() const {
    std::vector<Frame> all;
    for (const EncodedFrame& still : stills()) {
        develop(still, all.emplace_back(props->blank));
        props->check(all.back());
    }
    return all;
}

std::vector<std::string_view> ReplaySegment::events() const {
    std::string_view bytes = log;
    std::vector<std::string_view> all(static_cast<std::size_t>(count));
    for (std::string_view& lines : all) lines = take_text(bytes);
    return all;
}

const ReplaySegment& Replay::reel_at(Ticks tick) const {
    return *std::prev(std::ranges::upper_bound(reels, tick, {}, &ReplaySegment::first));
}

std::string Replay::cut_notice() const {
    return fmt::format("{} is cut short. It plays up to {}.", name, clock_time(end()));
}

Replay parse_replay(std::string_view bytes, const std::string& name) try {
    ReplayChunks chunks = unpack(bytes);
    Replay replay{.name = name, .is_cut = chunks.is_cut};
    std::shared_ptr<const ReplayAssets> props;
    for (ReplayChunk& chunk : chunks.whole) {
        if (chunk.tag == ReplayChunk::ChunkTag::Opening) replay.opening = std::move(chunk.body);
        if (chunk.tag == ReplayChunk::ChunkTag::Props)
            props = std::make_shared<const ReplayAssets>(unpack_props(chunk.body));
        if (chunk.tag == ReplayChunk::ChunkTag::Reel) add_reel(replay, chunk.body, props);
    }
    if (replay.reels.empty()) throw ReplayError("it is cut short before its first frame");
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
    for (std::array<char, 1U << 16U> block{}; stream && bytes.size() <= largest_file;) {
        stream.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    }
    if (bytes.size() > largest_file) fail("the file is larger than the limit of 512 MiB");
    return parse_replay(bytes, file.string());
}

std::string clock_time(Ticks time) {
    const int tenths = time.count * 10 / ticks_a_second;
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

}  // namespace toroids
