#include "replay/replay_chunks.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include "replay/serializer.hpp"

namespace toroids {
namespace {

// A chunk header holds a tag; the body's size, packed size and checksum; and a checksum of those
// fields. Without the header's checksum, a damaged size would look like truncation.
constexpr std::size_t header_size = 17;
constexpr std::size_t max_unpacked_bytes = std::size_t{1} << 30U;

const Bytef* bytes_of(std::string_view text) { return reinterpret_cast<const Bytef*>(text.data()); }

std::uint32_t checksum(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, bytes_of(bytes), bytes.size()));
}

void write_word(std::string& bytes, std::size_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

std::uint32_t word_at(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    for (std::size_t i = 4; i-- > 0;) word = word << 8U | static_cast<unsigned char>(bytes[at + i]);
    return word;
}

}  // namespace

std::string replay_signature(ReplayFormat format) {
    return fmt::format("{}{}\n", replay_signature_prefix, index_of(format));
}

std::string pack_chunk(const ReplayChunk& chunk) {
    uLongf size = compressBound(static_cast<uLong>(chunk.body.size()));
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, bytes_of(chunk.body),
                 static_cast<uLong>(chunk.body.size())) != Z_OK)
        throw std::bad_alloc();
    packed.resize(size);

    std::string header(1, static_cast<char>(chunk.tag));
    write_word(header, chunk.body.size());
    write_word(header, packed.size());
    write_word(header, checksum(packed));
    write_word(header, checksum(header));
    return header + packed;
}

ReplayChunks unpack_chunks(std::string_view file) {
    const std::array signatures{replay_signature(ReplayFormat::First),
                                replay_signature(ReplayFormat::EdgesAndBarriers),
                                replay_signature(ReplayFormat::Duels)};
    if (std::ranges::any_of(signatures,
                            [&](const std::string& known) { return known.starts_with(file); }))
        return {.is_truncated = true};
    if (!file.starts_with(replay_signature_prefix))
        throw ReplayError("this is not a Toroids replay");
    if (std::ranges::none_of(signatures,
                             [&](const std::string& known) { return file.starts_with(known); }))
        throw ReplayError("it is in a newer format than this game reads; update Toroids");

    ReplayChunks chunks;
    std::size_t unpacked = 0;
    for (std::size_t at = replay_signature().size(); file.size() - at >= header_size;) {
        const auto require = [&](bool is_valid, const char* fault) {
            if (!is_valid)
                throw ReplayError(fmt::format("it is damaged: the chunk at byte {} {}", at, fault));
        };
        const std::string_view header = file.substr(at, header_size);
        require(checksum(header.substr(0, 13)) == word_at(header, 13), "has a bad header");
        const std::string_view packed = file.substr(at + header_size, word_at(header, 5));
        if (packed.size() < word_at(header, 5)) break;
        require(checksum(packed) == word_at(header, 9), "fails its checksum");

        uLongf size = word_at(header, 1);
        unpacked += size;
        require(unpacked <= max_unpacked_bytes, "takes it past the limit of 1 GiB, unpacked");
        ReplayChunk chunk{static_cast<ReplayChunk::ReplayChunkTag>(header[0]),
                          std::string(size, '\0')};
        require(uncompress(reinterpret_cast<Bytef*>(chunk.body.data()), &size, bytes_of(packed),
                           static_cast<uLong>(packed.size())) == Z_OK &&
                    size == chunk.body.size(),
                "does not unpack");
        chunks.complete.push_back(std::move(chunk));
        at += header_size + packed.size();
    }
    chunks.is_truncated =
        chunks.complete.empty() || chunks.complete.back().tag != ReplayChunk::ReplayChunkTag::End;
    return chunks;
}

}  // namespace toroids
