// The marks that mods give, and what becomes of the saves when mods come and go.
#include "client/screens/expedition/abandon_run_screen.hpp"
#include "client/screens/expedition/career_progress.hpp"
#include "client/screens/expedition/missing_mods_screen.hpp"
#include "client/screens/main_menu/title_screen.hpp"
#include "support/catch.hpp"
#include "support/mods_fixture.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

struct ModdedRunFixture : ModsFixture {
    ModdedRunFixture() {
        options = {.subcommand = CliOptions::Subcommand::Play, .level = "expedition"};
    }

    // Starts a run from the command line. Later launches open the title screen.
    void start_run_with(const std::string& hull) {
        options.hull = hull;
        launch();
        options = {};
    }
    void enter_sector() {
        wait(0.5f);
        client->handle({UiInput::Kind::Confirm});
        REQUIRE(saved().run.route.size() == 1);
    }
    const SavedRun& saved() const { return client->expedition().saved(); }

    // Describes every sector of every region by names, which do not depend on ids.
    std::string maps() const {
        const ExpeditionDef& def = client->expedition().def();
        std::string text;
        for (std::size_t region = 0; region < def.regions.size(); ++region) {
            for (const auto& column : generate_region_map(def, saved().run.setup.seed, region)) {
                for (const SectorPlan& sector : column)
                    text += fmt::format("{} {} {} {}\n", sector.name, sector.seed,
                                        index_of(sector.kind), def.garrisons.name(sector.garrison));
            }
        }
        return text;
    }
};

}  // namespace

TEST_CASE("modded records are kept with their mods, and displace no others") {
    const TempFolder scratch;
    const RunMarks modded{.mods = {"owl", "caf\u00e9 \"2\""}};
    SaveStore store(scratch / "");
    store.add_run(HighScoreTable::Endless, {.id = 99, .score = 1});
    store.add_level_record("campaign/01", {.score = 1});
    store.add_level_record("campaign/01", {.score = 900, .marks = modded});
    store.add_level_record("campaign/02", {.score = 900, .marks = modded});
    for (std::uint64_t id = 1; id <= 12; ++id)
        store.add_run(HighScoreTable::Endless, {.id = id, .score = 900, .marks = modded});
    store.change_career([&](Career& career) {
        career.add_run({.id = 1,
                        .hulls = {"owl"},
                        .outcome = RunOutcome::Lost,
                        .upgrades = {"talons"},
                        .marks = modded});
        career.modded.raise_to({.regions = 2, .counters = {{"swoop", 4}}});
        career.enemies_met.insert("owl");
    });

    // The store knows nothing of which mods are on. It saves each file again here.
    SaveStore next_time(scratch / "");
    next_time.add_run(HighScoreTable::Campaign, {.id = 100, .score = 1});
    next_time.add_level_record("campaign/03", {});
    next_time.change_career([](Career& career) { career.enemies_met.insert("raider"); });
    CHECK(next_time.take_notices().size() == 1);  // The first store is still running.

    const SaveStore last(scratch / "");
    CHECK(last.scores().rank_of(HighScoreTable::Endless, 99) == 1);
    const auto runs = last.scores().top_ten(HighScoreTable::Endless, ScoreRanking::Modded);
    REQUIRE(runs.size() == 10);
    CHECK(runs[0].marks == modded);
    CHECK(last.campaign().cleared.at("campaign/01").score == 1);
    CHECK(last.campaign().cleared.at("campaign/02").marks == modded);
    CHECK(last.career().history == store.career().history);
    CHECK(last.career().modded == CareerTotals{1, 2, 0, {{"swoop", 4}}});
    CHECK(last.career().unmodded == CareerTotals{});
    CHECK(last.career().enemies_met.contains("owl"));
}

TEST_CASE_METHOD(ModsFixture,
                 "a score is marked by the mods that change the game, while they are on") {
    install("maps", {{"levels/one.toml", easy_level("One")}});
    install("owl", {{"ships/raider.toml", "hull.health = 9"}});
    options.seed = 1;
    launch();
    const auto play_endless = [&] {
        choose({"ENDLESS", "START"});
        while (client->session().match().world.players[0].score == 0 &&
               client->current<MenuScreen>() == nullptr)
            wait(0.5f, {.controls = {.turn = 0.3f}, .fire = true});
        client->handle({UiInput::Kind::Pause});
        choose({"TITLE SCREEN"});
    };
    const auto runs = [&](ScoreRanking ranking) {
        return store->scores().top_ten(HighScoreTable::Endless, ranking);
    };
    play_endless();
    REQUIRE(runs(ScoreRanking::Modded).size() == 1);
    CHECK(runs(ScoreRanking::Modded)[0].marks == RunMarks{.mods = {"owl"}});
    choose({"ENDLESS", "HIGH SCORES"});
    CHECK_THAT(shown(), has_text("normal, mod: owl"));

    choose({"BACK", "BACK"});
    toggle("OWL");
    notice_changed_files();
    play_endless();
    REQUIRE(runs(ScoreRanking::People).size() == 1);
    CHECK_FALSE(runs(ScoreRanking::People)[0].marks.any());
}

TEST_CASE_METHOD(ModsFixture, "what modded runs have earned counts only while a mod is on") {
    install_for_expedition("owl");
    launch();
    store->change_career([](Career& career) {
        career.add_run({.id = 1, .outcome = RunOutcome::Won, .marks = {.mods = {"owl"}}});
        career.modded.rank_won = 1;
    });
    const auto open_rank = [&] {
        return highest_open_rank(client->expedition().def(), store->career());
    };
    CHECK(open_rank() == 2);
    choose({"EXPEDITION", "HISTORY"});
    CHECK_THAT(shown(), has_text("CAREER, WITH MODS") && has_text("mod: owl"));
    choose({"BACK", "BACK"});
    toggle("OWL");
    CHECK(open_rank() == 1);
    CHECK(achievements_of(client->expedition().def(), store->career()).runs == 0);
}

TEST_CASE_METHOD(ModdedRunFixture,
                 "an Expedition waits for its missing mod, and is whole when it returns") {
    install_for_expedition("owl");
    start_run_with("owl");
    const SavedRun before = saved();
    const std::string maps_before = maps();
    REQUIRE(before.run.seats[0].upgrades == std::vector<std::string>{"owl"});
    const std::string file = read_file(data / "run.toml");

    SECTION("the run stops if its mod is taken away while it is being played") {
        std::filesystem::rename(data / "mods/owl", scratch / "owl");
        notice_changed_files();
        CHECK(client->current<TitleScreen>());
        CHECK_THAT(client->notice(), has_text("needs owl, which is not installed"));
        std::filesystem::rename(scratch / "owl", data / "mods/owl");
        notice_changed_files();
        choose({"CONTINUE EXPEDITION"});
    }
    SECTION("the command line asks before it replaces the run, and the title before it resumes") {
        write("mods.toml", "mod = [{ id = 'owl', on = false }]");
        options = {
            .subcommand = CliOptions::Subcommand::Play, .level = "expedition", .hull = "fighter"};
        launch();
        REQUIRE(client->current<AbandonRunScreen>());
        choose({"KEEP IT", "CONTINUE EXPEDITION"});
        CHECK_THAT(shown(), has_text("It needs OWL, which is off."));
        toggle("OWL");
        choose({"CONTINUE"});
    }
    CHECK(client->caption() == "Toroids - Expedition (map)");
    CHECK(saved() == before);
    CHECK(maps() == maps_before);
    CHECK(read_file(data / "run.toml") == file);
}

TEST_CASE_METHOD(ModdedRunFixture,
                 "an Expedition that goes on without a mod keeps its hull and upgrades") {
    install_for_expedition("owl");
    start_run_with("owl");
    write("mods.toml", "mod = [{ id = 'owl', on = false }]");
    launch();
    choose({"CONTINUE EXPEDITION", "GO ON WITHOUT"});
    enter_sector();

    std::filesystem::remove(data / "mods.toml");
    launch();
    choose({"CONTINUE EXPEDITION"});
    const ExpeditionDef& def = client->expedition().def();
    CHECK(saved().run.route.size() == 1);
    CHECK(hull_of(def, saved().run, 0).title == "owl");
    CHECK(upgrades_of(def, saved().run.seats[0]) == std::vector{*def.assets.upgrades.find("owl")});
}

TEST_CASE_METHOD(ModdedRunFixture,
                 "an Expedition keeps its maps and its build when mods are added and reordered") {
    install_for_expedition("bat");
    install_for_expedition("owl");
    start_run_with("owl");
    const std::string maps_before = maps();
    install_for_expedition("ant");
    write("mods.toml", "mod = [{ id = 'ant' }, { id = 'owl' }, { id = 'bat' }]");
    launch();
    choose({"CONTINUE EXPEDITION"});
    const ExpeditionDef& def = client->expedition().def();
    CHECK(maps() == maps_before);
    CHECK(hull_of(def, saved().run, 0).title == "owl");
    CHECK(def.assets.upgrades[upgrades_of(def, saved().run.seats[0]).at(0)].title == "owl");
    CHECK_THAT(client->notice(), has_text("marked with the mods: ant, bat, owl"));
}

TEST_CASE_METHOD(ModdedRunFixture,
                 "a mod that is turned on in a fight marks the run, and not as assisted") {
    start_run_with("fighter");
    enter_sector();
    wait(0.5f);
    install("maps", {{"levels/one.toml", easy_level("One")}});
    notice_changed_files();
    CHECK(client->session().match().world.now > Ticks{});
    CHECK_FALSE(saved().marks.any());

    install_for_expedition("owl");
    notice_changed_files();
    choose({"RESUME"});
    wait(0.1f);
    CHECK(SaveStore(data).expedition()->marks == RunMarks{.mods = {"owl"}});
}
