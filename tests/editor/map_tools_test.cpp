// The editor's tools, undo and findings, driven by a pointer in the arena's coordinates.
#include "editor/level_edits.hpp"
#include "editor/level_findings.hpp"
#include "editor/seed_batch.hpp"
#include "support/catch.hpp"
#include "support/editor_helpers.hpp"

using namespace toroids;
using namespace toroids::editor;
using namespace toroids::test;

TEST_CASE("every kind of item can be placed, moved, duplicated and deleted, and each step undone") {
    const std::string start =
        "player.at = [300, 540]\nwall = [{ points = [[1000, 0], [1000, 900]] }]\n";
    for (auto index = index_of(ItemKind::Nebula); index < index_of(ItemKind::Player); ++index) {
        const auto kind = static_cast<ItemKind>(index);
        CAPTURE(def_of(kind).name);
        EditingFixture editing(start);
        const bool is_on_wall = def_of(kind).shape == ItemShape::Gap;
        const Vec2 at{is_on_wall ? 1000.0f : 600.0f, 300};
        editing.use(kind);
        editing.drag(at, at + Vec2{0, 120});
        const MapItem placed = *editing.level.lone_selected_item();
        REQUIRE(placed.kind == kind);
        const std::string with_item = editing.text();
        // A new trigger has yet to be given steps.
        CHECK_THAT(level_error(with_item),
                   has_text(def_of(kind).key == "trigger" ? "no steps" : "no fault"));

        editing.use(SelectTool{});
        const Vec2 grip = placed.outline.size() == 2
                              ? lerp(placed.outline[0], placed.outline[1], 0.4f)
                              : placed.at();
        editing.drag(grip, grip + Vec2{0, 200});
        CHECK(length(editing.level.lone_selected_item()->at() - placed.at() - Vec2{0, 200}) < 15);

        const std::size_t count = editing.level.items().size();
        editing.level.edit([&](TomlDocument& toml) { duplicate_tables(toml, {&placed.path, 1}); });
        const bool is_unique = kind == ItemKind::Goal || kind == ItemKind::Rival;
        CHECK(editing.level.items().size() == count + (is_unique ? 0 : 1));
        if (!is_unique) editing.level.undo();
        editing.level.undo();
        CHECK(editing.text() == with_item);
        editing.level.edit([&](TomlDocument& toml) { remove_values(toml, {placed.path}); });
        CHECK(editing.text() == start);
        editing.level.undo();
        editing.level.undo();
        CHECK(editing.text() == start);
        editing.level.redo();
        CHECK(editing.text() == with_item);
    }
}

TEST_CASE("handles resize and turn an item, on the grid") {
    EditingFixture editing(
        "hulk = [{ at = [500, 500] }]\nnebula = [{ at = [1400, 500] }]\nship = [{ type = 'raider', "
        "at = [1000, 900] }]\n");
    editing.click({500, 500});
    editing.drag({700, 650}, {803, 688});
    CHECK_THAT(editing.text(), has_text("{ at = [550, 520], size = [500, 340] }"));
    editing.click({1400, 500});
    editing.drag({1600, 500}, {1522, 500});
    CHECK_THAT(editing.text(), has_text("radius = 120"));
    editing.click({1000, 900});
    editing.drag(handles_of(*editing.level.lone_selected_item(), true).front().at, {1003, 700});
    CHECK_THAT(editing.text(), has_text("heading = 270"));
}

TEST_CASE(
    "a wall that is drawn across the seam is one wall, and can be picked and gated from either "
    "side") {
    EditingFixture editing;
    editing.use(ItemKind::Wall);
    editing.drag({201, 298}, {-405, 303});
    CHECK_THAT(editing.text(), has_text("points = [[2120, 300], [1520, 300]]"));
    editing.use(ItemKind::Gate);
    editing.click({83, 310});
    CHECK_THAT(editing.text(), has_text("at = [80, 300]"));
    const LevelMap map = level_from(editing.text())->level.map;
    const auto is_blocked_at = [&](float x) {
        return !map.has_line_of_fire(map.space().point({x, 200}), Vec2{0, 200});
    };
    CHECK((is_blocked_at(1700) && is_blocked_at(180) && !is_blocked_at(80) && !is_blocked_at(900)));

    editing.use(SelectTool{});
    editing.drag({180, 300}, {580, -100});
    CHECK_THAT(editing.text(), has_text("points = [[600, 980], [0, 980]]"));
}

TEST_CASE("a wall of several corners ends at a second click, and Esc takes back a drag") {
    EditingFixture editing;
    editing.use(ItemKind::Wall);
    for (const Vec2 corner : {Vec2{600, 100}, Vec2{600, 400}, Vec2{900, 400}, Vec2{902, 401}})
        editing.click(corner);
    const std::string drawn = editing.text();
    CHECK_THAT(drawn, has_text("points = [[600, 100], [600, 400], [900, 400]]"));

    editing.use(SelectTool{});
    editing.tools.press(editing.level, {{600, 200}});
    editing.tools.move(editing.level, {{700, 200}});
    CHECK(editing.text() != drawn);
    editing.tools.back_out(editing.level);
    CHECK(editing.text() == drawn);
}

TEST_CASE("a box, Shift and a double click each select several items, which move as one") {
    EditingFixture editing(R"(
        wall = [{ points = [[900, 100], [900, 900]] }]
        gate = [{ at = [900, 500] }]
        beacon = [{ name = "A", at = [1880, 100] }]
        ship = [{ type = "raider", at = "A" }]
        rock = [{ at = [60, 100] }, { at = [400, 900] }])");
    editing.drag({-200, 0}, {200, 200});
    CHECK(editing.level.selection().size() == 3);
    editing.pointer.extends = true;
    editing.click({400, 900});
    editing.pointer.extends = false;
    editing.drag({400, 900}, {480, 900});
    CHECK_THAT(editing.text(), has_text("at = [40, 100] }]") && has_text("at = \"A\"") &&
                                   has_text("{ at = [140, 100] }, { at = [480, 900] }"));

    editing.pointer.clicks = 2;
    editing.drag({900, 200}, {1000, 200});
    CHECK_THAT(editing.text(), has_text("gate = [{ at = [1000, 500] }]"));
}

TEST_CASE("copied items can be pasted into any level, where they take names that are free") {
    const TomlDocument source(
        "player.at = [1, 1]\nrock = [{ at = [2, 2] }, { at = [3, 3] }]\nbeacon = [{ name = 'The "
        "\"Dock\"', at = [4, 4] }]");
    const std::string text = copy_items(
        source, std::array{toml_path("player"), toml_path("rock") / 1U, toml_path("beacon") / 0U});
    TomlDocument toml("");
    for (int i = 0; i < 2; ++i) CHECK(paste_items(toml, shipped_assets(), text).size() == 2);
    CHECK_THAT(toml.text(),
               has_text(R"(name = "The \"Dock\" 2")") && has_text("[3, 3]") && !has_text("[2, 2]"));
    CHECK_THROWS_WITH(paste_items(toml, shipped_assets(), "some words"),
                      has_text("the clipboard:1:"));
}

TEST_CASE("the route tool adds stops, by name at a beacon, and a route can move with its ship") {
    EditingFixture editing(
        "beacon = [{ name = 'Dock', at = [900, 900] }]\nship = [{ type = 'raider', at = [500, 500] "
        "}]\n");
    editing.use(RouteTool{});
    CHECK_THROWS_AS(editing.click({100, 100}), ContentError);
    for (const Vec2 at : {Vec2{500, 500}, Vec2{2001, 199}, Vec2{900, 900}}) editing.click(at);
    CHECK_THAT(editing.text(), has_text("route = [[80, 200], \"Dock\"]"));

    editing.use(SelectTool{});
    editing.pointer.clicks = 2;
    editing.drag({500, 500}, {400, 500});
    CHECK_THAT(editing.text(), has_text("at = [400, 500], route = [[1900, 200], \"Dock\"]"));
}

TEST_CASE(
    "a finding is placed on its item, and what the player cannot reach is shaded until a gate is "
    "cut") {
    EditingFixture editing(R"(name = "Ünïcödé"
        wrap = "none"
        objective = "reach"
        player.at = [300, 540]
        wall = [{ points = [[900, 0], [900, 1080]] }]
        goal = { locked = "é", at = [1500, 500] })");
    const auto is_shaded = [&](Vec2 at) {
        return std::ranges::any_of(check_level(editing.level).unreachable,
                                   [&](const ai::Box& box) { return box.holds(at); });
    };
    const Finding finding = check_level(editing.level).findings.at(0);
    CHECK_THAT(finding.message, Catch::Matchers::StartsWith("the player cannot get here"));
    CHECK((finding.is_error && finding.line == 6 && finding.item == toml_path("goal") &&
           finding.at == Vec2{1500, 500}));
    CHECK((is_shaded({1500, 500}) && !is_shaded({500, 500})));

    editing.use(ItemKind::Gate);
    editing.click({900, 500});
    CHECK(check_level(editing.level).findings.empty());
    CHECK_FALSE(is_shaded({1500, 500}));
}

TEST_CASE("a batch of seeds counts its clears, and records where and how the pilot died") {
    const auto run = [](const std::string& text) {
        SeedBatch batch(level_from(text), Difficulty::Normal,
                        {*shipped_assets().brains.find("idle")});
        while (!batch.is_done()) batch.advance(100);
        return batch;
    };
    const std::string start =
        "objective = 'survive'\ntime_limit = 1\nplayer = { at = [400, 300], lives = 1 }\n";
    CHECK(run(start).cleared_count() == 20);
    const SeedBatch fatal = run(
        start +
        "rules.ships.player.hull.health = 1\nrock = [{ at = [500, 300], velocity = [-300, 0] }]");
    CHECK(fatal.cleared_count() == 0);
    REQUIRE(fatal.deaths().size() == 20);
    CHECK(fatal.deaths().back().cause == "rock");
    CHECK(length(fatal.deaths().back().at - Vec2{400, 300}) < 20);
}
