// Tests of the replay format: round trips, verification, damaged files and compatibility.
#include "replay/replay_chunks.hpp"
#include "replay/replay_verifier.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

const std::string& short_replay_file() {
    static const std::string file = [] {
        RecordedMatch recording(make_replay_header(shipped_level("campaign/12"), 4));
        recording.run(7);
        return recording.recorder.file_bytes();
    }();
    return file;
}

std::string verify_error_of(const Replay& replay, ReplayVerifier::ReplayVerifyDepth depth =
                                                      ReplayVerifier::ReplayVerifyDepth::All) {
    ReplayVerifier verifier(replay, depth);
    verifier.finish();
    return verifier.mismatch().value_or("");
}

std::size_t count_frames(const Replay& replay) {
    std::size_t count = 0;
    for (const ReplaySegment& segment : replay.segments) count += segment.frames().size();
    return count;
}

}  // namespace

TEST_CASE("a replay's frames are those that were played") {
    // Only a level with edges, doors or breakable walls needs the second format.
    const auto [level, signature] = GENERATE(table<std::string, std::string>(
        {{"campaign/09", "toroids replay 1\n"}, {"trials/vault", "toroids replay 2\n"}}));
    RecordedMatch recording(make_replay_header(shipped_level(level), 2));
    std::vector<Frame> played{compose_frame(recording.match(), recording.report, {})};
    while (recording.history.now() < Ticks{500}) {
        recording.tick();
        played.push_back(compose_frame(recording.match(), recording.report, {}));
    }
    const Replay replay = parse_replay(recording.recorder.file_bytes(), "test");
    CHECK(recording.recorder.file_bytes().starts_with(signature));
    REQUIRE(count_frames(replay) == played.size());
    for (const ReplaySegment& segment : replay.segments) {
        for (const Frame& frame : segment.frames()) {
            const Frame& real = played.at(static_cast<std::size_t>(frame.now.count));
            REQUIRE(frame.ships.size() == real.ships.size());
            REQUIRE(frame.shots.size() == real.shots.size());
            REQUIRE(frame.space.wrap() == real.space.wrap());
            REQUIRE(frame.panel_health == real.panel_health);
            for (std::size_t i = 0; i < real.doors_closed.size(); ++i)
                REQUIRE(frame.doors_closed.at(i) == about(real.doors_closed[i], 0.01));
            REQUIRE(frame.hud.players.at(0).score == real.hud.players.at(0).score);
            for (std::size_t i = 0; i < real.ships.size(); ++i)
                REQUIRE(real.space.distance(frame.ships[i].motion.at, real.ships[i].motion.at) <
                        0.5f);
        }
    }
}

TEST_CASE("an intact replay verifies, and one with altered commands, frames or events does not") {
    Replay replay = parse_replay(short_replay_file(), "test");
    CHECK_FALSE(replay.is_truncated);
    CHECK(verify_error_of(replay).empty());

    ReplaySegment& segment = replay.segments.at(1);
    SECTION("commands") {
        std::string_view records = segment.input_bytes;
        ReplayTickRecord record = read_tick_record(records);
        record.input.edits.emplace_back(edit::SetPilot{});
        std::string altered;
        write_tick_record(altered, record);
        segment.input_bytes = altered + std::string(records);
        CHECK_THAT(verify_error_of(replay, ReplayVerifier::ReplayVerifyDepth::Hashes),
                   has_text("gone another way at 0:02.0"));
    }
    SECTION("frames") {
        segment.frame_bytes = replay.segments.at(2).frame_bytes;
        CHECK_THAT(verify_error_of(replay), has_text("the frame differs at 0:02.0"));
    }
    SECTION("terrain") {
        const RecordedMatch other(make_replay_header(shipped_level("trials/maze")));
        segment.assets = std::make_shared<const ReplayAssets>(
            unpack_replay_assets(pack_replay_assets(other.match())));
        CHECK_THAT(verify_error_of(replay), has_text("the art or the terrain differs at 0:02.0"));
    }
    SECTION("events") {
        segment.event_bytes.at(segment.event_bytes.find("\"type\"") + 1) = 'T';
        CHECK_THAT(verify_error_of(replay), has_text("the events differ"));
    }
}

TEST_CASE("a replay that is truncated anywhere plays up to the cut") {
    const std::string& file = short_replay_file();
    std::size_t frames = 0;
    for (std::size_t size = 0; size < file.size();
         size += std::max<std::size_t>(1, (file.size() - size) / 6)) {
        CAPTURE(size);
        try {
            const Replay replay = parse_replay(file.substr(0, size), "test");
            CHECK(replay.is_truncated);
            CHECK(static_cast<std::size_t>(replay.end().count) + 1 >= frames);
            if (static_cast<std::size_t>(replay.end().count) + 1 > frames)
                frames = count_frames(replay);
        } catch (const ReplayError& error) {
            CHECK(frames == 0);
            CHECK_THAT(error.what(), has_text("cut short before its first frame"));
        }
    }
    CHECK(frames == 421);
}

TEST_CASE("a replay with any byte changed is refused, with the byte offset") {
    const std::size_t start = replay_signature().size();
    Random random{1};
    for (int i = 0; i < 60; ++i) {
        std::string file = short_replay_file();
        char& byte = file.at(start + random.below(i < 20 ? 17 : file.size() - start));
        byte = static_cast<char>(~byte);
        CHECK_THROWS_WITH(parse_replay(file, "x.replay"),
                          has_text("x.replay: it is damaged: the chunk at byte "));
    }
    CHECK_THROWS_WITH(parse_replay("name = 'a level'", "x"), has_text("not a Toroids replay"));
    CHECK_THROWS_WITH(parse_replay("toroids replay 9\nmore", "x"), has_text("newer format"));
}

TEST_CASE("corrupt data inside well-formed chunks is decoded or refused, and never crashes") {
    const ReplayChunks chunks = unpack_chunks(short_replay_file());
    int refused = 0;
    for (const std::uint64_t seed : seeds(300)) {
        Random random{seed};
        ReplayChunks corrupted = chunks;
        corrupted.complete.resize(3);
        corrupted.complete[0].body.clear();
        std::string& body = corrupted.complete.at(1 + random.below(2)).body;
        for (int i = 0; i < 3; ++i)
            body.at(random.below(body.size())) = static_cast<char>(random.next());
        std::string file(replay_signature());
        for (const ReplayChunk& chunk : corrupted.complete) file += pack_chunk(chunk);
        try {
            count_frames(parse_replay(file, "test"));
        } catch (const ReplayError&) {
            ++refused;
        }
    }
    CHECK(refused > 0);
}

TEST_CASE("a frame whose sizes or counts no game could have is refused") {
    const Replay replay = parse_replay(short_replay_file(), "test");
    const auto frames_after = [&](void (*change)(Frame&)) {
        Frame frame = replay.segments.back().frames().back();
        change(frame);
        ReplaySegment segment{.count = 1, .assets = replay.segments.back().assets};
        FrameDeltaCoder().write(segment.frame_bytes, encode_frame(frame));
        return segment.frames().size();
    };
    CHECK(frames_after([](Frame& /*frame*/) {}) == 1);
    CHECK_THROWS_AS(frames_after([](Frame& frame) { frame.marks.push_back({.radius = 9e6f}); }),
                    ReplayError);
    CHECK_THROWS_AS(
        frames_after([](Frame& frame) { frame.hud.players.at(0).multiplier = INT32_MIN; }),
        ReplayError);
    CHECK_THROWS_AS(frames_after([](Frame& frame) { frame.now = {INT32_MIN}; }), ReplayError);
}

TEST_CASE("a small replay cannot decode to frames of unbounded size") {
    ReplaySegment segment{.count = 600};
    FrameDeltaCoder coder;
    const EncodedFrame large{std::vector<SerializedWords>(1, SerializedWords(900000))};
    for (int i = 0; i < 30; ++i) coder.write(segment.frame_bytes, large);
    CHECK(segment.frame_bytes.size() < 1000);
    CHECK_THROWS_WITH(segment.encoded_frames(), "its frames are too large");
}

TEST_CASE("a replay carries its content, so it verifies after the tuning has changed") {
    const auto level = shipped_level("trials/hunter");
    RecordedMatch tuned(make_replay_header(
        with_edited_file(*level, "ships/player.toml", "health = 3", "health = 9")));
    tuned.run(3);
    const Replay replay = parse_replay(tuned.recorder.file_bytes(), "test");
    CHECK(verify_error_of(replay).empty());
    CHECK(replay.segments.front().frames().front().hud.players.at(0).full_health == 9);
}

TEST_CASE("a replay whose content can no longer be loaded still has its frames") {
    Replay replay = parse_replay(short_replay_file(), "test");
    std::string_view bytes = replay.header_bytes;
    SerializedWords row = read_row(bytes);
    const std::string key = "[handling]";
    *std::next(std::ranges::search(row, key, std::equal_to{}, {}, [](char c) {
                   return static_cast<std::uint32_t>(c);
               }).begin()) = 'x';
    write_row(replay.header_bytes = "", row);
    CHECK_THAT(verify_error_of(replay), has_text("this version cannot load its content"));
    CHECK(count_frames(replay) == 421);
}

TEST_CASE("assets and levels in format 1 load and play") {
    // A replay contains a whole folder of assets, as they were when it was recorded.
    const Replay replay = read_replay(source_dir() / "tests/data/saves/1/game.replay");
    std::string_view bytes = replay.header_bytes;
    const ReplayHeader header = read_header(bytes);
    const auto levels = toml_files(source_dir() / "tests/data/levels/1");
    REQUIRE(levels.size() == 5);
    for (const auto& file : levels) {
        CAPTURE(file);
        for (const Assets* assets : {&header.content->assets, &shipped_assets()}) {
            TestMatch game(
                std::make_shared<const GameContent>(read_level(read_toml(file), *assets)));
            game.run(2, {.fire = true});
            CHECK(game.seat().shots > 0);
        }
    }
}

TEST_CASE("a replay in format 1 plays") {
    const Replay replay = read_replay(source_dir() / "tests/data/saves/1/game.replay");
    CHECK(count_frames(replay) == 601);
    const Frame last = replay.segments.back().frames().back();
    CHECK(last.hud.level == "The Sovereign");
    CHECK(last.ships.size() > 5);
    CHECK(replay.segments.front().events().front().starts_with("{"));
}
