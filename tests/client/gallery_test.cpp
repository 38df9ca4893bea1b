// The gallery: its index of techniques, and showing a trial.
#include "cli/hot_reloader.hpp"
#include "client/screens/main_menu/gallery_layout.hpp"
#include "client/screens/menu/menu_layout.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"

using namespace toroids;
using namespace toroids::test;
using Kind = UiInput::Kind;

namespace {

bool page_has_item(const GameClient& client, const std::string& label) {
    const Menu menu = menu_screen(client).menu();
    return std::ranges::count(menu.items, label, &MenuItem::label) > 0;
}

SharedLevelContent trial_named(const std::string& name, const std::string& technique) {
    return level_from("name = '" + name + "'\nobjective = 'survive'\nplayer = { at = [9, 9] }\n" +
                      (technique.empty() ? "" : "technique = '" + technique + "'"));
}

}  // namespace

TEST_CASE("the gallery has every trial, explained, and shows each with its overlays") {
    ContentLoader loader;
    const GameConfig config = make_game_config({}, loader, SaveStore());
    ClientFixture fixture(config);
    fixture.choose({"GALLERY"});
    std::ptrdiff_t listed = 0;
    for (;; fixture.choose({"MORE"})) {
        const Menu menu = menu_screen(fixture.client).menu();
        listed += std::ranges::count_if(menu.items,
                                        [](const MenuItem& item) { return !item.help.empty(); });
        if (!page_has_item(fixture.client, "MORE")) break;
    }
    const auto is_trial = [](const LevelFile& level) { return level.name.starts_with("trials/"); };
    CHECK(listed == std::ranges::count_if(loader.levels(), is_trial));
    for (const SharedLevelContent& trial : config.load_gallery()) {
        CAPTURE(trial->level.name);
        CHECK(std::ranges::count(trial->level.about, '.') == 2);
        CHECK(trial->level.overlays.any());
        CHECK_FALSE(trial->level.technique.empty());
    }
    while (!page_has_item(fixture.client, "The Hunter")) fixture.choose({"BACK"});
    fixture.choose({"The Hunter"});
    fixture.wait(2);
    CHECK_FALSE(fixture.client.session().frame().overlay.empty());
    fixture.press({Kind::Pause});
    fixture.press({Kind::Right, Kind::Right, Kind::Right});  // The shrunk menu is a row.
    CHECK(menu_screen(fixture.client).selected() == 3);
    fixture.choose({"BACK TO GALLERY"});
    CHECK(menu_screen(fixture.client).menu().items[menu_screen(fixture.client).selected()].label ==
          "The Hunter");
    CHECK(fixture.client.session().frame().overlay.empty());
}

TEST_CASE("the gallery groups trials by technique, with those that name none last") {
    const auto pages =
        lay_out_gallery({trial_named("plain", ""), trial_named("one", "Utility AI"),
                         trial_named("two", "Boids"), trial_named("three", "utility ai")});
    REQUIRE(pages.size() == 1);
    std::string index;
    for (const GalleryRow& row : pages[0]) {
        index += row.technique + ":";
        for (const auto& button : row.buttons) index += " " + button.trial->level.name;
        index += ". ";
    }
    CHECK(index == "Boids: two. Utility AI: one three. Other: plain. ");
    CHECK(lay_out_gallery({}).size() == 1);
}

TEST_CASE("any number of trials fit the gallery's pages, and no two buttons overlap") {
    std::vector<SharedLevelContent> trials(90, trial_named("A trial of many", "Formations"));
    trials.insert(trials.end(), 20, trial_named(std::string(120, 'w'), "Long names"));
    std::size_t buttons = 0;
    for (const GalleryPage& page : lay_out_gallery(trials)) {
        Menu menu;
        add_gallery_page(menu, page, {});
        CHECK_FALSE(menu.texts.empty());
        buttons += menu.items.size();
        for (std::size_t i = 0; i < menu.items.size(); ++i) {
            const ai::Box& box = menu.items[i].box;
            CHECK(item_at(menu, box.low) == i);
            CHECK(box.high.x <= min_ui_size.x);
            CHECK(box.high.y <= bottom_row_top);
        }
    }
    CHECK(buttons == trials.size());
}
