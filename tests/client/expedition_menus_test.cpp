// The layout of the Expedition's menus, checked on the words that the canvas is given.
#include "client/screens/expedition/career_progress.hpp"
#include "client/screens/expedition/career_screen.hpp"
#include "client/screens/expedition/codex_entry_screen.hpp"
#include "client/screens/expedition/hangar_screen.hpp"
#include "client/screens/expedition/run_menus.hpp"
#include "client/screens/menu/menu_painter.hpp"
#include "client/screens/play/build_list.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

// Draws menus in a window of 1280 by 720 pixels, without rasterising them.
struct MenuChecker {
    void check_words(const Menu& menu, std::size_t selected) {
        for (const TextSize size : {TextSize::Normal, TextSize::Largest}) {
            const Viewport ui =
                Viewport::for_ui(canvas.pixels(), Settings{.text_size = size}.text_factor());
            canvas.begin(ui, {}, quality_levels.back());
            draw_menu({&canvas, ui, DrawLayer::Interface}, menu, selected, 10, 0);
            const std::span<const DrawnWord> words = canvas.words();
            const ai::Box window{{}, canvas.pixels()};
            for (std::size_t i = 0; i < words.size(); ++i) {
                const DrawnWord& word = words[i];
                if (word.text.ends_with("...") || !window.holds(word.box.low) ||
                    !window.holds(word.box.high) ||
                    std::ranges::any_of(words.first(i), [&](const DrawnWord& other) {
                        return boxes_overlap(word.box, other.box);
                    }))
                    faults.insert(words[i - std::min<std::size_t>(i, 1)].text + ' ' + word.text);
            }
        }
    }

    // Checks the menu with each item selected in turn, and that the arrows reach them all.
    void check(const Menu& menu) {
        std::vector<std::size_t> reached{menu.initial_selection};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            const MenuItem& item = menu.items.at(reached[i]);
            Menu shown = menu;
            if (item.add_details) item.add_details(shown);
            if (i == 0 || item.add_details || !item.help.empty()) check_words(shown, reached[i]);
            for (const Vec2 direction : {Vec2{0, 1}, Vec2{0, -1}, Vec2{1, 0}, Vec2{-1, 0}}) {
                const std::size_t next = neighbour(menu, reached[i], direction);
                if ((direction.x == 0 || !item.has_values()) &&
                    std::ranges::count(reached, next) == 0)
                    reached.push_back(next);
            }
        }
        CHECK(reached.size() == menu.items.size());
    }

    RunView view() const { return {def, run, choices_of(def, run), {true, true, true}}; }

    SdlUniquePtr<SDL_Surface> surface =
        own(SDL_CreateRGBSurfaceWithFormat(0, 1280, 720, 32, SDL_PIXELFORMAT_XRGB8888), "draw");
    SdlUniquePtr<SDL_Renderer> renderer = own(SDL_CreateSoftwareRenderer(surface.get()), "draw");
    Canvas canvas{renderer.get(), shipped_assets().font};
    const ExpeditionDef& def = *short_config().load_expedition();
    Run run = start_run(def, {.hulls = {"carrier", "phantom"}});
    std::set<std::string> faults;
};

const std::set<std::string> no_menu_faults;

}  // namespace

TEST_CASE_METHOD(MenuChecker, "the map's text fits, with any sector and the longest briefing") {
    SectorPreviews previews;
    run.alert_fights = 2;
    check(map_menu(view(), previews));
    const std::span<const std::string> names = def.countermeasures.names();
    for (std::size_t first = 0; first < names.size(); ++first) {
        run.commander = {};
        for (std::size_t i = 0; i < 3; ++i) {
            run.commander.active.push_back({names[(first + i) % names.size()], {188, 288}});
            run.commander.withdrawn.push_back(names[(first + 3 + i) % names.size()]);
        }
        check_words(map_menu(view(), previews), 0);
    }
    CHECK(faults == no_menu_faults);
}

TEST_CASE_METHOD(MenuChecker, "every upgrade's text fits its card, and a build of 25 kinds") {
    const UpgradeDefs& upgrades = def.assets.upgrades;
    const std::span<const std::string> names = upgrades.names();
    run.seats[0].upgrades = {names.begin(), names.begin() + 25};
    run.phase = RunPhase::Depot;
    for (std::size_t first = 0; first < names.size(); first += 4) {
        const auto stock = names.subspan(std::min(first, names.size() - 4), 4);
        run.offer = {stock.begin(), stock.end()};
        check_words(depot_menu(view()), 0);
    }
    check(depot_menu(view()));
    run.phase = RunPhase::Reward;
    run.offer.resize(3);
    check(reward_menu(view()));
    for (std::size_t first = 0; first < names.size(); first += 25) {
        SeatBuilds builds(2, {UpgradeId{}});
        for (std::size_t i = first; i < std::min(first + 25, names.size()); ++i)
            builds[0].insert(builds[0].end(), 2, static_cast<UpgradeId>(i));
        for (std::size_t page = 0; page < builds.size(); ++page) {
            Menu menu;
            add_column_and_builds(menu, 204, {{"SAVE AND LEAVE", {}}}, builds, upgrades, page);
            check(menu);
        }
    }
    CHECK(faults == no_menu_faults);
}

TEST_CASE_METHOD(MenuChecker, "every event's text fits, with each of its outcomes") {
    std::set<RunEventId> seen;
    run.phase = RunPhase::RunEvent;
    for (run.setup.seed = 0; seen.size() < def.events.all().size(); ++run.setup.seed) {
        const RegionMap map = map_of(def, run);
        for (std::size_t i = 0; i < 4 * map.size(); ++i) {
            const std::size_t row = std::min(i % 4, map[i / 4].size() - 1);
            const std::optional<RunEventId> event = map[i / 4][row].event;
            if (!event || !seen.insert(*event).second) continue;
            run.route.assign(i / 4 + 1, row);
            check(event_menu(view()));
            const auto& options = def.events[*event].options;
            for (std::size_t option = 0; option < options.size(); ++option)
                check(event_outcome_menu(view(), {*event, option, options[option].effects}, {}));
        }
    }
    CHECK(faults == no_menu_faults);
}

TEST_CASE_METHOD(MenuChecker, "the text of the hangar, the career and the codex fits") {
    GameConfig config = short_config();
    config.settings.players = CoopMode::TwoPlayers;
    SaveStore store;
    const SavedRun saved{
        .date = "2026-12-28", .is_daily = true, .marks = {.autopilot = true}, .run = run};
    store.change_career([&](Career& career) {
        career.add_run(saved.record());
        for (const std::string& ship : def.assets.ships.names()) career.enemies_met.insert(ship);
    });
    ClientContext context(config, store);
    HangarScreen hangar(context);
    for (std::size_t i = 0; i < def.ranks.size(); ++i) {
        hangar.menu().items.at(0).on_change(i % def.hulls.all().size());
        hangar.menu().items.at(2).on_change(i);
        check(hangar.menu());
    }
    for (std::size_t tab = 0; tab < career_tab_names.size(); ++tab)
        check(CareerScreen(context, static_cast<CareerTab>(tab)).menu());
    for (std::size_t entry = 0; entry < def.codex.size(); ++entry)
        check(CodexEntryScreen(context, entry).menu());
    const Menu medals = CareerScreen(context, CareerTab::Medals).menu();
    CHECK(std::ranges::count(medals.texts, "Sapper: Minefields", &MenuText::text) == 1);
    CHECK(faults == no_menu_faults);
}

TEST_CASE_METHOD(MenuChecker,
                 "an ending's text fits, with a large build and a few or many unlocks") {
    const std::span<const std::string> names = def.assets.upgrades.names();
    run.seats[0].upgrades = {names.begin(), names.begin() + 20};
    run.phase = GENERATE(RunPhase::Won, RunPhase::Lost);
    check(run_end_menu(def, {.is_daily = true, .marks = {.autopilot = true}, .run = run},
                       {{"NEW RUN", {}}}));
    Career best{.unmodded = {.runs = 1, .regions = 3, .rank_won = 1}};
    if (run.phase == RunPhase::Won) {
        for (const std::string& ploy : def.assets.ploys.names().first(15))
            best.unmodded.counters[ploy] = 99;
    }
    check(
        run_end_menu(def, {.earned = newly_earned(def, {}, best), .run = run}, {{"NEW RUN", {}}}));
    CHECK(faults == no_menu_faults);
}

TEST_CASE_METHOD(MenuChecker, "a depot says why it will not buy a part of an evolution") {
    const UpgradeDefs& all = def.assets.upgrades;
    const auto evolution =
        std::ranges::find(all.all(), UpgradeRarity::Evolution, &UpgradeDef::rarity);
    run.seats[0].upgrades = {all.name(evolution->parents[0]),
                             all.name(static_cast<UpgradeId>(evolution - all.all().begin()))};
    run.phase = RunPhase::Depot;
    const Menu menu = depot_menu(view());
    CHECK_THAT(menu.items.at(menu.items.size() - 2).help,
               has_text("part of your " + evolution->title));
}
