// The example files in docs/walkthrough.md behave as that page says.
#include "support/catch.hpp"
#include "support/command_line.hpp"
#include "support/json_lines.hpp"
#include "support/test_match.hpp"

using namespace toroids::test;

TEST_CASE("the walk-through's Jackal never fires until it is fixed") {
    const std::string page = read_file(source_dir() / "docs/walkthrough.md");
    const std::string fence = "```toml\n";
    std::vector<std::string> blocks;
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        blocks.push_back(page.substr(at, page.find("```", at) - at));
    }
    REQUIRE(blocks.size() == 3);

    const TempFolder scratch;
    std::filesystem::copy(source_dir() / "assets", scratch / "assets",
                          std::filesystem::copy_options::recursive);
    write_file(scratch / "den.toml", blocks[1]);
    const auto shots = [&](const std::string& ship) {
        write_file(scratch / "assets/ships/jackal.toml", ship);
        REQUIRE(run_toroids({"sim", scratch / "den.toml", "--assets", scratch / "assets", "--pilot",
                             "idle", "--seconds", "20", "--events", scratch / "log"})
                    .status == 0);
        return std::ranges::count_if(
            json_lines(read_file(scratch / "log")),
            [](const ParsedJson& event) { return event["type"] == "fire"; });
    };
    std::string ship = blocks[0];
    CHECK(shots(ship) == 0);
    const std::size_t line = ship.find("transitions = [{ to = \"Run\"");
    CHECK(shots(ship.replace(line, ship.find('\n', line) - line, blocks[2])) >= 6);
}
