// The files run.toml and career.toml.
#include <fmt/ranges.h>

#include "client/saves/save_store.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

struct ExpeditionSaveFolder {
    ExpeditionSaveFolder() {
        for (const char* name : {"run.toml", "career.toml"})
            write_file(scratch / name, sample(name));
    }

    static std::string sample(const std::string& name) {
        return read_file(std::filesystem::path(TOROIDS_TEST_DATA) / "saves/1" / name);
    }
    void edit(const std::string& name, const std::string& from, const std::string& to) const {
        std::string text = read_file(scratch / name);
        write_file(scratch / name, text.replace(text.find(from), from.size(), to));
    }
    static std::string notices(SaveStore& store) {
        store.repair();
        return fmt::format("{}", fmt::join(store.take_notices(), "\n"));
    }

    TempFolder scratch;
};

}  // namespace

TEST_CASE_METHOD(ExpeditionSaveFolder, "a run and a career of format 1 open whole") {
    SaveStore store(scratch / "");
    CHECK(notices(store).empty());
    REQUIRE(store.expedition());
    CHECK("format = 1\n" + to_toml_text(*store.expedition()) + "\n[end]\n" == sample("run.toml"));
    CHECK("format = 1\n" + to_toml_text(store.career()) + "\n[end]\n" == sample("career.toml"));
    const Run& run = store.expedition()->run;
    CHECK((run.region == 1 && run.active_seat == 1 && run.route == std::vector<std::size_t>{0, 0}));
}

TEST_CASE_METHOD(ExpeditionSaveFolder, "a bad value in a run or a career costs only that value") {
    edit("run.toml", "credits = 115", "credits = 'lots'");
    edit("career.toml", "sectors = 24", "sectors = = 24");
    SaveStore store(scratch / "");
    CHECK_THAT(notices(store), has_text("run.toml.bad-1") && has_text("career.toml.bad-1"));
    CHECK(store.expedition()->run.credits == 0);
    CHECK(store.expedition()->run.seats.at(0).upgrades.size() == 3);
    CHECK(store.career().history.at(0).score == 456789);
    CHECK_THAT(read_file(scratch / "run.toml.bad-1"), has_text("lots"));
}

TEST_CASE_METHOD(ExpeditionSaveFolder,
                 "a run that is cut short of its seats is reported, and kept") {
    const std::string text = sample("run.toml").substr(0, sample("run.toml").find("[[seat]]"));
    write_file(scratch / "run.toml", text);
    SaveStore store(scratch / "");
    CHECK_THAT(notices(store), has_text("no [[seat]]"));
    CHECK_FALSE(store.expedition());
    CHECK(read_file(scratch / "run.toml.bad-1") == text);
}

TEST_CASE_METHOD(ExpeditionSaveFolder, "a run and a career of a newer format are left alone") {
    const SavedRun run = *SaveStore(scratch / "").expedition();
    for (const char* name : {"run.toml", "career.toml"}) edit(name, "format = 1", "format = 2");
    const std::string before = read_file(scratch / "run.toml") + read_file(scratch / "career.toml");
    SaveStore store(scratch / "");
    CHECK_FALSE(store.expedition());
    store.save_expedition(run);
    store.change_career([](Career& career) { career.unmodded.regions = 1; });
    CHECK_THAT(notices(store), has_text("newer version"));
    CHECK(store.expedition());
    CHECK(read_file(scratch / "run.toml") + read_file(scratch / "career.toml") == before);
}

TEST_CASE_METHOD(ExpeditionSaveFolder,
                 "two copies of the game keep each other's careers and runs") {
    SaveStore first(scratch / "");
    SaveStore second(scratch / "");
    first.change_career([](Career& career) {
        career.add_run({.id = 1, .outcome = RunOutcome::Lost});
        career.unmodded.raise_to({.counters = {{"bait", 9}}});
    });
    second.change_career([](Career& career) {
        career.add_run({.id = 2, .outcome = RunOutcome::Lost});
        career.enemies_met.insert("sniper");
    });
    SavedRun run = *first.expedition();
    run.marks = {};
    run.id = 3;
    first.save_expedition(run);
    run.id = 4;
    second.save_expedition(run);

    const SaveStore later(scratch / "");
    CHECK(later.expedition()->id == 4);
    CHECK(later.career().history.size() == 6);
    CHECK(later.career().unmodded.counters.at("bait") == 9);
    CHECK(later.career().enemies_met.contains("sniper"));
    CHECK_THAT(read_file(scratch / "run.toml.replaced"), has_text("id = \"3\""));
}

TEST_CASE_METHOD(ExpeditionSaveFolder,
                 "watching the autopilot's runs keeps the copy of a person's") {
    SaveStore store(scratch / "");
    SavedRun run = *store.expedition();
    run.marks = {};
    for (run.id = 1; run.id <= 3; ++run.id) {
        store.save_expedition(run);
        run.marks.autopilot = true;
    }
    CHECK_THAT(read_file(scratch / "run.toml.replaced"), has_text("id = \"1\""));
    const std::vector<std::string> notices = store.take_notices();
    CHECK(std::ranges::count_if(notices, [](const std::string& notice) {
              return notice.ends_with("run.toml.replaced.");
          }) == 1);
    CHECK(notices.size() == 2);
}

TEST_CASE_METHOD(ExpeditionSaveFolder, "a run whose end reached only the career is not resumed") {
    SaveStore store(scratch / "");
    store.change_career([&](Career& career) {
        career.add_run({.id = store.expedition()->id, .outcome = RunOutcome::Lost});
    });
    CHECK_FALSE(SaveStore(scratch / "").expedition());
}

TEST_CASE("the count of runs outlasts the history, and leaves out abandoned and assisted runs") {
    Career career;
    career.add_run({.id = 1000, .outcome = RunOutcome::Won});
    for (std::uint64_t id = 0; id < Career::max_history; ++id)
        career.add_run({.id = id,
                        .outcome = id % 2 == 0 ? RunOutcome::Abandoned : RunOutcome::Won,
                        .marks = {.autopilot = id % 2 == 1}});
    Career merged;
    merged.merge(career);
    CHECK_FALSE(merged.has_finished(1000));
    CHECK(merged.history.size() == Career::max_history);
    CHECK(merged.unmodded.runs == 1);
}
