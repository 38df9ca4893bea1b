// The container format of a replay file: a signature, then chunks, each compressed and checksummed.
// The file is append-only, so a file that is truncated anywhere is a shorter replay.
#pragma once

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

/// The first bytes of a replay file, which include the format's version.
std::string_view replay_signature();
std::string pack_chunk(const ReplayChunk& chunk);
/// Throws ReplayError, naming the byte at fault.
ReplayChunks unpack_chunks(std::string_view file);

}  // namespace toroids
