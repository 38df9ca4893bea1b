// The fuzz target for replays. Checksums would reject nearly any change to a file, so an input is a
// letter that selects one part of a short replay, followed by new contents for that part. An
// accepted replay is then rendered or verified.
#include "client/render/offscreen_render.hpp"
#include "client/render/scene_renderer.hpp"
#include "fuzz/fuzz_targets.hpp"
#include "replay/replay_chunks.hpp"
#include "replay/replay_verifier.hpp"
#include "support/recorded_match.hpp"
#include "view/accessibility.hpp"

namespace toroids::fuzz {
namespace {

enum class ReplayPart : char {
    File = 'F',  // The whole file, as it is on disk.
    Assets = 'P',
    Segment = 'R',
    EncodedRows = 'S',  // The rows of one frame, before delta coding.
    Inputs = 'C',
    Header = 'O',  // Only the start of the header, since the rest is content.
};

constexpr std::size_t header_prefix_bytes = 24;
constexpr int ticks_recorded = 6;

// Records a few ticks of a fight that has most kinds of entity in it.
Replay make_original() {
    test::RecordedMatch recording(test::make_replay_header(test::level_from(R"(
player = { at = [900, 500] }
objective = "reach"
goal = { at = [300, 200] }
wall = [{ points = [[1500, 100], [1500, 600]] }]
gate = [{ at = [1500, 350] }]
hulk = [{ at = [400, 800] }]
current = [{ from = [700, 950], to = [1200, 950] }]
nebula = [{ at = [700, 200] }]
beacon = [{ name = "Dock", at = [1700, 900] }]
rock = [{ at = [960, 500], size = 1 }, { at = [700, 600] }]
pickup = [{ type = "shield", at = [900, 500] }, { type = "spread", at = [100, 500] }]
ship = [{ type = "hunter", at = [1200, 500] }, { type = "dreadnought", at = [1200, 200] }]
trigger = [{ name = "wire", line = [[100, 0], [100, 300]], do = [{ bark = "Hello." }] },
           { name = "now", after = 0.02, do = [{ bark = "Hello." }, { rock = 2 }] }])")));
    Random random{1};
    for (int i = 0; i < ticks_recorded; ++i) {
        try {
            recording.edit(test::random_edit(recording.match(), random));
        } catch (const EditError&) {  // NOLINT(bugprone-empty-catch): most are good enough
        }
        recording.tick({.fire = true});
    }
    return parse_replay(recording.recorder.file_bytes(), "original");
}

const Replay& original() {
    static const Replay replay = make_original();
    return replay;
}

std::string segment_bytes(const ReplaySegment& segment) {
    std::string body;
    write_varint(body, 0);
    write_varint(body, static_cast<std::uint32_t>(segment.count));
    for (const std::string* part :
         {&segment.input_bytes, &segment.frame_bytes, &segment.event_bytes})
        write_string(body, *part);
    return body;
}

std::string replay_file_bytes(std::string_view asset_bytes, std::string_view segment) {
    return std::string(replay_signature()) +
           pack_chunk({ReplayChunk::ReplayChunkTag::Assets, std::string(asset_bytes)}) +
           pack_chunk({ReplayChunk::ReplayChunkTag::Segment, std::string(segment)}) +
           pack_chunk({});
}

std::string frame_to_bytes(const EncodedFrame& encoded) {
    std::string bytes;
    for (const auto& rows : encoded) {
        write_varint(bytes, static_cast<std::uint32_t>(rows.size()));
        for (const SerializedWords& row : rows) write_row(bytes, row);
    }
    return bytes;
}

EncodedFrame frame_from_bytes(std::string_view bytes) {
    EncodedFrame encoded;
    for (auto& rows : encoded) {
        for (std::uint32_t count = read_varint(bytes); count > 0; --count)
            rows.push_back(read_row(bytes));
    }
    return encoded;
}

void render_replay(const Replay& replay) {
    const ReplaySegment& segment = replay.segments.front();
    const Assets& assets = segment.assets->assets;
    const std::vector<Frame> frames = segment.frames();
    segment.events();
    SceneRenderer scene;
    for (Frame frame :
         std::span(frames).first(std::min<std::size_t>(frames.size(), ticks_recorded))) {
        apply_accessibility(frame, assets, {.safe_colours = true});
        scene.tick(frame, assets, {});
    }
    render_offscreen(96, 54, test::shipped_assets().font, [&](Canvas& canvas) {
        scene.draw(canvas, frames.back(), assets, {.quality = quality_levels.back()});
    });
}

bool passes_verification(const Replay& replay) {
    ReplayVerifier verifier(replay, ReplayVerifier::ReplayVerifyDepth::All);
    verifier.finish();
    return !verifier.mismatch();
}

bool run_replay(std::string_view input) try {
    if (input.empty()) return false;
    const std::string_view bytes = input.substr(1);
    Replay replay = original();
    ReplaySegment& segment = replay.segments.front();
    switch (static_cast<ReplayPart>(input.front())) {
        case ReplayPart::Assets:
            render_replay(parse_replay(replay_file_bytes(bytes, segment_bytes(segment)), "input"));
            break;
        case ReplayPart::Segment:
            render_replay(parse_replay(replay_file_bytes(segment.assets->packed, bytes), "input"));
            break;
        case ReplayPart::EncodedRows:
            segment = {.count = 1, .assets = segment.assets, .event_bytes = std::string(1, 0)};
            FrameDeltaCoder().write(segment.frame_bytes, frame_from_bytes(bytes));
            render_replay(replay);
            break;
        case ReplayPart::Inputs: segment.input_bytes = bytes; return passes_verification(replay);
        case ReplayPart::Header:
            std::ranges::copy(bytes.substr(0, header_prefix_bytes), replay.header_bytes.begin());
            return passes_verification(replay);
        default: render_replay(parse_replay(bytes, "input"));
    }
    return true;
} catch (const ReplayError&) {
    return false;
}

std::vector<std::string> replay_samples() {
    const ReplaySegment& segment = original().segments.front();
    const auto sample = [](ReplayPart part, const std::string& bytes) {
        return static_cast<char>(part) + bytes;
    };
    std::vector<std::string> samples{
        sample(ReplayPart::File, replay_file_bytes(segment.assets->packed, segment_bytes(segment))),
        sample(ReplayPart::Assets, segment.assets->packed),
        sample(ReplayPart::Segment, segment_bytes(segment)),
        sample(ReplayPart::Inputs, segment.input_bytes),
        sample(ReplayPart::Header, original().header_bytes.substr(0, header_prefix_bytes))};
    for (const EncodedFrame& encoded : segment.encoded_frames())
        samples.push_back(sample(ReplayPart::EncodedRows, frame_to_bytes(encoded)));
    return samples;
}

// Replaces one of the last `tail_length` numbers of a row with an edge case.
void corrupt_number(SerializedWords& row, std::size_t tail_length, Random& random) {
    constexpr auto edge_cases =
        std::to_array<std::uint32_t>({0, 1, 2, 7, 255, 99999, 0x7fffffff, 0x80000000, 0xffffffff,
                                      0x7f7fffff, 0x49800000, 0xbf800000});
    if (!row.empty())
        row[row.size() - 1 - random.below(std::min(tail_length, row.size()))] =
            edge_cases.at(random.below(edge_cases.size()));
}

// Most of a replay is length-prefixed rows of numbers. This mutation keeps the lengths valid.
std::optional<std::string> with_a_number_changed(ReplayPart part, std::string_view bytes,
                                                 Random& random) try {
    constexpr std::size_t terrain_words = 150;  // The terrain is at the end of the assets.
    if (part == ReplayPart::EncodedRows) {
        EncodedFrame encoded = frame_from_bytes(bytes);
        auto& rows = encoded.at(random.below(encoded.size()));
        if (!rows.empty()) corrupt_number(rows[random.below(rows.size())], SIZE_MAX, random);
        return frame_to_bytes(encoded);
    }
    if (part != ReplayPart::Assets && part != ReplayPart::Inputs) return std::nullopt;
    std::string changed;
    while (!bytes.empty()) {
        SerializedWords row = read_row(bytes);
        if (bytes.empty() || random.chance(0.3f))
            corrupt_number(row, random.chance(0.5f) ? terrain_words : SIZE_MAX, random);
        write_row(changed, row);
    }
    return changed;
} catch (const ReplayError&) {
    return std::nullopt;
}

std::string mutate_replay(std::string input, std::string_view /*donor*/, Random& random) {
    if (input.size() < 2) return input;
    if (const auto changed =
            with_a_number_changed(static_cast<ReplayPart>(input.front()), input.substr(1), random))
        return input.front() + *changed;
    input[1 + random.below(input.size() - 1)] = static_cast<char>(random.next());
    return input;
}

}  // namespace

FuzzTarget replays() { return {"replays", replay_samples, run_replay, mutate_replay}; }

}  // namespace toroids::fuzz
