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

enum class Part : char {
    File = 'F',  // The whole file, as it is on disk.
    Props = 'P',
    Reel = 'R',
    Still = 'S',  // The rows of one frame, before delta coding.
    Cues = 'C',
    Opening = 'O',  // Only the start of the header, since the rest is content.
};

constexpr std::size_t opening_start = 24;
constexpr int ticks_recorded = 6;

// Records a few ticks of a fight that has most kinds of entity in it.
Replay make_original() {
    test::RecordedMatch take(test::opening_of(test::level_from(R"(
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
            take.edit(test::random_edit(take.match(), random));
        } catch (const EditError&) {  // NOLINT(bugprone-empty-catch): most are good enough
        }
        take.tick({.fire = true});
    }
    return parse_replay(take.recorder.file(), "original");
}

const Replay& original() {
    static const Replay replay = make_original();
    return replay;
}

std::string body_of(const ReplaySegment& reel) {
    std::string body;
    put_number(body, 0);
    put_number(body, static_cast<std::uint32_t>(reel.count));
    for (const std::string* part : {&reel.cues, &reel.film, &reel.log}) put_text(body, *part);
    return body;
}

std::string file_of(std::string_view props, std::string_view reel) {
    return std::string(replay_signature()) +
           pack({ReplayChunk::ChunkTag::Props, std::string(props)}) +
           pack({ReplayChunk::ChunkTag::Reel, std::string(reel)}) + pack({});
}

std::string flat(const EncodedFrame& still) {
    std::string bytes;
    for (const auto& rows : still) {
        put_number(bytes, static_cast<std::uint32_t>(rows.size()));
        for (const WordRow& row : rows) put_row(bytes, row);
    }
    return bytes;
}

EncodedFrame still_from(std::string_view bytes) {
    EncodedFrame still;
    for (auto& rows : still) {
        for (std::uint32_t count = take_number(bytes); count > 0; --count)
            rows.push_back(take_row(bytes));
    }
    return still;
}

void show(const Replay& replay) {
    const ReplaySegment& reel = replay.reels.front();
    const Assets& assets = reel.props->assets;
    const std::vector<Frame> frames = reel.frames();
    reel.events();
    SceneRenderer scene;
    for (Frame frame :
         std::span(frames).first(std::min<std::size_t>(frames.size(), ticks_recorded))) {
        adapt(frame, assets, {.safe_colours = true});
        scene.tick(frame, assets, {});
    }
    take_picture(96, 54, test::shipped_assets().font, [&](Canvas& canvas) {
        scene.draw(canvas, frames.back(), assets, {.quality = qualities.back()});
    });
}

bool follows(const Replay& replay) {
    ReplayVerifier audit(replay, ReplayVerifier::VerifyDepth::All);
    audit.finish();
    return !audit.fault();
}

bool run_replay(std::string_view input) try {
    if (input.empty()) return false;
    const std::string_view bytes = input.substr(1);
    Replay replay = original();
    ReplaySegment& reel = replay.reels.front();
    switch (static_cast<Part>(input.front())) {
        case Part::Props: show(parse_replay(file_of(bytes, body_of(reel)), "input")); break;
        case Part::Reel: show(parse_replay(file_of(reel.props->packed, bytes), "input")); break;
        case Part::Still:
            reel = {.count = 1, .props = reel.props, .log = std::string(1, 0)};
            FrameDeltaCoder().put(reel.film, still_from(bytes));
            show(replay);
            break;
        case Part::Cues: reel.cues = bytes; return follows(replay);
        case Part::Opening:
            std::ranges::copy(bytes.substr(0, opening_start), replay.opening.begin());
            return follows(replay);
        default: show(parse_replay(bytes, "input"));
    }
    return true;
} catch (const ReplayError&) {
    return false;
}

std::vector<std::string> replay_samples() {
    const ReplaySegment& reel = original().reels.front();
    const auto sample = [](Part part, const std::string& bytes) {
        return static_cast<char>(part) + bytes;
    };
    std::vector<std::string> samples{
        sample(Part::File, file_of(reel.props->packed, body_of(reel))),
        sample(Part::Props, reel.props->packed), sample(Part::Reel, body_of(reel)),
        sample(Part::Cues, reel.cues),
        sample(Part::Opening, original().opening.substr(0, opening_start))};
    for (const EncodedFrame& still : reel.stills())
        samples.push_back(sample(Part::Still, flat(still)));
    return samples;
}

// Replaces one of the last `tail_length` numbers of a row with an edge case.
void spoil(WordRow& row, std::size_t reach, Random& random) {
    constexpr auto awkward =
        std::to_array<std::uint32_t>({0, 1, 2, 7, 255, 99999, 0x7fffffff, 0x80000000, 0xffffffff,
                                      0x7f7fffff, 0x49800000, 0xbf800000});
    if (!row.empty())
        row[row.size() - 1 - random.below(std::min(reach, row.size()))] =
            awkward.at(random.below(awkward.size()));
}

// Most of a replay is length-prefixed rows of numbers. This mutation keeps the lengths valid.
std::optional<std::string> with_a_number_changed(Part part, std::string_view bytes,
                                                 Random& random) try {
    constexpr std::size_t terrain = 150;  // The terrain is at the end of the assets.
    if (part == Part::Still) {
        EncodedFrame still = still_from(bytes);
        auto& rows = still.at(random.below(still.size()));
        if (!rows.empty()) spoil(rows[random.below(rows.size())], SIZE_MAX, random);
        return flat(still);
    }
    if (part != Part::Props && part != Part::Cues) return std::nullopt;
    std::string changed;
    while (!bytes.empty()) {
        WordRow row = take_row(bytes);
        if (bytes.empty() || random.chance(0.3f))
            spoil(row, random.chance(0.5f) ? terrain : SIZE_MAX, random);
        put_row(changed, row);
    }
    return changed;
} catch (const ReplayError&) {
    return std::nullopt;
}

std::string mutate_replay(std::string input, std::string_view /*donor*/, Random& random) {
    if (input.size() < 2) return input;
    if (const auto changed =
            with_a_number_changed(static_cast<Part>(input.front()), input.substr(1), random))
        return input.front() + *changed;
    input[1 + random.below(input.size() - 1)] = static_cast<char>(random.next());
    return input;
}

}  // namespace

FuzzTarget replays() { return {"replays", replay_samples, run_replay, mutate_replay}; }

}  // namespace toroids::fuzz
