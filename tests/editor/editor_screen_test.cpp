// The ways into and out of the editor, its tests of a level, and its panels, with no window.
#include "client/screens/editor/editor_screen.hpp"

#include "client/editor_ui/editor_panels.hpp"
#include "client/screens/play/play_screen.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"
#include "support/lab_helpers.hpp"
#include "support/process.hpp"

using namespace toroids;
using namespace toroids::editor;
using namespace toroids::test;

TEST_CASE("the editor plays its level from any place, by hand or by a pilot, and records nothing") {
    ClientFixture fixture;
    fixture.choose({"EDITOR"});
    auto* screen = fixture.client.current<EditorScreen>();
    REQUIRE(screen != nullptr);
    const std::string text =
        "player.at = [300, 540]\nship = [{ type = 'raider', at = [900, 540] }]\n";
    screen->state().level.open_copy("test", text);
    const bool is_by_pilot = GENERATE(false, true);
    screen->play({is_by_pilot, Vec2{700, 200}});
    REQUIRE(fixture.client.current<PlayScreen>());
    CHECK(length(fixture.world().level_coordinates(fixture.world().any_player()->body.at) -
                 Vec2{700, 200}) < 1);
    CHECK(fixture.client.session().match().pilots.at(0).has_value() == is_by_pilot);

    fixture.wait(4);
    fixture.press({UiInput::Kind::Editor});
    CHECK(fixture.client.current<EditorScreen>() == screen);
    CHECK(screen->state().document().toml().text() == text);
    CHECK(fixture.store.career().enemies_met.empty());
}

TEST_CASE("the lab opens its level in the editor, or its moment as an edit that can be undone") {
    const TempFolder scratch;
    const std::string text = read_file(source_dir() / "levels/trials/vault.toml");
    write_file(scratch / "vault.toml", text);
    GameConfig config = short_config();
    config.first_level = std::make_shared<const GameContent>(
        read_level(read_toml(scratch / "vault.toml"), shipped_assets()));
    ClientFixture fixture(config);
    fixture.wait(1);
    fixture.press({UiInput::Kind::Lab});
    const bool takes_scene = GENERATE(false, true);
    command_lab(fixture.client, lab_command::OpenEditor{takes_scene});
    REQUIRE(fixture.client.current<EditorScreen>());
    EditedLevel& level = fixture.client.current<EditorScreen>()->state().level;
    CHECK(level.has_unsaved_work() == takes_scene);
    CHECK(level.file().has_value() != takes_scene);
    level.document().undo();
    CHECK(level.document().toml().text() == text);
}

TEST_CASE(
    "the editor's panels show any level, however wrong its values are, and change nothing by "
    "themselves") {
    ClientFixture fixture;
    fixture.choose({"EDITOR"});
    EditorScreen& screen = *fixture.client.current<EditorScreen>();
    EditorState& state = screen.state();
    state.level.open_copy(
        "test", GENERATE(read_file(source_dir() / "levels/campaign/09.toml"), std::string(R"(
        size = [0, nan]
        player = 3
        goal = { at = "nowhere", radius = -1 }
        wall = [{ points = [[1, 1]] }, { points = 7 }, 5]
        hulk = [{ at = [1, 1], size = [-5, 0], heading = inf }]
        rock = [{ at = [1e30, 2], size = 9 }, { at = [5, 5], size = 0.5, spin = 1 }]
        squad = [{ at = [9, 9], ships = { ghost = 1e5 }, route = [], reserves = [1] }, { ships = [] }]
        wave = [{ rock = 1, ship = [2, {}] }]
        trigger = [{ line = [], zone = [1, 1], do = [{}, 3, { flank = 1, at = [2, 2] }] }]
        stock = [])")));
    screen.update();
    state.camera = {{{0, 0}, {800, 600}}, state.document().plane().size()};

    const std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context(ImGui::CreateContext(),
                                                                         ImGui::DestroyContext);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = {1280, 720};
    ImGui::GetIO().Fonts->Build();
    EditorPanelState ui;
    const auto lay_out = [&](void (*contents)(EditorPanel&)) {
        EditorPanel panel{screen, state, ui};
        ImGui::NewFrame();
        lab::show_panel("panel", {{}, {800, 700}}, [&] { contents(panel); });
        ImGui::Render();
        CHECK(ImGui::GetDrawData()->TotalVtxCount > 0);
        CHECK(panel.commands.empty());
    };
    for (const InspectorTab tab :
         {InspectorTab::Level, InspectorTab::Waves, InspectorTab::Text, InspectorTab::Items}) {
        state.tab = tab;
        lay_out(show_editor_inspector);
    }
    for (const MapItem& item : state.document().items()) {
        state.document().select({item.path});
        lay_out(show_editor_inspector);
        lay_out(show_map);
    }
    lay_out(show_findings);
}
