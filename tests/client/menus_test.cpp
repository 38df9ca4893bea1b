// Menu layout, mouse input and key rebinding.
#include <fmt/ranges.h>

#include "client/render/offscreen_render.hpp"
#include "client/screens/main_menu/endless_screen.hpp"
#include "client/screens/main_menu/levels_screen.hpp"
#include "client/screens/main_menu/scores_screen.hpp"
#include "client/screens/main_menu/seed_screen.hpp"
#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/menu/menu_painter.hpp"
#include "client/screens/options/keys_screen.hpp"
#include "client/screens/options/options_screen.hpp"
#include "client/screens/play/debrief_screen.hpp"
#include "client/screens/play/pause_screen.hpp"
#include "client/screens/play/upgrade_screen.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"

using namespace toroids;
using test::ClientFixture;

namespace {

using Kind = UiInput::Kind;

// Returns every menu with its fullest content. The menus' callbacks must not be called.
std::vector<Menu> all_menus() {
    GameConfig config = test::short_config();
    config.campaign.clear();
    config.settings.players = CoopMode::TwoPlayers;
    SaveStore store;
    const RunMarks assists{.autopilot = true, .lab = true, .slowed = true};
    for (const std::string& name : test::campaign_levels()) {
        config.campaign.push_back({name, test::shipped_level(name)});
        store.add_level_record(name, {.score = 1888888, .marks = assists});
        for (const HighScoreTable mode : {HighScoreTable::Campaign, HighScoreTable::Endless})
            store.add_run(mode, {config.campaign.size(), 88888888, 88, Difficulty::Normal,
                                 888888888888, "2026-12-28", assists});
    }
    config.pilot = test::shipped_assets().brains.find("idle");
    ClientContext context(config, store);
    PlayScreen play(context, {"TITLE SCREEN"});
    std::vector<Menu> menus;
    const auto add = [&](MenuScreen&& screen) {
        for (const bool on_controller : {false, true}) {
            context.window.on_controller = on_controller;
            menus.push_back(screen.menu());
        }
    };
    context.config.settings.players = CoopMode::Solo;
    for (const std::size_t index : {5U, 11U}) {
        context.runs.start(config.campaign[index].level);
        while (!context.runs.session().time_since_end()) context.runs.tick({}, {});
        add(DebriefScreen(context, play));
    }
    context.config.settings.players = CoopMode::TwoPlayers;
    context.config.pilot.reset();
    for (const ListedLevel& each : config.campaign) {
        context.runs.start(each.level);
        context.runs.tick({}, {});
        add(PauseScreen(context, play));
        add(UpgradeScreen(context, play, 0));
    }
    add(TitleScreen(context));
    add(LevelsScreen(context));
    add(EndlessScreen(context));
    add(SeedScreen(context));
    for (std::size_t tab = 0; tab < score_table_names.size(); ++tab) {
        ScoresScreen scores(context, static_cast<HighScoreTable>(tab));
        const Menu people = menus.emplace_back(scores.menu());
        std::ranges::find(people.items, "ASSISTED RUNS", &MenuItem::label)->on_choose();
        menus.push_back(scores.menu());
    }
    for (std::size_t tab = 0; tab < 4; ++tab) {
        add(OptionsScreen(context, tab));
        add(KeysScreen(context, static_cast<KeyBindingLayout>(tab)));
    }
    return menus;
}

bool fits(const Painter& painter, const std::string& text, float height, float width,
          std::size_t lines) {
    const std::vector<std::string> wrapped = painter.wrap(text, height, width);
    return wrapped.size() <= lines && fmt::format("{}", fmt::join(wrapped, " ")) == text;
}

ai::Box text_bounds(const Painter& painter, const MenuText& menu_text) {
    const std::vector<std::string> lines =
        painter.wrap(menu_text.text, menu_text.style.height, menu_text.width);
    Vec2 size{0, menu_text.style.height * (1.65f * static_cast<float>(lines.size()) - 0.65f)};
    for (const std::string& line : lines)
        size.x = std::max(size.x, painter.measure(line, menu_text.style.height).x);
    return box_at(menu_text.at - Vec2{size.x * static_cast<float>(menu_text.style.align) / 2, 0},
                  size);
}

// Lists the menu's texts that are truncated, run off the screen or overlap another text.
std::string layout_faults(const Painter& painter, const Menu& menu) {
    std::string faults;
    std::vector<ai::Box> occupied;
    for (const MenuText& menu_text : menu.texts) {
        if (menu_text.text.empty()) continue;
        const ai::Box box = text_bounds(painter, menu_text);
        const bool overlaps = std::ranges::any_of(occupied, [&](const ai::Box& other) {
            return box.low.x < other.high.x && other.low.x < box.high.x &&
                   box.low.y < other.high.y && other.low.y < box.high.y;
        });
        if (overlaps || box.low.x < 0 || box.high.x > min_ui_size.x || box.high.y > min_ui_size.y ||
            !fits(painter, menu_text.text, menu_text.style.height, menu_text.width,
                  menu_text.max_lines))
            faults.append(menu_text.text).append("\n");
        occupied.push_back(box);
    }
    for (const MenuItem& item : menu.items) {
        if (!fits(painter, item.help, 15, 1100, 2)) faults.append(item.help).append("\n");
        if (item.style == MenuItem::MenuItemStyle::Button &&
            !fits(painter, item.label, 17, item.box.high.x - item.box.low.x - 16, 1))
            faults.append(item.label).append("\n");
    }
    return faults;
}

// Lists the ploys whose text does not fit a debrief note.
std::string asset_text_faults(const Painter& painter) {
    std::string faults;
    for (const EnemyPloy& ploy : test::shipped_assets().ploys.all()) {
        if (!fits(painter, ploy.title, 17, 330, 1) || !fits(painter, ploy.counter, 15, 540, 2))
            faults.append(ploy.title).append("\n");
    }
    return faults;
}

struct KeysScreenFixture : ClientFixture {
    KeysScreenFixture() { choose({"OPTIONS", "GAME", "KEYS AND BUTTONS"}); }

    void press_key(SDL_Scancode code) {
        client.handle({.kind = Kind::Key, .code = static_cast<KeyOrButtonCode>(code)});
    }
    std::string bound_to(ShipControl control,
                         KeyBindingLayout layout = KeyBindingLayout::Solo) const {
        return store.settings().bindings.labels(layout).at(index_of(control));
    }
    std::string message() const { return test::menu_screen(client).menu().texts.back().text; }
};

}  // namespace

TEST_CASE("no menu text is truncated or overlaps another, at any usual size") {
    const std::vector<Menu> menus = all_menus();
    render_offscreen(8, 8, test::shipped_assets().font, [&](Canvas& canvas) {
        canvas.begin(Viewport::fit(default_ui_size, canvas.pixels()), {}, {});
        for (const Vec2 pixels : {Vec2{800, 600}, Vec2{1280, 720}, Vec2{1920, 1080}}) {
            for (const TextSize size : {TextSize::Normal, TextSize::Large, TextSize::Largest}) {
                const Painter painter{&canvas,
                                      menu_viewport(Viewport::for_ui(
                                          pixels, Settings{.text_size = size}.text_factor()))};
                std::string faults = asset_text_faults(painter);
                for (const Menu& menu : menus) {
                    const std::string menu_faults = layout_faults(painter, menu);
                    if (faults.find(menu_faults) == std::string::npos) faults += menu_faults;
                }
                CAPTURE(pixels.x, size, faults);
                CHECK(faults.empty());
            }
        }
    });
}

TEST_CASE("a column keeps its spacing while it fits, and closes up when it would not") {
    const auto [count, pitch] = GENERATE(table<std::size_t, float>({{4, 45.0f}, {10, 40.0f}}));
    Menu menu;
    add_column(menu, 0, MenuChoices(count));
    fit_column(menu, 300, 700);
    for (std::size_t i = 0; i < count; ++i) {
        CHECK(menu.items[i].box.low.y == 300 + pitch * static_cast<float>(i));
        CHECK(menu.items[i].box.high.y == menu.items[i].box.low.y + pitch);
    }
}

TEST_CASE("the arrows reach every item of every menu") {
    for (const Menu& menu : all_menus()) {
        if (menu.items.empty()) continue;  // a level that begins with no offer
        std::vector<std::size_t> reached{menu.initial_selection};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            for (const Vec2 direction : {Vec2{0, 1}, Vec2{0, -1}, Vec2{1, 0}, Vec2{-1, 0}}) {
                const std::size_t next = neighbour(menu, reached[i], direction);
                const bool adjusts = direction.x != 0 && menu.items[reached[i]].has_values();
                if (!adjusts && std::ranges::count(reached, next) == 0) reached.push_back(next);
            }
        }
        CAPTURE(menu.heading);
        CHECK(reached.size() == menu.items.size());
    }
}

TEST_CASE("the mouse picks what is drawn under it, in any window and on a dense display") {
    const Vec2 points = GENERATE(Vec2{640, 360}, Vec2{400, 500}, Vec2{860, 270});
    const float density = GENERATE(1.0f, 2.0f);
    ClientFixture fixture;
    const Vec2 pixels = points * density;
    fixture.client.set_window({.pixels = pixels});
    fixture.choose({"OPTIONS"});
    fixture.wait(1);
    // Selecting BACK brightens only that item, so the brighter pixels show where it is drawn.
    fixture.go_to("Auto-fire");
    // render_offscreen() draws at twice the size that it is asked for.
    const auto draw = [&] {
        return render_offscreen(static_cast<int>(pixels.x) / 2, static_cast<int>(pixels.y) / 2,
                                test::shipped_assets().font,
                                [&](Canvas& canvas) { fixture.client.draw(canvas, 0); });
    };
    const RgbImage before = draw();
    fixture.go_to("BACK");
    const RgbImage after = draw();
    Vec2 sum;
    float count = 0;
    for (std::size_t i = 2; i < after.rgb.size(); i += 3) {
        if (after.rgb[i] < before.rgb[i] + 40) continue;
        const auto [row, column] = std::div(static_cast<int>(i / 3), after.width);
        sum += Vec2{static_cast<float>(column), static_cast<float>(row)} * 2;
        ++count;
    }
    REQUIRE(count > 0);
    fixture.go_to("Auto-fire");

    InputDevices input;
    input.pixels_per_point = {density, density};
    SDL_Event click{};
    click.button = {.type = SDL_MOUSEBUTTONDOWN,
                    .button = SDL_BUTTON_LEFT,
                    .x = static_cast<int>(sum.x / count / density),
                    .y = static_cast<int>(sum.y / count / density)};
    fixture.client.handle(input.handle(click).value());
    CHECK(fixture.client.current<TitleScreen>());
    CHECK_FALSE(fixture.client.settings().auto_fire);
}

TEST_CASE("mouse aim points the gun at the pointer, through the letterbox") {
    GameConfig config = test::short_config();
    config.first_level =
        test::level_from("player = { at = [960, 540] }\nrock = [{ at = [1260, 240], size = 1 }]");
    ClientFixture fixture(config);
    fixture.client.set_window({.pixels = {960, 1000}});  // half scale, under a 230-pixel bar
    for (int tick = 0; tick < 40; ++tick)
        fixture.client.tick({PlayerInput{.command = {.fire = true}, .pointer = Vec2{630, 350}}});
    CHECK(fixture.world().players[0].rocks_destroyed == 1);
}

TEST_CASE_METHOD(KeysScreenFixture,
                 "a free key is bound at once, and one that is taken only after a warning") {
    choose({"Space"});
    CHECK(client.scheme().capturing);
    press_key(SDL_SCANCODE_F);
    CHECK(bound_to(ShipControl::Fire) == "F");
    choose({"F"});
    press_key(SDL_SCANCODE_H);
    CHECK_THAT(message(), has_text("H is already Jump"));
    CHECK(bound_to(ShipControl::Fire) == "F");
    press_key(SDL_SCANCODE_H);
    CHECK(bound_to(ShipControl::Fire) == "H");
    CHECK(bound_to(ShipControl::Hyperspace) == "F");
    choose({"RESET"});
    CHECK((store.settings().bindings == KeyBindings::defaults()));
}

TEST_CASE_METHOD(KeysScreenFixture,
                 "the game's own keys are refused, and no control is left with none") {
    choose({"Space"});
    press_key(SDL_SCANCODE_TAB);
    CHECK_THAT(message(), has_text("keeps Tab for itself"));
    press_key(SDL_SCANCODE_ESCAPE);
    CHECK(client.current<KeysScreen>());
    press({Kind::Erase});
    CHECK_THAT(message(), has_text("nothing left"));
    CHECK((store.settings().bindings == KeyBindings::defaults()));
}

TEST_CASE_METHOD(KeysScreenFixture, "two people on one keyboard are warned of each other's keys") {
    choose({"ONE PLAYER", "Space"});
    press_key(SDL_SCANCODE_UP);
    CHECK_THAT(message(), has_text("the other player's Thrust"));
}

TEST_CASE("a run that the autopilot takes over ranks apart, and keeps what the person had won") {
    GameConfig config = test::short_config();
    config.campaign[1].level = test::level_from(
        "name = 'Next'\nplayer = { at = [100, 100] }\nrock = [{ at = [400, 100], size = 1 }]");
    ClientFixture fixture(config);
    const auto shows = [&](const std::string& wanted) {
        return std::ranges::any_of(
            test::menu_screen(fixture.client).menu().texts,
            [&](const auto& text) { return text.text.find(wanted) != std::string::npos; });
    };
    fixture.choose({"CAMPAIGN"});
    fixture.wait(3.5f, {.fire = true});
    CHECK(shows("Number 1 in the top ten"));
    fixture.choose({"NEXT LEVEL"});
    fixture.press({Kind::ToggleAutopilot});
    fixture.wait(8);
    CHECK(shows("Number 1 of assisted runs"));
    fixture.choose({"HIGH SCORES"});
    CHECK(shows("200"));
    CHECK(shows("normal, autopilot"));
    fixture.choose({"HIGH SCORES"});
    CHECK(shows("100"));
    CHECK_FALSE(shows("normal, autopilot"));
}
