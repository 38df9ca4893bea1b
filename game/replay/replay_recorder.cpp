#include "replay/replay_recorder.hpp"

#include "match/state_hash.hpp"
#include "replay/annotation_records.hpp"
#include "replay/replay_assets.hpp"
#include "replay/replay_chunks.hpp"

namespace toroids {
namespace {

constexpr int segment_ticks = 2 * ticks_per_second;
constexpr int hash_period = ticks_per_second;

}  // namespace

ReplayRecorder::ReplayRecorder(const ReplayHeader& header, std::ostream* copy) : copy_(copy) {
    ReplayChunk chunk{ReplayChunk::ReplayChunkTag::Header};
    write_header(chunk.body, header);
    const LevelDef& level = header.content->level;
    write(
        replay_signature(level.forces_result ? ReplayFormat::Duels : replay_format_for(level.map)));
    write(pack_chunk(chunk));
}

void ReplayRecorder::add(const Match& match, const TickInput& input, const Frame& frame,
                         const std::string& events) {
    const Ticks now = match.world.now;
    if (now != segment_.first + Ticks{segment_.count} || match.content != assets_written_for_)
        flush_segment();
    if (std::exchange(assets_written_for_, match.content) != match.content)
        write(pack_chunk({ReplayChunk::ReplayChunkTag::Assets, pack_replay_assets(match)}));

    if (std::exchange(segment_.latest_annotations, input.annotations) != input.annotations)
        write_annotation_change(segment_.annotations, segment_.count, input.annotations);
    if (segment_.count++ == 0) segment_.first = now;
    const bool is_checked = now.count % hash_period == 0 || !input.edits.empty();
    write_tick_record(segment_.inputs,
                      {input, is_checked ? std::optional(hash_of(match)) : std::nullopt});
    segment_.coder.write(segment_.frames, encode_frame(frame));
    write_string(segment_.events, events);
    if (segment_.count == segment_ticks) flush_segment();
}

std::string ReplayRecorder::file_bytes() {
    flush_segment();
    return file_ + pack_chunk({ReplayChunk::ReplayChunkTag::End});
}

void ReplayRecorder::close() {
    flush_segment();
    if (copy_)
        *std::exchange(copy_, nullptr)
            << pack_chunk({ReplayChunk::ReplayChunkTag::End}) << std::flush;
}

void ReplayRecorder::write(std::string_view bytes) {
    file_ += bytes;
    if (copy_) *copy_ << bytes << std::flush;
}

void ReplayRecorder::flush_segment() {
    if (segment_.count == 0) return;
    ReplayChunk chunk{ReplayChunk::ReplayChunkTag::Segment};
    write_varint(chunk.body, static_cast<std::uint32_t>(segment_.first.count));
    write_varint(chunk.body, static_cast<std::uint32_t>(segment_.count));
    for (const std::string* part : {&segment_.inputs, &segment_.frames, &segment_.events})
        write_string(chunk.body, *part);
    if (!segment_.annotations.empty()) write_string(chunk.body, segment_.annotations);
    write(pack_chunk(chunk));
    segment_ = {};
}

}  // namespace toroids
