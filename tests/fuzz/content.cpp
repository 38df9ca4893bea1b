// The fuzz target for levels and assets. If an input's first line is a comment that names an asset,
// the input replaces that asset, and is also stacked over it as a mod. Any other input is a level.
// Accepted content is then played.
#include <sstream>

#include "brains/think.hpp"
#include "content/mods/mod_sources.hpp"
#include "content/mods/mod_stack.hpp"
#include "fuzz/fuzz_targets.hpp"
#include "match/event_log.hpp"
#include "support/soak.hpp"
#include "support/test_match.hpp"
#include "view/compose_frame.hpp"

namespace toroids::fuzz {
namespace {

// Enough ticks for the first spawn markers to turn into ships.
constexpr int ticks_played = 100;
constexpr std::size_t max_entities = 300;

void play(const std::shared_ptr<const GameContent>& content) {
    const Assets& assets = content->assets;
    TickReport report;
    Match match = start_match(content, {}, {assets.ships[assets.player_ship].brain}, report);
    const World& world = match.world;
    for (int i = 0; i < ticks_played && world.ships.size() + world.rocks.size() < max_entities;
         ++i) {
        report.clear();
        tick(match, {}, report);
        event_lines(match, report);
    }
    compose_frame(match, report, ai::Layers::all());
    require(test::is_finite(world), "every number in the world is finite");
}

// Returns a level that exercises an asset. It uses the ship of the asset's name, if there is one.
std::string level_for(const std::filesystem::path& asset, const Assets& assets) {
    const std::string name = asset.stem().string();
    const bool is_enemy = name != "player" && assets.ships.find(name).has_value();
    return "player = { at = [900, 500] }\nrock = [{ at = [700, 500] }]\n"
           "squad = [{ name = 'a', ships = { leader = 1, raider = 2 }, at = [900, 800] }]\n"
           "ship = [{ type = '" +
           (is_enemy ? name : "hunter") + "', at = [1200, 500], heading = 180 }]";
}

// The second mod has the shipped file's first half, so that the input is also overwritten.
void stack_as_mods(const ContentSourceFile& shipped, std::string_view input) {
    AssetSources sources{"assets", {shipped}};
    const std::string half =
        shipped.text.substr(0, shipped.text.rfind("\n[", shipped.text.size() / 2));
    add_mod(sources, {.id = "a", .folder = "a"},
            std::array{ContentSourceFile{shipped.name, std::string(input)}});
    add_mod(sources, {.id = "b", .folder = "b"}, std::array{ContentSourceFile{shipped.name, half}});
    report_on_mods(sources);
}

void load_and_play(std::string_view input) {
    const Assets& shipped = test::shipped_assets();
    const TomlNode root = parse_toml(input, "input.toml");
    const auto named = std::ranges::find_if(
        shipped.sources->files,
        [&](const ContentSourceFile& file) { return input.starts_with("# " + file.name + '\n'); });
    if (named == shipped.sources->files.end()) {
        play(std::make_shared<const GameContent>(read_level(root, shipped)));
        return;
    }
    stack_as_mods(*named, input);
    check_file(parse_toml(input, named->name), shipped, vocabulary());
    // Reloading all the assets is slow, so only a quarter of inputs go that far.
    if (std::hash<std::string_view>{}(input) % 4 != 0) return;
    AssetSources sources = *shipped.sources;
    std::ranges::find(sources.files, named->name, &ContentSourceFile::name)->text = input;
    const Assets assets = load_assets(std::move(sources), vocabulary());
    play(std::make_shared<const GameContent>(
        read_level(parse_toml(level_for(named->name, assets), "level.toml"), assets)));
}

bool run_content(std::string_view input) try {
    load_and_play(input);
    return true;
} catch (const ContentError& error) {
    const std::string message = error.what();
    require(
        message.find(".toml:") != std::string::npos && message.find(".toml:0") == std::string::npos,
        "an error has a place: " + message);
    return false;
}

// Comments are stripped from the samples, or most mutations would land in them.
std::string without_comments(const std::string& text) {
    std::string bare;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with('#')) bare += line.substr(0, line.find("  # ")) + '\n';
    }
    return bare;
}

std::vector<std::string> content_samples() {
    std::vector<std::string> samples;
    for (const ContentSourceFile& file : test::shipped_assets().sources->files)
        samples.push_back("# " + file.name + '\n' + without_comments(file.text));
    for (const auto& file : test::shipped_levels())
        samples.push_back(without_comments(read_text(file)));
    return samples;
}

}  // namespace

FuzzTarget content() { return {"content", content_samples, run_content, mutate_text}; }

}  // namespace toroids::fuzz
