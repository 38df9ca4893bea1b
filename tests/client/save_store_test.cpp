// SaveStore: round trips, format versions, disk failures, concurrent use and crashes.
#include "client/saves/save_store.hpp"

#include <fmt/ranges.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/catch.hpp"
#include "support/process.hpp"

using namespace toroids;
using test::read_file;
using test::write_file;

namespace {

namespace fs = std::filesystem;

const std::array<std::string, 3> all_files{"settings.toml", "progress.toml", "scores.toml"};

std::string notices_of(SaveStore& store) {
    return fmt::format("{}", fmt::join(store.take_notices(), "\n"));
}

void edit_settings(SaveStore& store, const std::function<void(Settings&)>& edit) {
    Settings after = store.settings();
    edit(after);
    store.change_settings(Settings(store.settings()), after);
}

// Saves a change to each of the three files.
void save_all(SaveStore& store, int number) {
    edit_settings(store, [&](Settings& settings) { settings.volumes.music = number % 10; });
    store.add_level_record("level " + std::to_string(number), {.score = number});
    store.add_run(HighScoreTable::Endless,
                  {.id = static_cast<std::uint64_t>(number), .score = number});
}

// Runs `work` in a child process, whose exit status is 0 if `work` returns true.
pid_t run_in_child(const std::function<bool()>& work) {
    const pid_t child = fork();
    if (child == 0) _exit(work() ? 0 : 1);
    REQUIRE(child > 0);
    return child;
}

bool succeeds(pid_t child) {
    int status = 1;
    return waitpid(child, &status, 0) == child && status == 0;
}

struct SaveFolderFixture {
    test::TempFolder scratch;
    fs::path folder = scratch / "toroids";

    SaveFolderFixture() {
        SaveStore store(folder);
        save_all(store, 1);
    }
    std::string contents() const {
        std::string all;
        for (const std::string& file : all_files) all += read_file(folder / file);
        return all;
    }
};

}  // namespace

TEST_CASE_METHOD(SaveFolderFixture, "every setting, binding and record survives a save and load") {
    const ScoreEntry run{.id = UINT64_MAX,
                         .score = 123456789012345,
                         .reached = 31,
                         .difficulty = Difficulty::Hard,
                         .seed = UINT64_MAX - 1,
                         .date = "2026-01-31",
                         .marks = {.autopilot = true, .lab = true, .slowed = true}};
    const std::string odd_name = "\"%s\" {} \\ \n уровень";
    SaveStore store(folder);
    edit_settings(store, [](Settings& settings) {
        for (const SettingDef& option : all_settings())
            option.set(settings, (option.get(settings) + 1) % option.values.size());
        settings.bindings.bind({KeyBindingLayout::Second, ShipControl::Fire},
                               KeyOrButtonCode{SDL_SCANCODE_RETURN2});
        settings.bindings.bind({KeyBindingLayout::Controller, ShipControl::Fire},
                               KeyOrButtonCode{SDL_CONTROLLER_BUTTON_Y});
    });
    store.add_run(HighScoreTable::CampaignCoop, run);
    store.add_level_record(odd_name, {7, Difficulty::Easy, {.slowed = true}});

    const SaveStore again(folder);

    for (const SettingDef& option : all_settings())
        CHECK(option.get(again.settings()) == option.get(store.settings()));
    CHECK((again.settings().bindings == store.settings().bindings));
    CHECK((again.settings().bindings != KeyBindings::defaults()));
    CHECK((again.scores().tables[index_of(HighScoreTable::CampaignCoop)] == std::vector{run}));
    CHECK((again.campaign().cleared.at(odd_name) == store.campaign().cleared.at(odd_name)));
}

TEST_CASE("files of format 1 load with nothing lost") {
    const test::TempFolder scratch;
    fs::copy(fs::path(TOROIDS_TEST_DATA) / "saves/1", scratch / "toroids");
    SaveStore store(scratch / "toroids");
    CHECK(notices_of(store).empty());
    CHECK(store.settings().difficulty == Difficulty::Hard);
    CHECK(store.settings().bindings[{KeyBindingLayout::Solo, ShipControl::Fire}] ==
          KeyOrButtonCode{SDL_SCANCODE_F});
    CHECK(store.campaign().cleared.at("campaign/02").marks.autopilot);
    CHECK(store.scores().tables[index_of(HighScoreTable::Endless)].at(0).seed == 271828);
}

TEST_CASE("settings open the same however an editor saved them") {
    const test::TempFolder scratch;
    const auto opened = [&](const std::string& text) {
        write_file(scratch / "settings.toml", text);
        SaveStore store(scratch / "");
        CHECK(store.take_notices().empty());
        return to_toml_text(store.settings());
    };
    const std::string clean = opened(
        "format = 1\ndifficulty = \"hard\"\nmusic = 3\n[keys.solo]\nfire = [\"X\"]\n[end]\n");
    CHECK(clean != to_toml_text(Settings{}));
    CHECK(opened("\xef\xbb\xbf"
                 "Format = 1.0\r\n\tDIFFICULTY='Hard' # mine\r\nmusic = 3.0\r\n[Keys.Solo]\r\nFire "
                 "= ['x']\r\n[END]") == clean);
}

TEST_CASE("a top ten keeps the best ten, once each, and an unassisted win beats any assisted one") {
    SaveStore store;
    for (int number = 1; number <= 12; ++number) save_all(store, number);
    store.add_run(HighScoreTable::Endless, {.id = 5, .score = 50});
    const std::vector<ScoreEntry>& table = store.scores().tables[index_of(HighScoreTable::Endless)];
    CHECK(table.size() == 10);
    CHECK(table.back().score == 3);
    CHECK(store.scores().rank_of(HighScoreTable::Endless, 5) == 1);
    CHECK(std::ranges::count(table, 5U, &ScoreEntry::id) == 1);

    store.add_level_record("level 1", {.score = 999, .marks = {.autopilot = true}});
    CHECK(store.campaign().cleared.at("level 1").score == 1);
}

TEST_CASE_METHOD(SaveFolderFixture, "assisted runs rank apart, and push out no run by a person") {
    SaveStore store(folder);
    for (std::uint64_t id = 2; id <= 10; ++id)
        store.add_run(HighScoreTable::Endless,
                      {.id = id, .score = 5, .marks = {.slowed = id == 2}});
    for (std::uint64_t id = 101; id <= 112; ++id)
        store.add_run(HighScoreTable::Endless,
                      {.id = id,
                       .score = static_cast<std::int64_t>(id),
                       .marks = {.autopilot = id % 2 == 0, .lab = id % 2 == 1}});
    SaveStore again(folder);
    const HighScores& scores = again.scores();
    CHECK_THAT(notices_of(again), !has_text("scores.toml"));
    CHECK(scores.top_ten(HighScoreTable::Endless, ScoreRanking::People).size() == 10);
    CHECK(scores.top_ten(HighScoreTable::Endless, ScoreRanking::Assisted).size() == 10);
    CHECK(scores.rank_of(HighScoreTable::Endless, 2) == 1);
    CHECK(scores.rank_of(HighScoreTable::Endless, 1) == 10);
    CHECK(scores.rank_of(HighScoreTable::Endless, 112) == 1);
    CHECK_FALSE(scores.rank_of(HighScoreTable::Endless, 102));
}

TEST_CASE("a full table of format 1 keeps every run, each in its ranking, through a save") {
    const test::TempFolder scratch;
    std::string text = "format = 1\n";
    for (int id = 1; id <= 10; ++id)
        text += fmt::format("[[endless]]\nid = '{}'\nscore = {}\nmarks = [{}]\n", id, 100 - id,
                            id <= 4 ? "'autopilot'" : "");
    write_file(scratch / "scores.toml", text);
    SaveStore(scratch / "").add_run(HighScoreTable::Endless, {.id = 11, .score = 1});
    SaveStore store(scratch / "");
    CHECK(notices_of(store).empty());
    for (int id = 1; id <= 11; ++id)
        CHECK(store.scores().rank_of(HighScoreTable::Endless, static_cast<std::uint64_t>(id)) ==
              (id <= 4 ? id : id - 4));
}

TEST_CASE_METHOD(SaveFolderFixture, "a save from a newer version is left untouched") {
    for (const std::string& file : all_files)
        write_file(folder / file, "format = 3\nnew = 'thing'\n");
    const std::string before = contents();
    SaveStore store(folder);
    save_all(store, 2);
    CHECK_THAT(notices_of(store), has_text("newer version"));
    CHECK(contents() == before);
    CHECK(store.settings().volumes.music == 2);
}

TEST_CASE_METHOD(SaveFolderFixture,
                 "a full disk is reported and loses nothing, and the next save catches up") {
    const std::string before = contents();
    CHECK(succeeds(run_in_child([&] {
        SaveStore store(folder);
        // Every write past 40 bytes now fails, as it does when the disk fills half-way through.
        std::signal(SIGXFSZ, SIG_IGN);
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit tight{40, limit.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
        save_all(store, 2);
        const bool is_safe = contents() == before && !fs::exists(folder / "scores.toml.new");
        setrlimit(RLIMIT_FSIZE, &limit);
        save_all(store, 3);
        return is_safe && notices_of(store).find("cannot be saved") != std::string::npos;
    })));
    CHECK(SaveStore(folder).campaign().cleared.size() == 3);
}

TEST_CASE_METHOD(SaveFolderFixture,
                 "in a read-only home the game says so, and has what was saved before") {
    constexpr uid_t nobody = 65534;
    const auto read_only = static_cast<fs::perms>(0555);
    fs::permissions(folder.parent_path(), static_cast<fs::perms>(0755));
    for (const auto& entry : fs::directory_iterator(folder)) fs::permissions(entry, read_only);
    fs::permissions(folder, read_only);
    CHECK(succeeds(run_in_child([&] {
        if (geteuid() == 0 && setuid(nobody) != 0) return false;  // nothing is read-only to root
        SaveStore store(folder);
        const bool says_so = notices_of(store).find("Nothing can be saved") != std::string::npos;
        save_all(store, 2);
        return says_so && store.campaign().cleared.size() == 2;
    })));
    fs::permissions(folder, fs::perms::owner_all);
    CHECK(SaveStore(folder).campaign().cleared.size() == 1);
}

TEST_CASE_METHOD(SaveFolderFixture,
                 "two running copies give a notice, and keep each other's changes") {
    SaveStore one(folder);
    SaveStore other(folder);
    CHECK_THAT(notices_of(other), has_text("Another copy"));
    edit_settings(one, [](Settings& settings) { settings.auto_fire = true; });
    edit_settings(other, [](Settings& settings) { settings.rumble = false; });

    const auto saver = [&](int first) {
        return run_in_child([&] {
            SaveStore store(folder);
            for (int number = first; number < first + 25; ++number) save_all(store, number);
            return true;
        });
    };
    for (const pid_t child : {saver(100), saver(200)}) CHECK(succeeds(child));
    const SaveStore after(folder);
    CHECK(after.settings().auto_fire);
    CHECK_FALSE(after.settings().rumble);
    CHECK(after.campaign().cleared.size() == 51);
}

TEST_CASE_METHOD(SaveFolderFixture, "a hundred kills during saving lose nothing") {
    int saved = 1;
    for (int round = 0; round < 100; ++round) {
        // The child saves without a break, and sends a byte for each set of files that it finishes.
        std::array<int, 2> pipe_ends{};
        REQUIRE(pipe(pipe_ends.data()) == 0);
        const pid_t child = run_in_child([&] {
            SaveStore store(folder);
            for (int number = saved + 1;; ++number) {
                save_all(store, number);
                if (write(pipe_ends[1], ".", 1) != 1) return false;
            }
        });
        close(pipe_ends[1]);
        char mark = 0;
        REQUIRE(read(pipe_ends[0], &mark, 1) == 1);
        std::this_thread::sleep_for(std::chrono::microseconds(53 * round));
        kill(child, SIGKILL);
        CHECK_FALSE(succeeds(child));
        for (++saved; read(pipe_ends[0], &mark, 1) == 1;) ++saved;
        close(pipe_ends[0]);

        SaveStore store(folder);
        REQUIRE(notices_of(store).empty());
        REQUIRE(std::ssize(store.campaign().cleared) >= saved);
        REQUIRE(store.scores().tables[index_of(HighScoreTable::Endless)].at(0).score >= saved);
        REQUIRE((store.settings().volumes.music == saved % 10 ||
                 store.settings().volumes.music == (saved + 1) % 10));
    }
}
