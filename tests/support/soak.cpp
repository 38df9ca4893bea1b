#include "support/soak.hpp"

#include <fmt/format.h>

#include "support/tactics_metrics.hpp"

namespace toroids::test {
namespace {

constexpr float max_seconds_stalled = 20;
constexpr float max_seconds_to_end = 900;
// This is more entities than any shipped level has at once, except for the armadas.
constexpr std::size_t max_soak_entities = 1500;

Command random_command(Random& random) {
    return {.controls = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)},
            .aim = random.angle(),
            .free_aim = random.chance(0.3f),
            .fire = random.chance(0.6f),
            .ability = static_cast<ShipAbility>(random.below(4)),
            .call_out = random.chance(0.05f),
            .upgrade_pick = static_cast<std::uint8_t>(random.below(4))};
}

std::size_t entity_count(const Match& match) {
    const World& world = match.world;
    return world.ships.size() + world.rocks.size() + world.shots.size() + world.pickups.size() +
           world.bombs.size() + world.mines.size() + world.pending_spawns.size() +
           world.squads.size() + world.director.sorties.size() + match.minds.size() +
           match.squads.size();
}

std::string broken_invariant(const Match& match, const StallDetector& stalls,
                             std::size_t entity_limit) {
    if (!is_finite(match.world)) return "a number is not finite";
    if (entity_count(match) > entity_limit) return "things pile up";
    if (stalls.longest() > max_seconds_stalled)
        return "a " + stalls.stalled_ship_type() + " is stuck";
    return "";
}

// A trial with no player is a demonstration, and may run for ever.
bool has_an_end(const LevelDef& level) { return level.player && level.objective.can_be_won(); }

}  // namespace

bool is_finite(const World& world) {
    const auto has_finite_body = [](const auto& entity) {
        const RigidBody& body = entity.body;
        return std::isfinite(length(body.velocity) + body.angle.radians + body.spin.radians);
    };
    const auto has_finite_velocity = [](const auto& entity) {
        return std::isfinite(length(entity.mover.velocity));
    };
    const auto is_finite_ship = [&](const Ship& ship) {
        const auto [thrust, strafe, turn] = ship.controls;
        return has_finite_body(ship) &&
               std::isfinite(thrust + strafe + turn + ship.energy + ship.shield.charge);
    };
    return std::ranges::all_of(world.ships, is_finite_ship) &&
           std::ranges::all_of(world.rocks, has_finite_body) &&
           std::ranges::all_of(world.shots, has_finite_velocity) &&
           std::ranges::all_of(world.pickups, has_finite_velocity);
}

SoakResult soak(const std::shared_ptr<const GameContent>& level, const std::string& driver,
                std::uint64_t seed, float seconds) {
    Random random{seed};
    const MatchSetup setup{.seed = seed,
                           .difficulty = static_cast<Difficulty>(random.below(3)),
                           .seats = random.chance(0.25f) ? 2U : 1U};
    Match match = TestMatch(level, setup, driver == "random" ? "" : driver).match;
    const World& world = match.world;
    const std::size_t entity_limit = max_soak_entities + 4 * entity_count(match);
    TickReport report;
    StallDetector stalls;
    std::array<Command, max_seats> commands;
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
        stalls.update(match);
        fault = broken_invariant(match, stalls, entity_limit);
        if (world.now > to_ticks(seconds + max_seconds_to_end)) fault = "the level does not end";
    }
    if (!fault.empty())
        fault = fmt::format("{}, {}, seed {}, at {:.1f} s: {}", level->level.name, driver, seed,
                            to_seconds(world.now), fault);
    return {to_seconds(world.now), stalls.longest(), fault};
}

}  // namespace toroids::test
