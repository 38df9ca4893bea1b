// The replays that the client keeps for its runs, and watching them.
#include "client/screens/main_menu/scores_screen.hpp"
#include "client/screens/play/debrief_screen.hpp"
#include "client/screens/playback/replay_screen.hpp"
#include "support/lab_helpers.hpp"
#include "support/process.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;
using namespace toroids::test;
using Kind = UiInput::Kind;

TEST_CASE("a high score and the last game can be watched, and the lab opens in them") {
    const TempFolder scratch;
    std::uint64_t hash = 0;
    {
        SaveStore store(scratch / "saves");
        GameClient client(short_config(), store);
        for (const Kind kind : {Kind::Down, Kind::Confirm}) client.handle({kind});
        run_client(client, 1, {.fire = true});
        hash = match_hash(client);
        run_client(client, 4);
        REQUIRE(client.current<DebriefScreen>());
    }
    SaveStore store(scratch / "saves");
    GameClient client(short_config(), store);
    for (const std::string label : {"HIGH SCORES", GENERATE("1", "LAST GAME")}) {
        navigate_to(client, label, [&](Kind kind) { client.handle({kind}); });
        client.handle({Kind::Confirm});
    }
    REQUIRE(client.caption() == "Toroids - Easy (replay)");
    client.handle({Kind::Right});
    CHECK(client.current<ReplayScreen>()->player().is_at_end());
    client.handle({Kind::Character, '0'});
    run_client(client, 1);
    client.handle({Kind::Lab});
    run_client(client, 0.1f);
    REQUIRE(client.current<LabScreen>());
    CHECK(match_hash(client) == hash);
    client.handle({Kind::Lab});
    client.handle({Kind::Pause});
    CHECK(client.current<ScoresScreen>());
}

TEST_CASE("a replay that the simulation no longer matches says so, and plays its frames") {
    RecordedMatch recording(make_replay_header(shipped_level("trials/hunter"), 1));
    recording.run(3);
    Replay replay = parse_replay(recording.recorder.file_bytes(), "old");
    write_header(replay.header_bytes = "",
                 make_replay_header(with_edited_file(
                     *recording.match().content, "ships/player.toml", "health = 3", "health = 4")));
    GameConfig config = short_config();
    config.replay = std::make_shared<const Replay>(replay);
    ClientFixture fixture(config);
    fixture.press({Kind::Lab});
    fixture.wait(4);
    CHECK(fixture.client.current<ReplayScreen>());
    CHECK_THAT(fixture.client.notice(), has_text("the lab cannot open"));
    CHECK(fixture.client.current<ReplayScreen>()->player().frame().now == Ticks{180});
}

TEST_CASE("a run's replays are deleted when it leaves the top ten") {
    const TempFolder scratch;
    SaveStore store(scratch / "saves");
    for (std::uint64_t id = 1; id <= 11; ++id) {
        const ScoreEntry run{.id = id, .score = static_cast<std::int64_t>(id)};
        store.add_run(HighScoreTable::Campaign, run);
        store.add_replays(run, {{1, "first"}, {2, "second"}});
    }
    const SaveStore later(scratch / "saves");
    CHECK(later.replays().parts_of(1).empty());
    CHECK(read_file(later.replays().parts_of(2).at(1)) == "second");
}

TEST_CASE("a run that reaches the top ten late has the replays of its early levels") {
    const TempFolder scratch;
    SaveStore store(scratch / "saves");
    GameConfig config = short_config();
    config.campaign[1].level = level_from(config.campaign[0].level->source.text);
    ClientContext context(config, store);
    RunTracker& runs = context.runs;
    const auto win = [&](std::size_t index) {
        if (index == 0) {
            runs.start(config.campaign[index].level);
        } else {
            runs.start_next_level();
        }
        while (!runs.session().time_since_end()) runs.tick({Command{.fire = true}}, {});
        runs.save_replay();
    };
    win(0);
    const std::int64_t one_level = runs.run().score;
    for (std::uint64_t id = 1; id <= 10; ++id)
        store.add_run(HighScoreTable::Campaign, {.id = id, .score = one_level + 1});
    win(0);
    CHECK(store.replays().parts_of(runs.run().id).empty());
    win(1);
    CHECK(store.replays().parts_of(runs.run().id).size() == 2);
}
