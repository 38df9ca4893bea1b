// Files that are dropped on the window.
#include "client/screens/editor/editor_screen.hpp"
#include "client/screens/play/play_screen.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"
#include "support/process.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;
using namespace toroids::test;

TEST_CASE_METHOD(ClientFixture,
                 "a dropped level is played, and a dropped replay shown by any name") {
    const TempFolder scratch;
    write_file(
        scratch / "é x.toml",
        "\xEF\xBB\xBFname = 'Dropped'\r\nplayer.at = [9, 9]\r\nrock = [{ at = [400, 100] }]");
    client.open_file(scratch / "é x.toml");
    CHECK(client.caption() == "Toroids - Dropped");

    RecordedMatch recording(make_replay_header(shipped_level("trials/hunter"), 1));
    recording.run(1);
    write_file(scratch / "fight.replay.bin", recording.recorder.file_bytes());
    client.open_file(scratch / "fight.replay.bin");
    CHECK(client.caption() == "Toroids - The Hunter (replay)");
    press({UiInput::Kind::Pause});
    CHECK(menu_screen(client).menu().heading == "TOROIDS");
}

TEST_CASE_METHOD(ClientFixture, "a dropped file that cannot be opened is named, and play goes on") {
    const auto [name, text] =
        GENERATE(table<std::string, std::string>({{"a.toml", "name = "},
                                                  {"a.replay", ""},
                                                  {"b.replay", "toroids replay 1\nxx"},
                                                  {"a.png", "\x89PNG\r\n\x1A\n"}}));
    const TempFolder scratch;
    write_file(scratch / name, text);
    choose({"CAMPAIGN"});
    wait(0.5f);
    const Ticks before = world().now;
    client.open_file(scratch / name);
    CHECK(client.current<PlayScreen>());
    CHECK(world().now == before);
    CHECK(client.notice().starts_with(name));
    CHECK((client.notice().find("neither") != std::string::npos) == (name == "a.png"));
}

TEST_CASE("the editor's unsaved work outlasts a dropped file") {
    const TempFolder scratch;
    const std::string level = "player.at = [9, 9]\nrock = [{ at = [400, 100] }]\n";
    write_file(scratch / "a.toml", level);
    SaveStore store(scratch / "saves");
    GameClient client(short_config(), store);
    const auto open_editor = [&]() -> editor::EditorState& {
        navigate_to(client, "EDITOR", [&](UiInput::Kind kind) { client.handle({kind}); });
        client.handle({UiInput::Kind::Confirm});
        return client.current<EditorScreen>()->state();
    };
    open_editor().document().set_text(level);
    client.open_file(scratch / "a.toml");
    REQUIRE(client.current<PlayScreen>());
    client.handle({UiInput::Kind::Pause});
    navigate_to(client, "TITLE SCREEN", [&](UiInput::Kind kind) { client.handle({kind}); });
    client.handle({UiInput::Kind::Confirm});
    CHECK(open_editor().leftovers.size() == 1);
}
