// Content warnings: `check` fails on them, and the other commands print them and continue.
#include "support/catch.hpp"
#include "support/command_line.hpp"

using namespace toroids::test;

namespace {

void write_under(const TempFolder& scratch, const std::string& name, const std::string& text) {
    std::filesystem::create_directories((scratch / name).parent_path());
    write_file(scratch / name, text);
}

}  // namespace

TEST_CASE("a mistake fails check, and is shown as the level plays") {
    const TempFolder scratch;
    write_under(scratch, "level.toml",
                "player.at = [9, 9]\nship = [{ type = 'drone', at = [500, 500], team = 'rde' }]");
    const auto has_warning = has_text("level.toml:2:51: warning: 'rde' makes a team of its own");
    const ProcessExitAndOutput checked = run_toroids({"check", scratch / "level.toml"});
    CHECK(checked.status == 1);
    CHECK_THAT(checked.err, has_warning);
    const ProcessExitAndOutput played =
        run_toroids({"sim", scratch / "level.toml", "--seconds", "1"});
    CHECK(played.status == 0);
    CHECK_THAT(played.out, has_text("\"ticks\":60"));
    CHECK_THAT(played.err, has_warning);
}

TEST_CASE("an asset in a place where it is never read gets a warning") {
    const auto [place, fix] = GENERATE(table<std::string, std::string>(
        {{"brain/owl.toml", "rename the folder 'brain' to 'brains'"},
         {"owl.toml", "move it to one of the folders"},
         {"rule.toml", "rules.toml"},
         {"brains/owl.toml.txt", "end its name with .toml"}}));
    const TempFolder scratch;
    write_under(scratch, "own/rules.toml", "rocks.fragments = 3");
    write_under(scratch, "own/README.txt", "My assets.");
    const std::string own = scratch / "own";
    REQUIRE(run_toroids({"check", "campaign/01", "--assets", own}).status == 0);

    write_under(scratch, "own/" + place, "extends = 'hunter'");
    const auto has_warning = has_text(place + ":1:1: warning: the game never reads this file");
    for (const ChildCommandLine& args :
         {ChildCommandLine{"check", "campaign/01", "--assets", own}, {"check", own}}) {
        const ProcessExitAndOutput checked = run_toroids(args);
        CHECK(checked.status == 1);
        CHECK_THAT(checked.err, has_warning);
        CHECK_THAT(checked.err, has_text(fix));
    }
    const ProcessExitAndOutput played =
        run_toroids({"sim", "campaign/01", "--seconds", "1", "--assets", own});
    CHECK(played.status == 0);
    CHECK_THAT(played.err, has_warning);
}

TEST_CASE("a misplaced level or ship in the user's folder gets a warning") {
    const TempFolder scratch;
    write_under(scratch, "toroids/first.toml", "player.at = [9, 9]");
    write_under(scratch, "toroids/ships/owl.toml", "hull.radius = 9");
    write_under(scratch, "toroids/settings.toml", "shake = false");
    const ProcessExitAndOutput result =
        run_headless({"XDG_DATA_HOME=" + (scratch / "").string(), program_path()}, {"check"});
    CHECK(result.status == 1);
    CHECK_THAT(result.err,
               has_text("first.toml:1:1: warning") && has_text("owl.toml:1:1: warning"));
    CHECK(std::ranges::count(result.err, '\n') == 2);
}

TEST_CASE("check names a misnamed folder that is all there is in a folder of assets") {
    const TempFolder scratch;
    write_under(scratch, "own/Brains/owl.toml", "extends = 'hunter'");
    const ProcessExitAndOutput checked = run_toroids({"check", scratch / "own"});
    CHECK(checked.status == 1);
    CHECK_THAT(checked.err, has_text("rename the folder 'Brains' to 'brains'"));
}
