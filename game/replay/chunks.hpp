// The outside of a replay file: a signature, then chunks, each compressed and checksummed. It is
// only ever appended to, so a file that is cut anywhere is a shorter replay.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace toroids {

struct Chunk {
    enum class Tag : char { Opening = 'O', Props = 'P', Reel = 'R', End = 'E' };

    Tag tag = Tag::End;
    std::string body;
};

struct Chunks {
    std::vector<Chunk> whole;
    bool is_cut = false;  ///< it does not close with an End
};

/// What a file begins with. It holds the format's version.
std::string_view replay_signature();
std::string pack(const Chunk& chunk);
/// Throws ReplayError, naming the byte at fault.
Chunks unpack(std::string_view file);

}  // namespace toroids
