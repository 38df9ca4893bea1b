// Follows docs/walkthrough.md from top to bottom, with the page's own files and commands.
#include "support/catch.hpp"
#include "support/command_line.hpp"
#include "support/json_lines.hpp"
#include "support/test_match.hpp"

using namespace toroids::test;

namespace {

std::vector<std::string> fenced_blocks(const std::string& page, const std::string& language) {
    const std::string fence = "```" + language + "\n";
    std::vector<std::string> blocks;
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        blocks.push_back(page.substr(at, page.find("```", at) - at));
    }
    return blocks;
}

// A reader's home folder. Its ./run simulates with nobody at the keys, where the real one plays.
class WalkthroughHome {
public:
    WalkthroughHome() {
        write_file(home_ / "run", R"(#!/bin/sh
[ "$1" = play ] || exec "$TOROIDS" "$@"
shift
exec "$TOROIDS" sim "$@" --pilot idle --seconds 20 --events log
)");
        std::filesystem::permissions(home_ / "run", std::filesystem::perms::owner_all);
    }

    void type(const std::string& commands) const {
        const auto [status, out, err] =
            run_headless({"-u", "XDG_DATA_HOME", "HOME=" + (home_ / "").string(),
                          "TOROIDS=" + program_path().string(), "sh", "-ec", "cd\n" + commands},
                         {});
        CAPTURE(commands, err);
        REQUIRE(status == 0);
    }

    // The block's first line is a comment that names its file.
    void save(const std::string& block) const {
        write_file(home_ / block.substr(2, block.find('\n') - 2), block);
    }

    // Counts the Jackals' events of one type in the latest game.
    std::ptrdiff_t jackal_events(const std::string& type, const std::string& text = "") const {
        return std::ranges::count_if(
            json_lines(read_file(home_ / "log")), [&](const ParsedJson& event) {
                return event["type"] == type && event.value("ship", "") == "jackal" &&
                       event.dump().find(text) != std::string::npos;
            });
    }

private:
    TempFolder home_;
};

}  // namespace

TEST_CASE("the walk-through makes a mod whose Jackal fires once it is fixed, and installs it") {
    const std::string page = read_file(source_dir() / "docs/walkthrough.md");
    const std::vector<std::string> files = fenced_blocks(page, "toml");
    const std::vector<std::string> commands = fenced_blocks(page, "sh");
    REQUIRE(files.size() == 5);
    REQUIRE(commands.size() == 5);
    const WalkthroughHome home;

    home.type(commands[0]);
    std::string ship = files[0];
    home.save(ship);
    home.save(files[1]);
    home.type(commands[1]);
    CHECK(home.jackal_events("state", "too close") > 0);
    CHECK(home.jackal_events("fire") == 0);

    const std::size_t line = ship.find("transitions = [{ to = \"Run\"");
    home.save(ship.replace(line, ship.find('\n', line) - line, files[2]));
    home.save(files[3]);
    home.save(files[4]);
    home.type(commands[2]);
    CHECK(home.jackal_events("state") > 0);

    home.type(commands[3]);
    home.type(commands[4]);
    CHECK(home.jackal_events("fire") >= 6);
    CHECK(home.jackal_events("bark", "ite") > 0);
}

TEST_CASE("the example mod that the walk-through ends with passes check") {
    const auto [status, out, err] = run_toroids({"check", source_dir() / "mods/scarab"});
    CAPTURE(err);
    CHECK(status == 0);
}
