#include "replay/replay_recorder.hpp"

#include "match/state_hash.hpp"
#include "replay/replay_assets.hpp"
#include "replay/replay_chunks.hpp"

namespace toroids {
namespace {

constexpr int reel_length = 2 * ticks_a_second;
constexpr int hash_period = ticks_a_second;

}  // namespace

ReplayRecorder::ReplayRecorder(const ReplayHeader& opening, std::ostream* copy) : copy_(copy) {
    ReplayChunk chunk{ReplayChunk::ChunkTag::Opening};
    put_opening(chunk.body, opening);
    write(replay_signature());
    write(pack(chunk));
}

void ReplayRecorder::add(const Match& match, const TickInput& turn, const Frame& frame,
                         const std::string& events) {
    const Ticks now = match.world.now;
    if (now != reel_.first + Ticks{reel_.count} || match.content != dressed_for_) close_reel();
    if (std::exchange(dressed_for_, match.content) != match.content)
        write(pack({ReplayChunk::ChunkTag::Props, pack_props(match)}));

    if (reel_.count++ == 0) reel_.first = now;
    const bool is_checked = now.count % hash_period == 0 || !turn.edits.empty();
    put_cue(reel_.cues, {turn, is_checked ? std::optional(hash_of(match)) : std::nullopt});
    reel_.coder.put(reel_.frames, still_of(frame));
    put_text(reel_.events, events);
    if (reel_.count == reel_length) close_reel();
}

std::string ReplayRecorder::file() {
    close_reel();
    return file_ + pack({ReplayChunk::ChunkTag::End});
}

void ReplayRecorder::close() {
    close_reel();
    if (copy_) *std::exchange(copy_, nullptr) << pack({ReplayChunk::ChunkTag::End}) << std::flush;
}

void ReplayRecorder::write(std::string_view bytes) {
    file_ += bytes;
    if (copy_) *copy_ << bytes << std::flush;
}

void ReplayRecorder::close_reel() {
    if (reel_.count == 0) return;
    ReplayChunk chunk{ReplayChunk::ChunkTag::Reel};
    put_number(chunk.body, static_cast<std::uint32_t>(reel_.first.count));
    put_number(chunk.body, static_cast<std::uint32_t>(reel_.count));
    for (const std::string* part : {&reel_.cues, &reel_.frames, &reel_.events})
        put_text(chunk.body, *part);
    write(pack(chunk));
    reel_ = {};
}

}  // namespace toroids
