// The container format of a replay file: a signature, then chunks, each compressed and checksummed.
// The file is append-only, so a file that is truncated anywhere is a shorter replay.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace toroids {

struct ReplayChunk {
    enum class ReplayChunkTag : char { Header = 'O', Assets = 'P', Segment = 'R', End = 'E' };

    ReplayChunkTag tag = ReplayChunkTag::End;
    std::string body;
};

struct ReplayChunks {
    std::vector<ReplayChunk> complete;
    bool is_truncated = false;  ///< the file does not finish with an End chunk
};

/// Each format is the one before with additions, so one reader serves them all.
enum class ReplayFormat : std::uint8_t { First = 1, EdgesAndBarriers = 2, Duels = 3 };

/// The first bytes of every replay file.
inline constexpr std::string_view replay_signature_prefix = "toroids replay ";
/// The first line of a replay file: the prefix, and the format's number.
std::string replay_signature(ReplayFormat format = ReplayFormat::First);
std::string pack_chunk(const ReplayChunk& chunk);
/// Throws ReplayError, naming the byte at fault.
ReplayChunks unpack_chunks(std::string_view file);

}  // namespace toroids
