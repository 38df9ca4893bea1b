// The Mods screen, and playing mods' levels from the menus.
#include "client/screens/mods/mods_screen.hpp"
#include "client/render/offscreen_render.hpp"
#include "client/screens/menu/menu_painter.hpp"
#include "support/catch.hpp"
#include "support/mods_fixture.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

int raider_health(const GameClient& client) {
    const Assets& assets = client.session().match().content->assets;
    return assets.ships[*assets.ships.find("raider")].hull.health;
}

}  // namespace

TEST_CASE_METHOD(ModsFixture, "switching or moving a mod takes effect at once, and is kept") {
    install("bat", {{"ships/raider.toml", "hull.health = 7"}});
    install("owl", {{"ships/raider.toml", "hull.health = 9"},
                    {"sounds.toml", "sound.hoot.voices = [{ wave = 'sine' }]"}});
    launch();
    choose({"MODS"});
    go_to("OWL");
    CHECK(raider_health(*client) == 9);
    CHECK_THAT(shown(),
               has_text("1 ship, sounds") && has_text("Wins over BAT") && has_text("hull.health"));

    choose({"Earlier: OWL"});
    CHECK(raider_health(*client) == 7);
    CHECK_THAT(shown(), has_text("Loses to BAT"));
    CHECK(client->assets().sounds.find("hoot"));
    choose({"OWL"});
    CHECK_FALSE(client->assets().sounds.find("hoot"));
    choose({"BAT"});
    CHECK(raider_health(*client) == 3);
    notice_changed_files();
    CHECK(client->notice().empty());

    launch();
    CHECK(raider_health(*client) == 3);
    choose({"MODS", "BAT"});
    CHECK(raider_health(*client) == 7);
}

TEST_CASE_METHOD(ModsFixture, "each skipped mod's error is shown at the start, and in the list") {
    install("bat", {{"ships/raider.toml", "hull.helth = 7"}});
    install("owl", {{"ships/raider.toml", "hull.health = = 9"}});
    launch();
    CHECK_THAT(client->notice(), has_text("bat") && has_text("helth"));
    wait(7);
    CHECK_THAT(client->notice(), has_text("owl") && has_text("raider.toml:2"));
    choose({"MODS"});
    go_to("BAT");
    CHECK_THAT(shown(), has_text("SKIPPED") && has_text("helth"));

    install("bat", {{"ships/raider.toml", "hull.health = 7"}});
    choose({"LOOK AGAIN"});
    CHECK(raider_health(*client) == 7);
    CHECK_THAT(shown(), has_text((data / "mods").string()));
}

TEST_CASE_METHOD(ModsFixture, "the Mods screen does not change what the command line chose") {
    install("bat", {{"ships/raider.toml", "hull.health = 7"}});
    install("owl", {{"ships/raider.toml", "hull.health = 9"}});
    std::filesystem::rename(data / "mods/owl", scratch / "owl");
    options.mods = {.uses_installed = false, .named = {scratch / "owl"}};
    launch();
    choose({"MODS", "OWL"});
    CHECK_THAT(shown(), has_text("Given by --mod"));
    CHECK(raider_health(*client) == 9);
    const Menu menu = menu_screen(*client).menu();
    for (const MenuItem& item : menu.items)
        CHECK(item.is_enabled == (item.style == MenuItem::MenuItemStyle::Button));
}

TEST_CASE_METHOD(ModsFixture, "a mod cannot be moved above one that it needs") {
    install("bat", {});
    write("mods/cat/mod.toml", "name = 'Cat'\nneeds = ['bat']");
    launch();
    choose({"MODS", "Earlier: Cat"});
    CHECK_THAT(shown(), has_text("Cat needs BAT"));
    CHECK_FALSE(std::filesystem::exists(data / "mods.toml"));
}

TEST_CASE("many mods are on pages, and long text stays in its box") {
    const std::string long_word(300, 'W');
    std::string long_text;
    for (int i = 0; i < 100; ++i) long_text += "m\u00f6\u00f6d {} %s ";
    GameConfig config = short_config();
    for (int i = 0; i < 20; ++i)
        config.mods.known.push_back(
            {.def = {std::to_string(i),
                     std::to_string(i) + long_word,
                     long_text,
                     long_word,
                     long_text,
                     {long_word},
                     '/' + long_word},
             .is_on = true,
             .error = i % 2 == 0 ? long_text : "",
             .conflicts = std::vector(50, ModConflict{long_word, "1", "2"})});
    ClientFixture fixture(config);
    fixture.choose({"MODS", "PAGE 1 OF 3", "PAGE 2 OF 3"});
    fixture.go_to(GENERATE("18W", "19W"));
    MenuScreen& screen = menu_screen(fixture.client);
    render_offscreen(640, 360, shipped_assets().font, [&](Canvas& canvas) {
        const Viewport ui = Viewport::for_ui(canvas.pixels(), 1);
        canvas.begin(ui, {}, quality_levels.back());
        draw_menu({&canvas, ui, DrawLayer::Interface}, screen.menu_with_details(),
                  screen.selected(), 10, 0);
        const Viewport units = menu_viewport(ui);
        const ai::Box safe_area{units.to_pixels({24, 0}), units.to_pixels({1256, 800})};
        const std::span<const DrawnWord> words = canvas.words();
        std::string faults;
        for (std::size_t i = 0; i < words.size(); ++i) {
            const ai::Box& box = words[i].box;
            if (!safe_area.holds(box.low) || !safe_area.holds(box.high) ||
                std::ranges::any_of(words.first(i), [&](const DrawnWord& other) {
                    return boxes_overlap(box, other.box);
                }))
                faults += words[i].text + '\n';
        }
        CHECK(words.size() > 50);
        CHECK(faults.empty());
    });
}

TEST_CASE_METHOD(ModsFixture,
                 "a mod's campaign is played in order, and its progress outlasts the mod") {
    install("owl", {{"levels/campaign/1.toml", easy_level("First")},
                    {"levels/campaign/2.toml", "nmae = 'x'"},
                    {"levels/campaign/10.toml", easy_level("Last")},
                    {"levels/roost.toml", easy_level("Roost")}});
    write("levels/own.toml", "needs = ['Owl']\n" + easy_level("Own"));
    launch();
    choose({"LEVELS", "MODS' LEVELS", "CAMPAIGN: 0 OF 3"});
    go_to("campaign/2 (has a fault)");
    CHECK_THAT(shown(),
               has_text("campaign/2.toml:2:1: unknown key 'nmae'") && has_text("3  Locked"));
    choose({"First"});
    win_easy_level();
    choose({"NEXT LEVEL"});
    CHECK(client->caption() == "Toroids - Last");
    win_easy_level();
    CHECK_THAT(shown(), has_text("CAMPAIGN COMPLETE"));
    CHECK(store->scores().tables.at(index_of(HighScoreTable::Campaign)).empty());

    choose({"TITLE SCREEN"});
    toggle("OWL");
    launch();
    store->add_level_record("campaign/01", {.score = 1});
    choose({"LEVELS", "YOUR LEVELS"});
    CHECK_THAT(shown(), has_text("It needs OWL, which is off."));
    choose({"own (needs a mod)", "OWL", "BACK"});
    CHECK_THAT(shown(), has_text("\nOwn") && !has_text("needs"));
    choose({"BACK", "MODS' LEVELS", "CAMPAIGN: 2 OF 3", "BACK", "LEVELS: 1", "Roost"});
    CHECK(client->caption() == "Toroids - Roost");
    CHECK_FALSE(SaveStore(data).campaign().cleared.at("owl/campaign/10").marks.any());
}
