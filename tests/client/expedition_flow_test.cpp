// Playing an Expedition through the client: the hangar, choices, fights, resuming and unlocks.
#include <sstream>

#include "cli/hot_reloader.hpp"
#include "client/screens/expedition/career_progress.hpp"
#include "client/screens/expedition/run_screen.hpp"
#include "client/screens/expedition/sector_debrief_screen.hpp"
#include "client/screens/menu/menu_painter.hpp"
#include "support/lab_helpers.hpp"
#include "support/process.hpp"

using namespace toroids;
using namespace toroids::test;
using Kind = UiInput::Kind;

namespace {

// Each region is one battle, one depot, one event and its boss. A battle is won, and a boss's fight
// is lost, by waiting for a second. No hull starts with an upgrade.
std::shared_ptr<const ExpeditionDef> brief_expedition() {
    static const auto brief = [] {
        auto def = std::make_shared<ExpeditionDef>(*short_config().load_expedition());
        for (RegionDef& region : def->regions)
            region.columns = {{SectorKind::Battle}, {SectorKind::Depot}, {SectorKind::RunEvent}};
        for (const std::string& hull : def->hulls.names())
            def->hulls[*def->hulls.find(hull)].upgrades.clear();
        def->sectors.objective_odds = {};
        def->sectors.objective_odds.at(index_of(SectorObjective::Survive)) = 1;
        def->sectors.survival_time = def->sectors.boss_time_limit = to_ticks(1);
        def->economy.battle_rewards = {{.effects = {.credits = 1000, .offer = OfferKind{}}}};
        return def;
    }();
    return brief;
}

struct ExpeditionFixture {
    ExpeditionFixture() {
        config.load_expedition = brief_expedition;
        config.next_log = [this] { return &log; };
    }

    // Starts the game afresh, with no chance for the last one to save on its way out.
    void launch() {
        client.reset();
        store.emplace(scratch / "saves");
        client.emplace(config, *store);
    }
    // Chooses by clicking, after the moment for which a new menu ignores presses.
    void click(const std::string& label) {
        run_client(*client, 0.5f);
        const Menu menu = menu_screen(*client).menu();
        const auto item = std::ranges::find_if(
            menu.items, [&](const MenuItem& each) { return each.label.starts_with(label); });
        CAPTURE(label, client->caption());
        REQUIRE(item != menu.items.end());
        const Viewport viewport = menu_viewport(Viewport::for_ui(client->window().pixels, 1));
        client->handle({.kind = Kind::Click,
                        .pixel = viewport.to_pixels(lerp(item->box.low, item->box.high, 0.8f))});
    }
    void confirm(std::optional<std::size_t> controller = {}) {
        run_client(*client, 0.5f);
        client->handle({.kind = Kind::Confirm, .seat = controller});
    }
    void start_fight() {
        launch();
        click("EXPEDITION");
        click("START");
        confirm();
        REQUIRE(client->current<PlayScreen>());
    }
    void finish_fight() {
        run_client(*client, 3.3f);
        REQUIRE(client->current<SectorDebriefScreen>());
        CHECK_THAT(menu_text(), has_text("Ships lost 0") && has_text("COUNTERED: "));
        CHECK((menu_text().find("REWARD") == std::string::npos) == run().is_over());
        click("CONTINUE");
    }
    // Plays on from the first fight until the run is lost to the first boss.
    void play_to_the_end() {
        finish_fight();
        confirm();
        confirm();
        click("LEAVE");
        for (int step = 0; step < 6 && run().phase != RunPhase::Fight; ++step) {
            const Menu menu = menu_screen(*client).menu();
            click(std::ranges::find(menu.items, true, &MenuItem::is_enabled)->label);
        }
        finish_fight();
        REQUIRE(client->caption() == "Toroids - Expedition (lost)");
    }
    // Returns the texts and paragraphs of the menu that is open.
    std::string menu_text() const {
        const Menu menu = menu_screen(*client).menu();
        std::string all;
        for (const MenuText& text : menu.texts) all += text.text + '\n';
        for (const MenuTextBlock& block : menu.blocks) {
            for (const auto& paragraph : block.paragraphs) all += paragraph.text + '\n';
        }
        return all;
    }
    const Run& run() const { return client->expedition().run(); }
    std::size_t logged(const std::string& type) const {
        std::size_t count = 0;
        std::istringstream lines(log.str());
        for (std::string line; std::getline(lines, line);)
            count += line.find(R"("type":")" + type + '"') != std::string::npos ? 1U : 0U;
        return count;
    }

    TempFolder scratch;
    GameConfig config = short_config();
    std::ostringstream log;
    std::optional<SaveStore> store;
    std::optional<GameClient> client;
};

}  // namespace

TEST_CASE_METHOD(ExpeditionFixture,
                 "a run that is played to its end unlocks a hull, and is logged") {
    start_fight();
    play_to_the_end();
    CHECK(logged("start") == 1);
    CHECK(logged("sector") == 4);
    CHECK_THAT(menu_text(), has_text("New hull: Rammer\n") &&
                                has_text(brief_expedition()->commander_lines.victory) &&
                                !has_text("Evolves"));

    launch();
    CHECK_FALSE(store->expedition());
    CHECK(store->career().history.at(0).outcome == RunOutcome::Lost);
    click("EXPEDITION");
    click("Hull");
    click("Hull");
    click("START");
    CHECK(client->caption() == "Toroids (hangar)");  // The third hull is still locked.
    for (const Kind kind : {Kind::Pause, Kind::Confirm}) client->handle({kind});
    click("Hull");
    click("START");
    CHECK(run().setup.hulls == std::vector<std::string>{"rammer"});
    CHECK(std::ranges::count(run().setup.locks, "first_run") == 0);
}

TEST_CASE_METHOD(ExpeditionFixture, "a run is on disk from the tick of a fight's outcome") {
    start_fight();
    while (!client->session().time_since_end()) client->tick({});
    const Run before = run();
    launch();
    click("CONTINUE EXPEDITION");
    CHECK(client->caption() == "Toroids - Expedition (reward)");
    CHECK((run() == before));
}

TEST_CASE_METHOD(ExpeditionFixture, "a fight that is left cannot restart, and is fought again") {
    start_fight();
    const std::uint64_t start = match_hash(*client);
    run_client(*client, 0.5f, {.fire = true});
    client->handle({Kind::Pause});
    CHECK(std::ranges::count(menu_screen(*client).menu().items, "RESTART", &MenuItem::label) == 0);
    click("SAVE AND LEAVE");
    click("CONTINUE EXPEDITION");
    run_client(*client, 1);
    CHECK(match_hash(*client) == start);
    CHECK_THAT(menu_text(), has_text("starts again"));
    CHECK_THAT(menu_text(), has_text(hull_of(*brief_expedition(), run(), 0).text));
    CHECK(logged("start") == 1);
    CHECK(logged("sector") == 2);
}

TEST_CASE_METHOD(ExpeditionFixture,
                 "a fight that is rewound counts once, and the run earns nothing") {
    start_fight();
    run_client(*client, 1.5f);
    const Run after_fight = run();
    client->handle({Kind::Lab});
    command_lab(*client, lab_command::RestartLevel{});
    client->handle({Kind::Lab});
    run_client(*client, 1);
    CHECK((run() == after_fight));
    run_client(*client, 0.1f);
    play_to_the_end();
    CHECK(store->career().history.at(0).marks.lab);
    CHECK(store->career().unmodded.runs == 0);
}

TEST_CASE_METHOD(ExpeditionFixture,
                 "a ship that is lost in a fight stays lost if the fight is left") {
    start_fight();
    const Run losing = run();
    TestMatch game(load_sector(*brief_expedition(), losing),
                   sector_match_setup(*brief_expedition(), losing));
    --game.seat().lives;
    ExpeditionTracker tracker(config, *store);
    tracker.resume();
    tracker.follow_fight({game.match}, {});
    launch();
    click("CONTINUE EXPEDITION");
    CHECK(run().phase == RunPhase::Fight);
    CHECK(run().seats[0].lives == losing.seats[0].lives - 1);
}

TEST_CASE_METHOD(ExpeditionFixture, "a new run asks before it replaces the saved one") {
    start_fight();
    launch();
    click("EXPEDITION");
    click("DAILY RUN");
    click("KEEP IT");
    CHECK(store->career().history.empty());
    config.random.next();
    launch();
    click("EXPEDITION");
    click("DAILY RUN");
    click("ABANDON IT");
    CHECK(store->career().history.at(0).outcome == RunOutcome::Abandoned);
    CHECK((store->expedition()->is_daily && !store->expedition()->marks.any()));
    CHECK_THAT(client->notice(), has_text("run.toml.replaced"));
    CHECK_THAT(menu_text(), has_text("DAILY RUN") && !has_text("ASSISTED"));
}

TEST_CASE_METHOD(ExpeditionFixture,
                 "in co-op each player chooses in turn, by their own controller") {
    config.settings.players = CoopMode::TwoPlayers;
    start_fight();
    finish_fight();
    for (const std::size_t seat : {0U, 1U}) {
        confirm(1 - seat);
        CHECK(run().seats.at(seat).upgrades.empty());
        confirm(seat);
        CHECK(run().seats.at(seat).upgrades.size() == 1);
    }
}

TEST_CASE_METHOD(ExpeditionFixture, "an autopilot partner chooses its upgrade, but not the route") {
    config.settings.players = CoopMode::WithAutopilot;
    start_fight();
    finish_fight();
    confirm();
    run_client(*client, 10);
    CHECK(run().seats.at(1).upgrades.size() == 1);
    CHECK((run().phase == RunPhase::Map && run().route.size() == 1));
}

TEST_CASE_METHOD(ExpeditionFixture, "an autopilot alone plays a whole run, as an assisted one") {
    config.pilot = shipped_assets().brains.find("idle");
    config.first_expedition = {.setup = {.hulls = {"fighter"}}};
    launch();
    CHECK_THAT(menu_text(), has_text("ASSISTED") && has_text("AUTOPILOT CHOOSING"));
    for (int second = 0; second < 120 && !run().is_over(); ++second) run_client(*client, 1);
    CHECK(store->career().history.at(0).marks.autopilot);
    CHECK(store->career().unmodded.runs == 0);
}

TEST_CASE_METHOD(ExpeditionFixture, "a depot sells, buys back, and does not mend a whole hull") {
    start_fight();
    finish_fight();
    click("SKIP");
    confirm();
    const Run before = run();
    click("MEND");
    CHECK((run() == before));
    click("SHIP");
    CHECK(run().seats[0].lives == before.seats[0].lives + 1);
    const UpgradeDefs& upgrades = shipped_assets().upgrades;
    const auto sellable = std::ranges::find_if(before.offer, [&](const std::string& name) {
        return upgrades[*upgrades.find(name)].lives == 0;
    });
    run_client(*client, 0.5f);
    const auto type = [&](std::ptrdiff_t index) {
        client->handle({.kind = Kind::Character, .character = static_cast<char>('1' + index)});
        run_client(*client, 0.5f);
    };
    type(sellable - before.offer.begin());
    type(8);  // The ninth item is the sale, which has no number.
    CHECK(run().seats[0].upgrades == std::vector{*sellable});
    click("SELL");
    CHECK(run().seats[0].upgrades.empty());
}

TEST_CASE("medals, regions and wins are each announced once, with what they unlock") {
    const ExpeditionDef& def = *brief_expedition();
    const int needed = def.economy.counters_for_medal;
    const Career before{
        .unmodded = {.counters = {{"pincer", needed}, {"bait", needed - 1}, {"burst", 99}}}};
    CHECK(achievements_of(def, before).medals == 1);
    Career after = before;
    after.unmodded.raise_to({.counters = {{"bait", needed}, {"pincer", 0}}});
    after.unmodded.rank_won = 1;
    const std::vector<std::string> lines = newly_earned(def, before, after);
    REQUIRE(lines.size() >= 3);
    CHECK_THAT(lines[0] + lines[1] + lines.back(),
               has_text("Medal: Bait") && has_text("Carrier") && has_text("New rank: 2"));
    CHECK(newly_earned(def, after, after).empty());
}

TEST_CASE("an error in the Expedition's files is a notice, and the other modes still play") {
    GameConfig config = short_config();
    config.load_expedition = []() -> std::shared_ptr<const ExpeditionDef> {
        throw ContentError("hulls.toml:1:1: broken");
    };
    ClientFixture fixture(config);
    fixture.choose({"EXPEDITION"});
    CHECK_THAT(fixture.client.notice(), has_text("hulls.toml:1:1"));
    fixture.choose({"ENDLESS", "START"});
    CHECK(fixture.client.current<PlayScreen>());
}

TEST_CASE("the codex has the enemies of a game, but not those of the demo or of a trial") {
    GameConfig config = short_config();
    config.campaign[0].level =
        level_from("player.at = [100, 100]\nship = [{ type = 'sniper', at = [900, 500] }]");
    config.gallery = {shipped_level("trials/sniper")};
    ClientFixture fixture(config);
    fixture.choose({"CAMPAIGN"});
    fixture.wait(0.1f);
    fixture.press({Kind::Pause});
    fixture.choose({"TITLE SCREEN", "EXPEDITION", "CODEX"});
    fixture.press({Kind::Down, Kind::Down});
    fixture.choose({"Sniper", "WATCH ITS TRIAL"});
    REQUIRE(fixture.client.level() == config.gallery[0]);
    fixture.press({Kind::Pause});
    fixture.choose({"BACK TO CODEX"});
    CHECK(fixture.store.career().enemies_met == std::set<std::string>{"sniper"});
}

TEST_CASE("the command line resumes a run that matches it, and a locked hull is an assist") {
    SaveStore store;
    ContentLoader loader;
    const auto play = [&](CliOptions options) {
        options.subcommand = CliOptions::Subcommand::Play;
        options.level = "expedition";
        const GameClient client(make_game_config(options, loader, store), store);
        return client.expedition().saved();
    };
    const SavedRun first = play({.seed = 5, .hull = "phantom"});
    CHECK(first.marks.lab);
    CHECK(play({}).id == first.id);
    CHECK(play({.seed = 5, .hull = "Phantom", .rank = 1}).id == first.id);
    CHECK_FALSE(play({.seed = 6}).marks.any());
    CHECK(store.career().history.at(0).id == first.id);
    for (const CliOptions& other : {CliOptions{.pilot = "ace"}, CliOptions{.partner = "fsm"}}) {
        const SavedRun own = play({.seed = store.career().history.size() + 10});
        CHECK(play(other).id != own.id);
        CHECK_FALSE(store.career().history.at(0).marks.any());
    }
}

TEST_CASE("a sector, and Endless with a hull and an arena, outlast a hot reload") {
    const bool is_endless = GENERATE(false, true);
    const TempFolder scratch;
    std::filesystem::create_directory(scratch / "assets");
    CliOptions options{.subcommand = CliOptions::Subcommand::Play,
                       .level = is_endless ? "endless" : "expedition",
                       .pilot = "fsm",
                       .hull = "lancer",
                       .assets = scratch / "assets"};
    if (is_endless) options.arena = "pillars";
    const auto touch = [&](const std::string& file) {
        write_file(scratch / "assets" / file, read_file(source_dir() / "assets" / file) + "\n");
    };
    write_file(scratch / "assets/rules.toml", read_file(source_dir() / "assets/rules.toml"));
    ContentLoader loader(options.assets);
    SaveStore store;
    HotReloader reloader(options, loader, store);
    GameClient client(make_game_config(options, loader, store), store);
    run_client(client, 3);
    const std::string text = client.session().match().content->source.text;
    // The match goes on after a change to the rules, and starts again after one to the upgrades.
    for (const std::string file : {"rules.toml", "upgrades.toml"}) {
        const SharedLevelContent before = client.session().match().content;
        touch(file);
        for (int i = 0; i < 2; ++i) reloader.check_for_changes(client);
        const Match& match = client.session().match();
        CHECK((match.content != before && match.content->source.text == text));
        CHECK((match.world.now == Ticks{}) == (file == "upgrades.toml"));
        CHECK(match.content->assets.ships.name(match.world.players.at(0).hull) == "player_lancer");
    }
    if (!is_endless) return;
    while (client.session().match().world.players[0].score == 0) client.tick({});
    client.handle({Kind::Quit});
    CHECK_FALSE(store.scores().tables.at(index_of(HighScoreTable::Endless)).empty());
}
