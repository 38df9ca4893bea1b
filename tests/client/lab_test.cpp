// The lab, the gallery, replays and reloading, as the shell runs them.
#include "cli/hot_reloader.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"
#include "support/process.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;
using namespace toroids::test;
using Kind = UiInput::Kind;

namespace {

GameConfig straight_into(const std::string& level) {
    GameConfig programme = short_programme();
    programme.first = shipped_level(level);
    programme.seed = 1;
    programme.pilot = shipped_assets().brains.find("fsm");
    return programme;
}

std::uint64_t hash_in(const GameClient& shell) { return hash_of(shell.session().match()); }

void run(GameClient& shell, float seconds, const Command& command = {}) {
    for (int i = to_ticks(seconds).count; i > 0; --i) shell.tick({PlayerInput{command}});
}

// A game on copies of the assets and of one level, which a test may edit.
struct Author {
    static CliOptions options_for(const TempFolder& scratch) {
        std::filesystem::copy(source_dir() / "assets", scratch / "assets",
                              std::filesystem::copy_options::recursive);
        std::filesystem::copy(source_dir() / "levels/trials/hunter.toml", scratch / "level.toml");
        return {.verb = CliOptions::Subcommand::Play,
                .level = scratch / "level.toml",
                .seed = 1,
                .pilot = "idle",
                .assets = scratch / "assets"};
    }

    void save(const std::string& file, const std::string& from, const std::string& to) {
        std::string text = read_file(scratch / file);
        write_file(scratch / file, text.replace(text.find(from), from.size(), to));
        workshop.look(shell);
        workshop.look(shell);
    }

    bool has_goal(const std::string& name) const {
        const Assets& assets = shell.session().match().content->assets;
        const auto& goals =
            assets.brains[*assets.brains.find("hunter")].decider_as<GoapDef>()->agenda.goals;
        return std::ranges::count(goals, name, &ai::Goal::name) > 0;
    }

    TempFolder scratch;
    CliOptions options = options_for(scratch);
    ContentLoader library{options.assets};
    SaveStore store;
    HotReloader workshop{options, library, store};
    GameClient shell{programme_for(options, library, store), store};
};

}  // namespace

TEST_CASE("opening the lab, scrubbing and playing in it leave the hash unchanged") {
    ClientFixture plain(straight_into("campaign/07"));
    plain.wait(6);
    ClientFixture visit(straight_into("campaign/07"));
    visit.wait(3);
    visit.press({Kind::Lab});
    REQUIRE(visit.shell.screen() == Screen::Lab);
    visit.wait(1);
    CHECK(visit.world().now == Ticks{180});

    LabState& study = visit.shell.study();
    study.selected = track_of(visit.world().ships.back().id);
    study.layers = ai::Layers::all();
    visit.shell.grant(lab_command::SeekTo{{120}});
    CHECK_FALSE(visit.shell.session().frame().overlay.empty());
    study.is_paused = false;
    visit.wait(2);
    visit.shell.grant(lab_command::SeekTo{{7}});
    visit.shell.grant(lab_command::StepOneTick{});
    CHECK(visit.world().now == Ticks{8});
    visit.press({Kind::Lab});
    CHECK(visit.world().now == Ticks{240});
    visit.wait(2);
    CHECK(hash_in(visit.shell) == hash_in(plain.shell));
}

TEST_CASE("a person can take the controls from the past, and the run is marked") {
    GameConfig programme = straight_into("endless");
    programme.first = programme.endless;
    ClientFixture visit(programme);
    visit.wait(10);
    visit.press({Kind::Lab});
    visit.shell.grant(lab_command::SeekTo{{500}});
    visit.shell.grant(lab_command::ResumeFromHere{.takes_controls = true});
    const int shots = visit.world().players[0].shots;
    visit.wait(0.5f, {.fire = true});
    CHECK(visit.shell.session().history().end() == Ticks{530});
    CHECK_FALSE(visit.shell.session().match().pilots[0]);
    CHECK(visit.world().players[0].shots > shots);
    visit.press({Kind::Quit});
    CHECK(visit.store.scores().tables.at(index_of(GameMode::Endless)).at(0).marks.lab);
}

TEST_CASE("an edit can be undone, and the lab closes on the pause that it was opened over") {
    ClientFixture visit(straight_into("trials/hunter"));
    visit.wait(1.5f);
    const std::uint64_t hash = hash_in(visit.shell);
    visit.press({Kind::Pause, Kind::Lab});
    visit.shell.grant(edit::SpawnAt{RockSpawn{}, Point{}});
    CHECK(hash_in(visit.shell) != hash);
    visit.shell.grant(lab_command::UndoEdits{});
    CHECK(hash_in(visit.shell) == hash);
    visit.press({Kind::Lab});
    CHECK(visit.shell.screen() == Screen::Paused);
}

TEST_CASE("a breakpoint opens the lab on its tick, with its ship selected") {
    ClientFixture visit(straight_into("trials/hunter"));
    visit.shell.study().breakpoints.push_back({TimelineEvent::Kind::Plan, "kill"});
    visit.wait(20);
    REQUIRE(visit.shell.screen() == Screen::Lab);
    const TimelineTrack& track =
        visit.shell.session().history().timeline().tracks().at(*visit.shell.study().selected);
    CHECK_THAT(track.name, has_text("hunter"));
    CHECK(track.happenings.back().at == visit.world().now);
    CHECK_THAT(visit.shell.study().message.text, has_text("Breakpoint: kill"));
}

TEST_CASE("a scene is saved as a level, and never over a file") {
    const TempFolder scratch;
    ClientFixture visit(straight_into("trials/hunter"));
    visit.press({Kind::Lab});
    visit.shell.grant(lab_command::SaveScene{scratch / "new/scene.toml"});
    CHECK(TestMatch(read_file(scratch / "new/scene.toml")).world().ships.size() == 3);
    write_file(scratch / "mine.toml", "mine");
    visit.shell.grant(lab_command::SaveScene{scratch / "mine.toml"});
    CHECK(visit.shell.study().message.is_error);
    CHECK(read_file(scratch / "mine.toml") == "mine");
}

TEST_CASE_METHOD(Author, "a saved brain takes effect, and a bad one leaves the last good one") {
    run(shell, 2);
    save("assets/brains/hunter.toml", "\"find\"", "\"seek_out\"");
    CHECK(has_goal("seek_out"));
    CHECK(shell.session().history().now() == Ticks{120});

    save("assets/brains/hunter.toml", "[\"spotted\"]", "[\"spoted\"]");
    run(shell, 9);
    CHECK_THAT(shell.notice(), has_text("hunter.toml:") && has_text("spoted"));
    CHECK(has_goal("seek_out"));
    save("assets/brains/hunter.toml", "spoted", "spotted");
    CHECK(shell.notice().empty());

    SECTION("going on from before the reload uses the file as it is now") {
        shell.handle({Kind::Lab});
        shell.grant(lab_command::SeekTo{{60}});
        CHECK_FALSE(has_goal("seek_out"));
        shell.grant(lab_command::ResumeFromHere{});
        CHECK(has_goal("seek_out"));
    }
    SECTION("a file that is saved while looking back costs no future") {
        const Ticks end = shell.session().history().end();
        shell.handle({Kind::Lab});
        shell.grant(lab_command::SeekTo{{60}});
        save("assets/brains/hunter.toml", "seek_out", "look_for");
        shell.handle({Kind::Lab});
        CHECK(shell.session().history().now() == end);
        run(shell, 0.1f);
        CHECK(has_goal("look_for"));
    }
    SECTION("a level that starts again waits for the person who is flying") {
        options.pilot.reset();
        save("level.toml", "The Hunter", "Another name");
        CHECK(shell.screen() == Screen::Paused);
    }
    SECTION("a saved bark file takes effect, and a saved level starts again") {
        const LevelRef before = shell.session().match().content;
        save("assets/barks/hunter.toml", "format = 1", "format = 1\n");
        CHECK(shell.session().match().content != before);
        CHECK(shell.session().history().now() > Ticks{120});
        save("level.toml", "The Hunter", "Another name");
        CHECK(shell.caption() == "Toroids - Another name");
        CHECK(shell.session().history().now() == Ticks{});
    }
}

TEST_CASE("once an asset has been reloaded, later runs are marked") {
    const TempFolder scratch;
    CliOptions options = Author::options_for(scratch);
    options.verb = CliOptions::Subcommand::Title;
    options.pilot = "fsm";
    ContentLoader library(options.assets);
    const SaveStore store;
    HotReloader workshop(options, library, store);
    GameConfig programme = programme_for(options, library, store);
    programme.is_edited = false;  // as if the copies were the assets that ship
    ClientFixture visit(programme);
    write_file(scratch / "assets/rules.toml", read_file(scratch / "assets/rules.toml") + "\n");
    for (int i = 0; i < 2; ++i) workshop.look(visit.shell);
    visit.choose({"ENDLESS", "START"});
    visit.wait(10);
    visit.press({Kind::Quit});
    CHECK(visit.store.scores().tables.at(index_of(GameMode::Endless)).at(0).marks.lab);
}

TEST_CASE_METHOD(Author, "a level that is deleted as it is played says that it cannot be read") {
    std::filesystem::remove(scratch / "level.toml");
    for (int i = 0; i < 2; ++i) workshop.look(shell);
    CHECK_THAT(shell.notice(), has_text("level.toml:1:1: cannot read") && !has_text("choices"));
}

TEST_CASE("the gallery has every trial, explained, and shows each with its overlays") {
    ContentLoader library;
    ClientFixture visit(programme_for({}, library, SaveStore()));
    visit.choose({"GALLERY"});
    const Menu menu = visit.shell.menu();
    const auto is_trial = [](const LevelFile& level) { return level.name.starts_with("trials/"); };
    REQUIRE(std::ssize(menu.items) - 1 == std::ranges::count_if(library.levels(), is_trial));
    for (const MenuItem& item : std::span(menu.items).first(menu.items.size() - 1)) {
        CAPTURE(item.label);
        CHECK(std::ranges::count(item.help, '.') == 2);
        CHECK(std::get<menu_action::ShowTrial>(item.action).level->level.overlays.any());
    }
    visit.choose({"The Hunter"});
    visit.wait(2);
    CHECK_FALSE(visit.shell.session().frame().overlay.empty());
    visit.press({Kind::Pause});
    visit.choose({"GALLERY"});
    CHECK(visit.shell.menu().items[visit.shell.selected()].label == "The Hunter");
    CHECK(visit.shell.session().frame().overlay.empty());
}

TEST_CASE(
    "the user's own levels are listed, a bad one with its fault, and reload as they are played") {
    const TempFolder scratch;
    const CliOptions options;
    ContentLoader library({}, scratch / "data");
    const SaveStore store;
    HotReloader workshop(options, library, store);
    ClientFixture visit(programme_for(options, library, store));
    visit.choose({"LEVELS", "YOUR LEVELS"});
    CHECK(visit.shell.menu().words.at(1).text == scratch / "data/levels");

    const std::string level =
        "name = 'Home'\nplayer = { at = [9, 9] }\nrock = [{ at = [900, 500] }]\n";
    std::filesystem::create_directories(scratch / "data/levels");
    write_file(scratch / "data/levels/bad.toml", "nmae = 'x'");
    write_file(scratch / "data/levels/good.toml", level);
    visit.choose({"LOOK AGAIN"});
    CHECK(visit.shell.menu().items.at(0).help.starts_with("bad.toml:1:1: unknown key 'nmae'"));
    visit.choose({"Home"});
    const auto look = [&] {
        for (int i = 0; i < 2; ++i) workshop.look(visit.shell);
    };
    look();
    CHECK(visit.shell.notice().empty());
    REQUIRE(visit.world().rocks.size() == 1);

    write_file(scratch / "data/levels/good.toml",
               level + "pickup = [{ type = 'shield', at = [500, 500] }]");
    look();
    CHECK(visit.world().pickups.size() == 1);

    // It is left broken, and mended only after the list has been read again.
    write_file(scratch / "data/levels/good.toml", "nmae");
    look();
    CHECK_THAT(visit.shell.notice(), has_text("good.toml:1"));
    if (visit.shell.screen() == Screen::Playing) visit.press({Kind::Pause});
    visit.choose({"TITLE SCREEN"});
    look();
    CHECK_THAT(visit.shell.notice(), !has_text("good.toml"));
    write_file(scratch / "data/levels/good.toml", level);
    visit.choose({"LEVELS", "YOUR LEVELS"});
    write_file(scratch / "data/levels/good.toml",
               level + "ship = [{ type = 'raider', at = [500, 500] }]");
    visit.choose({"Home"});
    look();
    CHECK(visit.world().ships.size() == 2);

    // None of that has touched a level that keeps a score.
    if (visit.shell.screen() == Screen::Playing) visit.press({Kind::Pause});
    visit.choose({"TITLE SCREEN", "ENDLESS", "START"});
    visit.press({Kind::Autopilot});
    visit.wait(10);
    visit.shell.handle({Kind::Quit});
    CHECK_FALSE(visit.store.scores().tables.at(index_of(GameMode::Endless)).at(0).marks.lab);
}

TEST_CASE("a high score and the last game can be watched, and the lab opens in them") {
    const TempFolder scratch;
    std::uint64_t hash = 0;
    {
        SaveStore store(scratch / "saves");
        GameClient shell(short_programme(), store);
        shell.handle({Kind::Confirm});
        run(shell, 1, {.fire = true});
        hash = hash_in(shell);
        run(shell, 4);
        REQUIRE(shell.screen() == Screen::Debrief);
    }
    SaveStore store(scratch / "saves");
    GameClient shell(short_programme(), store);
    for (const std::string label : {"HIGH SCORES", GENERATE("1", "LAST GAME")}) {
        steer_to(shell, label, [&](Kind kind) { shell.handle({kind}); });
        shell.handle({Kind::Confirm});
    }
    REQUIRE(shell.caption() == "Toroids - Easy (replay)");
    shell.handle({Kind::Right});
    CHECK(shell.projector().is_at_end());
    shell.handle({Kind::Character, '0'});
    run(shell, 1);
    shell.handle({Kind::Lab});
    run(shell, 0.1f);
    REQUIRE(shell.screen() == Screen::Lab);
    CHECK(hash_in(shell) == hash);
    shell.handle({Kind::Lab});
    shell.handle({Kind::Pause});
    CHECK(shell.screen() == Screen::Scores);
}

TEST_CASE("a replay that the simulation no longer matches says so, and plays its frames") {
    RecordedMatch take(opening_of(shipped_level("trials/hunter"), 1));
    take.run(3);
    Replay replay = parse_replay(take.recorder.file(), "old");
    put_opening(replay.opening = "",
                opening_of(with_edited_file(*take.match().content, "ships/player.toml",
                                            "health = 3", "health = 4")));
    GameConfig programme = short_programme();
    programme.replay = std::make_shared<const Replay>(replay);
    ClientFixture visit(programme);
    visit.press({Kind::Lab});
    visit.wait(4);
    CHECK(visit.shell.screen() == Screen::Replay);
    CHECK_THAT(visit.shell.notice(), has_text("the lab cannot open"));
    CHECK(visit.shell.projector().frame().now == Ticks{180});
}

TEST_CASE("a run's replays go when it leaves the top ten") {
    const TempFolder scratch;
    SaveStore store(scratch / "saves");
    for (std::uint64_t id = 1; id <= 11; ++id) {
        const ScoreEntry run{.id = id, .score = static_cast<std::int64_t>(id)};
        store.add_run(GameMode::Campaign, run);
        store.add_replays(run, {{1, "first"}, {2, "second"}});
    }
    const SaveStore later(scratch / "saves");
    CHECK(later.replays().parts_of(1).empty());
    CHECK(read_file(later.replays().parts_of(2).at(1)) == "second");
}

TEST_CASE("a run that reaches the top ten late has the replays of its early levels") {
    const TempFolder scratch;
    SaveStore store(scratch / "saves");
    GameConfig programme = short_programme();
    programme.campaign[1].level = level_from(programme.campaign[0].level->source.text);
    RunTracker career(programme, store);
    const auto win = [&](std::size_t stop) {
        career.start(programme.campaign[stop].level, stop > 0);
        while (!career.session().time_since_end())
            career.tick(std::array{Command{.fire = true}}, {});
        career.keep_replay();
    };
    win(0);
    const std::int64_t one_level = career.run().score;
    for (std::uint64_t id = 1; id <= 10; ++id)
        store.add_run(GameMode::Campaign, {.id = id, .score = one_level + 1});
    win(0);
    CHECK(store.replays().parts_of(career.run().id).empty());
    win(1);
    CHECK(store.replays().parts_of(career.run().id).size() == 2);
}

TEST_CASE("a win that is rewound keeps its score and replay, and all its retries are one run") {
    const TempFolder scratch;
    SaveStore store(scratch / "saves");
    GameClient shell(short_programme(), store);
    shell.handle({Kind::Confirm});
    run(shell, 1, {.fire = true});
    shell.handle({Kind::Lab});
    for (int i = 0; i < 3; ++i) {
        REQUIRE(shell.session().time_since_end());
        CHECK(shell.notice() == "The level is over: it was cleared.");
        shell.grant(edit::SpawnAt{RockSpawn{}, Point{}});
        CHECK(shell.study().message.is_error);
        shell.grant(lab_command::RestartLevel{});
        run(shell, 1, {.fire = true});
    }
    shell.handle({Kind::Quit});
    const std::vector<ScoreEntry>& runs = store.scores().tables.at(index_of(GameMode::Campaign));
    REQUIRE(runs.size() == 2);
    CHECK(runs[0].marks.lab != runs[1].marks.lab);
    for (const ScoreEntry& each : runs)
        CHECK(fault_in(read_file(store.replays().parts_of(each.id).at(0))) == "none");
}
