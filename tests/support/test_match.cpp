#include "support/test_match.hpp"

#include <map>
#include <numeric>
#include <stdexcept>

#include "brains/think.hpp"

namespace toroids::test {
namespace {

std::optional<BrainId> pilot_named(const std::string& name) {
    const auto pilot = shipped_assets().brains.find(name);
    if (!pilot && !name.empty()) throw std::logic_error("no pilot " + name);
    return pilot;
}

Ship& first_ship(World& world, bool is_player) {
    const auto found = std::ranges::find(world.ships, is_player,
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

std::vector<std::filesystem::path> shipped_levels() {
    auto files = toml_files(source_dir() / "levels");
    std::erase_if(files,
                  [](const auto& file) { return file.stem().string().starts_with("armada"); });
    return files;
}

std::vector<std::string> campaign_levels() {
    std::vector<std::string> names;
    for (const auto& file : toml_files(source_dir() / "levels/campaign"))
        names.push_back("campaign/" + file.stem().string());
    return names;
}

std::shared_ptr<const GameContent> level_from(const std::string& toml) {
    return std::make_shared<const GameContent>(
        read_level(parse_toml(toml, "test.toml"), shipped_assets()));
}

std::string level_error(const std::string& toml) try {
    level_from(toml);
    return "no fault";
} catch (const ContentError& error) {
    return error.what();
}

std::shared_ptr<const GameContent> shipped_level(const std::string& name) {
    // Levels are cached: many seeds share one, and building its maps is the costly part of a start.
    static std::map<std::string, std::shared_ptr<const GameContent>> loaded;
    auto& content = loaded[name];
    if (!content)
        content = std::make_shared<const GameContent>(
            read_level(read_toml((source_dir() / "levels" / name).replace_extension(".toml")),
                       shipped_assets()));
    return content;
}

std::vector<std::uint64_t> seeds(std::size_t count) {
#ifdef __SANITIZE_ADDRESS__
    count = (count + 9) / 10;
#endif
    std::vector<std::uint64_t> all(count);
    std::iota(all.begin(), all.end(), 1);
    return all;
}

TestMatch::TestMatch(std::shared_ptr<const GameContent> content, const MatchSetup& setup,
                     const std::string& pilot)
    : match(start_match(std::move(content), setup, {pilot_named(pilot), pilot_named(pilot)},
                        report)) {
    record();
}

void TestMatch::record() {
    for (const Event& event : report.events) events.emplace_back(match.world.now, event);
    traces.insert(traces.end(), report.state_traces.begin(), report.state_traces.end());
    mind_traces.insert(mind_traces.end(), report.mind_traces.begin(), report.mind_traces.end());
    squad_traces.insert(squad_traces.end(), report.squad_traces.begin(), report.squad_traces.end());
    radio_traces.insert(radio_traces.end(), report.radio_traces.begin(), report.radio_traces.end());
}

void TestMatch::tick(const Command& command) {
    report = {};
    toroids::tick(match, std::span(&command, 1), report);
    record();
}

void TestMatch::run(float seconds, const Command& command) {
    for (int i = to_ticks(seconds).count; i > 0; --i) tick(command);
}

void TestMatch::finish(float seconds) {
    for (int i = to_ticks(seconds).count; i > 0 && !world().progress.outcome; --i) tick();
}

void TestMatch::destroy(ShipId ship) {
    Ship& victim = *find_by_id(world().ships, ship);
    victim.boosted_until = {};
    victim.deflector = 0;
    world().shots.push_back({.mover = {victim.body.at, victim.body.velocity + Vec2{1, 0}, 1},
                             .owner = {.team = TeamId{max_teams - 1}},
                             .expires = world().now + Ticks{2},
                             .damage = victim.health});
    tick();
    if (find_by_id(world().ships, ship)) throw std::logic_error("that ship survived");
}

const Ship* TestMatch::leader_of(const SquadMind& squad) const {
    const auto found = std::ranges::find_if(match.world.ships, [&](const Ship& ship) {
        return ship.squad == squad.id && ship.leads_squad;
    });
    return found != match.world.ships.end() ? &*found : nullptr;
}

std::vector<ai::Utterance> TestMatch::lines(const std::string& topic) const {
    std::vector<ai::Utterance> found;
    for (const RadioTrace& trace : radio_traces) {
        const auto* line = std::get_if<ai::Utterance>(&trace.event);
        if (line && match.content->assets.radio.concepts.name(line->request.topic) == topic)
            found.push_back(*line);
    }
    return found;
}

Ship& TestMatch::player() { return first_ship(world(), true); }
Ship& TestMatch::enemy() { return first_ship(world(), false); }

std::string TestMatch::state_of(const Ship& ship) const {
    const Mind& mind = *find_by_id(match.minds, ship.id);
    return match.content->assets.brains[mind.brain].machine->path_name(mind.decision.run.leaf());
}

SquadMind* TestMatch::squad(const std::string& name) {
    const auto found =
        std::ranges::find(match.squads.rbegin(), match.squads.rend(),
                          match.content->level.squads.find(name).value(), &SquadMind::def_id);
    return found != match.squads.rend() ? &*found : nullptr;
}

std::string TestMatch::state_of(const SquadMind& squad) const {
    const GameContent& content = *match.content;
    return content.assets.doctrines[content.level.squads[squad.def_id].doctrine].machine->path_name(
        squad.run.leaf());
}

std::string TestMatch::state_history_of(ShipId ship) const {
    std::string history;
    for (const StateTrace& trace : traces) {
        if (trace.ship.ship == ship)
            history +=
                match.content->assets.brains[trace.brain].machine->path_name(trace.change.to) + ' ';
    }
    return history;
}

}  // namespace toroids::test
