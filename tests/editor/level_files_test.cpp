// Opening, saving and recovering levels, and saving a moment of a match as one.
#include <sstream>

#include "editor/edited_level.hpp"
#include "editor/level_edits.hpp"
#include "editor/scene_export.hpp"
#include "support/catch.hpp"
#include "support/editor_helpers.hpp"
#include "support/process.hpp"

using namespace toroids;
using namespace toroids::editor;
using namespace toroids::test;

namespace {

std::vector<std::string> lines_of_text(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

void set_level_name(EditedLevel& level, const std::string& name) {
    level.document().edit(
        [&](TomlDocument& toml) { toml.set(toml_path("name"), text_value(name)); });
}

}  // namespace

TEST_CASE("every shipped level, opened and saved, is the same file") {
    const TempFolder scratch;
    EditedLevel level(editor_assets(), std::nullopt);
    for (const auto& file : toml_files(source_dir() / "levels")) {
        CAPTURE(file);
        level.open(file);
        level.save_as(scratch / "saved.toml");
        CHECK(read_file(scratch / "saved.toml") == read_file(file));
    }
}

TEST_CASE("after any one item of a shipped level is moved, only the lines of its places differ") {
    for (const auto& file : toml_files(source_dir() / "levels")) {
        const TomlDocument original(read_file(file));
        const std::vector<std::string> before = lines_of_text(original.text());
        for (const MapItem& item : read_map_items(original.root(), shipped_assets())) {
            CAPTURE(file, def_of(item.kind).name, item.label);
            TomlDocument moved = original;
            move_items(moved, {&item, 1}, {7, 9});
            const std::vector<std::string> after = lines_of_text(moved.text());
            REQUIRE(after.size() == before.size());
            std::set<std::size_t> own_lines;
            std::set<std::size_t> changed_lines;
            for (const ItemPlace& place : item.body)
                own_lines.insert(original.find(place.path)->location.line);
            for (std::size_t i = 0; i < before.size(); ++i) {
                if (before[i] != after[i]) changed_lines.insert(i + 1);
            }
            CHECK(changed_lines == own_lines);
        }
    }
}

TEST_CASE("unsaved work survives a crash, and is offered only once its editor has gone") {
    const TempFolder scratch;
    write_file(scratch / "mine.toml", "# Mine\nplayer.at = [1, 1]\n");
    EditedLevel second(editor_assets(), scratch / "unsaved");
    {
        EditedLevel first(editor_assets(), scratch / "unsaved");
        first.open(scratch / "mine.toml");
        set_level_name(first, "First");
        first.update_recovery_copy();
        set_level_name(second, "Second");
        second.update_recovery_copy();
        CHECK(second.recovery().leftovers().empty());
    }
    const auto leftovers = second.recovery().leftovers();
    REQUIRE(leftovers.size() == 1);
    second.recover(leftovers.front());
    CHECK(second.has_unsaved_work());
    CHECK_FALSE(second.would_overwrite(*second.file()));
    second.save_as(*second.file());
    CHECK(read_file(scratch / "mine.toml") == "# Mine\nplayer.at = [1, 1]\nname = \"First\"\n");
    CHECK(toml_files(scratch / "unsaved").empty());
}

TEST_CASE(
    "text that is not valid TOML is recovered too, and a file that changed meanwhile is not "
    "replaced unasked") {
    const TempFolder scratch;
    const auto file = scratch / "my level.toml";
    {
        EditedLevel crashed(editor_assets(), scratch / "unsaved");
        crashed.save_as(file);
        write_file(file, "name = 'Theirs'\n");
        crashed.document().set_text("name = 'unfinished");
        CHECK_THROWS_AS(set_level_name(crashed, "Lost"), ContentError);
        CHECK_THROWS_AS(crashed.save_as(file), ContentError);
        crashed.update_recovery_copy();
    }
    EditedLevel level(editor_assets(), scratch / "unsaved");
    level.recover(level.recovery().leftovers().at(0));
    CHECK(level.document().text() == "name = 'unfinished");
    CHECK(level.file() == file);
    CHECK(level.would_overwrite(file));
}

TEST_CASE("a file that another program changes is read again, or else is not overwritten unasked") {
    const TempFolder scratch;
    const auto file = scratch / "mine.toml";
    EditedLevel level(editor_assets(), std::nullopt);
    level.save_as(file);
    write_file(file, "name = 'Theirs'\n");
    CHECK(level.reload_if_changed());
    CHECK(level.document().toml().text() == "name = 'Theirs'\n");

    set_level_name(level, "Mine");
    write_file(file, "name = 'Theirs again'\n");
    CHECK_FALSE(level.reload_if_changed());
    CHECK(level.would_overwrite(file));
}

TEST_CASE("a file that cannot be opened or saved gives the cause, and the work stays") {
    const TempFolder scratch;
    write_file(scratch / "broken.toml", "name = \n");
    EditedLevel level(editor_assets(), std::nullopt);
    set_level_name(level, "Mine");
    CHECK_THROWS_WITH(level.open(scratch / "broken.toml"), has_text("broken.toml:1:"));
    CHECK_THROWS_WITH(level.save_as(scratch / "broken.toml/inside.toml"), has_text("Cannot save"));
    CHECK((level.has_unsaved_work() && !level.file()));
}

TEST_CASE(
    "a saved scene keeps the level's name, objective, goal, triggers, comments and squads' names") {
    TestMatch ambush(shipped_level("campaign/05"), {}, "ace");
    while (ambush.squad("pickets") == nullptr || ambush.world().ships.size() < 8) ambush.tick();
    const std::string text = export_scene(ambush.match);
    const LevelDef& before = ambush.match.content->level;
    const LevelDef after = level_from(text)->level;
    CHECK((after.name == before.name && after.objective.name == "reach" &&
           after.map.goal->centre == before.map.goal->centre));
    CHECK(std::ranges::equal(after.scripting.triggers.names(), before.scripting.triggers.names()));
    CHECK_THAT(text, has_text("# An ambush in four beats.") &&
                         has_text("# For a player who leaves nobody"));
    // The tripwire will bring the pickets in again, so those that are here are a copy.
    CHECK(std::ranges::equal(after.squads.names(),
                             std::array{"pickets", "anvil", "hammer", "latch", "pickets 2"}));

    TestMatch parade(shipped_level("trials/shapes"));
    parade.run(1);
    CHECK(std::ranges::equal(level_from(export_scene(parade.match))->level.squads.names(),
                             parade.match.content->level.squads.names()));
}
