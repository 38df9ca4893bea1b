#include "support/game.hpp"

#include <stdexcept>

#include "brains/think.hpp"

namespace toroids::test {
namespace {

std::optional<BrainId> pilot_named(const std::string& name) {
    const auto pilot = shipped_assets().brains.find(name);
    if (!pilot && !name.empty()) throw std::logic_error("no pilot " + name);
    return pilot;
}

Ship& first_ship(World& world, bool seated) {
    const auto found = std::ranges::find(world.ships, seated,
                                         [](const Ship& ship) { return ship.seat.has_value(); });
    if (found == world.ships.end()) throw std::logic_error("that ship is not in the world");
    return *found;
}

}  // namespace

std::filesystem::path source_dir() { return TOROIDS_SOURCE_DIR; }

const Assets& shipped_assets() {
    static const Assets assets = load_assets(source_dir() / "assets", vocabulary());
    return assets;
}

std::vector<std::filesystem::path> shipped_levels() { return toml_files(source_dir() / "levels"); }

std::shared_ptr<const Content> level_from(const std::string& toml) {
    return std::make_shared<const Content>(
        read_level(parse_toml(toml, "test.toml"), shipped_assets()));
}

std::shared_ptr<const Content> shipped_level(const std::string& name) {
    return std::make_shared<const Content>(read_level(
        read_toml((source_dir() / "levels" / name).replace_extension(".toml")), shipped_assets()));
}

Game::Game(std::shared_ptr<const Content> content, const Setup& setup, const std::string& pilot)
    : match(start_match(std::move(content), setup, pilot_named(pilot), report)) {
    record();
}

void Game::record() {
    for (const Event& event : report.events) events.emplace_back(match.world.now, event);
    traces.insert(traces.end(), report.traces.begin(), report.traces.end());
}

void Game::tick(const Command& command) {
    report = {};
    toroids::tick(match, std::span(&command, 1), report);
    record();
}

void Game::run(float seconds, const Command& command) {
    for (int i = to_ticks(seconds).count; i > 0; --i) tick(command);
}

void Game::finish(float seconds) {
    for (int i = to_ticks(seconds).count; i > 0 && !world().progress.outcome; --i) tick();
}

Ship& Game::player() { return first_ship(world(), true); }
Ship& Game::enemy() { return first_ship(world(), false); }

std::string Game::state_of(const Ship& ship) const {
    const Mind& mind = *find_by_id(match.minds, ship.id);
    return match.content->assets.brains[mind.brain].machine->path_name(mind.run.leaf());
}

std::string Game::history_of(ShipId ship) const {
    std::string history;
    for (const StateTrace& trace : traces) {
        if (trace.ship.ship == ship)
            history +=
                match.content->assets.brains[trace.brain].machine->path_name(trace.change.to) + ' ';
    }
    return history;
}

}  // namespace toroids::test
