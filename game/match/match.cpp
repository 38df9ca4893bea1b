#include "match/match.hpp"

#include "brains/explain.hpp"
#include "brains/think.hpp"

namespace toroids {
namespace {

std::uint32_t agent_of(const Ship& ship) { return static_cast<std::uint32_t>(ship.id); }

// Gives a mind to each ship that should have one and does not.
void wake_minds(Match& match, Report& report) {
    for (const Ship& ship : match.world.ships) {
        const auto brain =
            ship.seat ? match.pilots[index_of(*ship.seat)] : type_of(ship, *match.content).brain;
        if (!brain || find_by_id(match.minds, ship.id)) continue;
        const Mind mind = wake(match.world, *match.content, ship, *brain, match.random.fork());
        match.minds.insert(std::ranges::lower_bound(match.minds, ship.id, {}, &Mind::id), mind);
        report.traces.push_back({ship.owner(), mind.brain, mind.last_change});
    }
}

void retire_mind(Match& match, const Ship& ship, Report& report) {
    Mind* mind = find_by_id(match.minds, ship.id);
    if (!mind) return;
    report.traces.push_back(
        {ship.owner(), mind->brain, retire(match.world, *match.content, ship, *mind)});
    match.minds.erase(match.minds.begin() + (mind - match.minds.data()));
}

}  // namespace

Match start_match(std::shared_ptr<const Content> content, const Setup& setup,
                  std::optional<BrainId> pilot, Report& report) {
    World world = create_world(*content, setup, report.events);
    Match match{.content = std::move(content),
                .world = std::move(world),
                .random = Random{~setup.seed}.fork()};
    match.pilots.assign(match.world.players.size(), pilot);
    wake_minds(match, report);
    return match;
}

void tick(Match& match, std::span<const Command> seats, Report& report) {
    advance(match, think(match, seats, report), report);
}

std::vector<Command> think(Match& match, std::span<const Command> seats, Report& report) {
    const World& world = match.world;
    const Surroundings surroundings(world, *match.content);
    std::vector<Command> commands(world.ships.size());
    std::vector<ai::TokenRequest> requests;
    std::vector<std::size_t> askers;
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        const Ship& ship = world.ships[i];
        Mind* mind = find_by_id(match.minds, ship.id);
        if (!mind) {
            if (index_of(*ship.seat) < seats.size()) commands[i] = seats[index_of(*ship.seat)];
            continue;
        }
        const Thought thought =
            think(surroundings, ship, *mind, match.tokens.holds(agent_of(ship)));
        commands[i] = thought.command;
        if (thought.change) report.traces.push_back({ship.owner(), mind->brain, *thought.change});
        if (thought.wants_token) {
            requests.push_back({agent_of(ship), static_cast<std::uint32_t>(*thought.wants_token),
                                ship.gun.is_attacking()});
            askers.push_back(i);
        }
    }

    const Rules& rules = match.content->assets.rules;
    match.tokens.settle(requests, rules.difficulty.at(index_of(world.difficulty)).tokens,
                        rules.pacing.token_turn, world.now);
    for (const std::size_t i : askers) {
        if (!match.tokens.holds(agent_of(world.ships[i]))) commands[i].fire = false;
    }
    return commands;
}

void advance(Match& match, std::span<const Command> commands, Report& report) {
    Events events;
    step(match.world, *match.content, commands, events);
    for (const Event& event : events) {
        if (const auto* death = std::get_if<event::ShipDestroyed>(&event))
            retire_mind(match, death->wreck, report);
    }
    for (Mind& mind : match.minds)
        notice(match.world, *match.content, *find_by_id(match.world.ships, mind.id), mind, events);
    wake_minds(match, report);
    report.events.insert(report.events.end(), events.begin(), events.end());
}

void set_pilot(Match& match, Seat seat, std::optional<BrainId> pilot, Report& report) {
    match.pilots.at(index_of(seat)) = pilot;
    if (const Ship* ship = match.world.ship_in(seat)) retire_mind(match, *ship, report);
    wake_minds(match, report);
}

void explain(const Match& match, ai::DebugSink debug) {
    const Surroundings surroundings(match.world, *match.content);
    for (const Mind& mind : match.minds) {
        const Ship& ship = *find_by_id(match.world.ships, mind.id);
        explain(surroundings, ship, mind, match.tokens.holds(agent_of(ship)), debug);
    }
}

}  // namespace toroids
