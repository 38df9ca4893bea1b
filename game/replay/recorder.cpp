#include "replay/recorder.hpp"

#include "match/hash.hpp"
#include "replay/chunks.hpp"
#include "replay/props.hpp"

namespace toroids {
namespace {

constexpr int reel_length = 2 * ticks_a_second;
constexpr int hash_period = ticks_a_second;

}  // namespace

Recorder::Recorder(const Opening& opening, std::ostream* copy) : copy_(copy) {
    Chunk chunk{Chunk::Tag::Opening};
    put_opening(chunk.body, opening);
    write(replay_signature());
    write(pack(chunk));
}

void Recorder::add(const Match& match, const Turn& turn, const Frame& frame,
                   const std::string& events) {
    const Ticks now = match.world.now;
    if (now != reel_.first + Ticks{reel_.count} || match.content != dressed_for_) close_reel();
    if (std::exchange(dressed_for_, match.content) != match.content)
        write(pack({Chunk::Tag::Props, pack_props(match)}));

    if (reel_.count++ == 0) reel_.first = now;
    const bool is_checked = now.count % hash_period == 0 || !turn.edits.empty();
    put_cue(reel_.cues, {turn, is_checked ? std::optional(hash_of(match)) : std::nullopt});
    reel_.coder.put(reel_.frames, still_of(frame));
    put_text(reel_.events, events);
    if (reel_.count == reel_length) close_reel();
}

std::string Recorder::file() {
    close_reel();
    return file_ + pack({Chunk::Tag::End});
}

void Recorder::close() {
    close_reel();
    if (copy_) *std::exchange(copy_, nullptr) << pack({Chunk::Tag::End}) << std::flush;
}

void Recorder::write(std::string_view bytes) {
    file_ += bytes;
    if (copy_) *copy_ << bytes << std::flush;
}

void Recorder::close_reel() {
    if (reel_.count == 0) return;
    Chunk chunk{Chunk::Tag::Reel};
    put_number(chunk.body, static_cast<std::uint32_t>(reel_.first.count));
    put_number(chunk.body, static_cast<std::uint32_t>(reel_.count));
    for (const std::string* part : {&reel_.cues, &reel_.frames, &reel_.events})
        put_text(chunk.body, *part);
    write(pack(chunk));
    reel_ = {};
}

}  // namespace toroids
