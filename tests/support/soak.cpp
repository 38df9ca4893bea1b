#include "support/soak.hpp"

#include <fmt/format.h>

#include "support/tactics_metrics.hpp"

namespace toroids::test {
namespace {

constexpr float most_seconds_stalled = 20;
constexpr float most_seconds_to_end = 900;
// This is more entities than any shipped level has at once, except for the armadas.
constexpr std::size_t most_things = 1500;

Command random_command(Random& random) {
    return {.controls = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)},
            .aim = random.angle(),
            .free_aim = random.chance(0.3f),
            .fire = random.chance(0.6f),
            .ability = static_cast<Ability>(random.below(4)),
            .call_out = random.chance(0.05f),
            .pick = static_cast<std::uint8_t>(random.below(4))};
}

std::size_t things_in(const Match& match) {
    const World& world = match.world;
    return world.ships.size() + world.rocks.size() + world.shots.size() + world.pickups.size() +
           world.bombs.size() + world.mines.size() + world.arrivals.size() + world.squads.size() +
           world.director.sorties.size() + match.minds.size() + match.squads.size();
}

std::string what_is_wrong(const Match& match, const StallDetector& stalls,
                          std::size_t crowd_limit) {
    if (!is_finite(match.world)) return "a number is not finite";
    if (things_in(match) > crowd_limit) return "things pile up";
    if (stalls.longest() > most_seconds_stalled) return "a " + stalls.culprit() + " is stuck";
    return "";
}

// A trial with no player is a demonstration, and may run for ever.
bool has_an_end(const LevelDef& level) { return level.player && level.objective.can_be_won(); }

}  // namespace

bool is_finite(const World& world) {
    const auto moves_soundly = [](const auto& thing) {
        const RigidBody& body = thing.body;
        return std::isfinite(length(body.velocity) + body.angle.radians + body.spin.radians);
    };
    const auto drifts_soundly = [](const auto& thing) {
        return std::isfinite(length(thing.mover.velocity));
    };
    const auto flies_soundly = [&](const Ship& ship) {
        const auto [thrust, strafe, turn] = ship.controls;
        return moves_soundly(ship) &&
               std::isfinite(thrust + strafe + turn + ship.energy + ship.shield.charge);
    };
    return std::ranges::all_of(world.ships, flies_soundly) &&
           std::ranges::all_of(world.rocks, moves_soundly) &&
           std::ranges::all_of(world.shots, drifts_soundly) &&
           std::ranges::all_of(world.pickups, drifts_soundly);
}

SoakResult soak(const std::shared_ptr<const GameContent>& level, const std::string& driver,
                std::uint64_t seed, float seconds) {
    Random random{seed};
    const MatchSetup setup{.seed = seed,
                           .difficulty = static_cast<Difficulty>(random.below(3)),
                           .seats = random.chance(0.25f) ? 2U : 1U};
    Match match = TestMatch(level, setup, driver == "random" ? "" : driver).match;
    const World& world = match.world;
    const std::size_t crowd_limit = most_things + 4 * things_in(match);
    TickReport report;
    StallDetector stalls;
    std::array<Command, most_seats> commands;
    std::string fault;
    while (fault.empty() && !world.progress.outcome) {
        if (world.now == to_ticks(seconds)) {
            if (!has_an_end(level->level)) break;
            for (std::size_t seat = 0; seat < world.players.size(); ++seat)
                set_pilot(match, static_cast<PlayerSeat>(seat), level->assets.brains.find("ace"),
                          report);
        }
        for (Command& command : commands) {
            if (driver == "random" && random.chance(0.06f)) command = random_command(random);
        }
        report.clear();
        tick(match, commands, report);
        stalls.note(match);
        fault = what_is_wrong(match, stalls, crowd_limit);
        if (world.now > to_ticks(seconds + most_seconds_to_end)) fault = "the level does not end";
    }
    if (!fault.empty())
        fault = fmt::format("{}, {}, seed {}, at {:.1f} s: {}", level->level.name, driver, seed,
                            to_seconds(world.now), fault);
    return {to_seconds(world.now), stalls.longest(), fault};
}

}  // namespace toroids::test
