#include "support/formation_metrics.hpp"

#include <numeric>
#include <set>

namespace toroids::test {
namespace {

float raider_radius() {
    return shipped_assets().ships[*shipped_assets().ships.find("raider")].hull.shape.radius;
}

bool is_formed(const TestMatch& game, const SquadMind& squad) {
    return shape_of(game, squad) == "wedge" &&
           std::ranges::max(slot_errors(game, squad)) < raider_radius();
}

// Returns a copy of a shipped level with its time limit removed and `change` applied.
template <class Change>
std::shared_ptr<const GameContent> modified_level(const std::string& name, Change change) {
    GameContent content = *shipped_level(name);
    content.level.time_limit.reset();
    change(content);
    return std::make_shared<const GameContent>(std::move(content));
}

}  // namespace

std::vector<float> slot_errors(const TestMatch& game, const SquadMind& squad) {
    const World& world = game.match.world;
    const ai::Formation& formation = *squad.formation;
    std::vector<float> errors;
    for (const ai::Formation::SlotAssignment& assignment : formation.posts) {
        const Ship* ship = find_by_id(world.ships, static_cast<ShipId>(assignment.agent));
        const Point slot =
            world.space.moved(formation.anchor.at, rotated(assignment.offset, formation.heading));
        if (ship) errors.push_back(world.space.distance(ship->body.at, slot));
    }
    return errors;
}

std::string shape_of(const TestMatch& game, const SquadMind& squad) {
    return game.match.content->assets.formations.name(*squad.shape);
}

std::vector<std::uint32_t> slot_holders(const SquadMind& squad) {
    std::vector<std::uint32_t> holders;
    for (const ai::Formation::SlotAssignment& assignment : squad.formation->posts)
        holders.push_back(assignment.agent);
    return holders;
}

FormationLapMetrics measure_formation_lap(std::uint64_t seed) {
    TestMatch game(shipped_level("trials/wedge"), {.seed = seed});
    game.tick();
    const World& world = game.world();
    const Vec2 size = world.space.size();
    FormationLapMetrics metrics;
    std::vector<std::uint32_t> holders = slot_holders(game.squad());
    Angle course;
    Ticks last_turn_at;
    while (!world.progress.outcome) {
        game.tick();
        const Ship& leader = *find_by_id(world.ships, static_cast<ShipId>(holders.front()));
        const Vec2 at = world.level_coordinates(leader.body.at);
        const Vec2 jump = at - world.level_coordinates(leader.previous_position);
        metrics.crossed_x |=
            std::abs(jump.x) > size.x / 2 && std::abs(at.y - size.y / 2) < size.y / 4;
        metrics.crossed_y |=
            std::abs(jump.y) > size.y / 2 && std::abs(at.x - size.x / 2) < size.x / 4;
        metrics.crossed_corner |=
            world.space.distance(leader.body.at, world.origin) < raider_radius();
        if (std::exchange(holders, slot_holders(game.squad())) != slot_holders(game.squad()))
            ++metrics.slot_swaps;

        if (abs(turn_between(course, angle_of(leader.body.velocity))) > degrees(5)) {
            course = angle_of(leader.body.velocity);
            last_turn_at = world.now;
        }
        if (world.now - last_turn_at < to_ticks(2)) continue;
        // The leader is the anchor, so its error is left out: it would only lower the mean.
        const std::vector<float> errors = slot_errors(game, game.squad());
        metrics.mean_error += tick_seconds *
                              std::accumulate(errors.begin() + 1, errors.end(), 0.0f) /
                              static_cast<float>(errors.size() - 1);
        metrics.straight_seconds += tick_seconds;
    }
    metrics.mean_error /= metrics.straight_seconds;
    return metrics;
}

GatePassageTimes measure_gate_passage(const std::shared_ptr<const GameContent>& level,
                                      std::uint64_t seed) {
    TestMatch game(level, {.seed = seed});
    const World& world = game.world();
    const ai::Tripwire opening{world.level_map->gates.at(0).opening(world.space)};
    const std::size_t ships = world.ships.size();
    std::set<ShipId> through;
    GatePassageTimes metrics;
    while (!world.progress.outcome && !metrics.seconds_to_reform) {
        game.tick();
        for (const Ship& ship : world.ships) {
            // A ship that is pushed back through the gate no longer counts as having passed.
            if (crosses(world.space, {ship.previous_position, ship.body.at}, opening) &&
                !through.insert(ship.id).second)
                through.erase(ship.id);
        }
        if (through.size() < ships) continue;
        if (!metrics.passed_at) metrics.passed_at = to_seconds(world.now);
        if (std::ranges::all_of(game.match.squads,
                                [&](const SquadMind& squad) { return is_formed(game, squad); }))
            metrics.seconds_to_reform = to_seconds(world.now) - *metrics.passed_at;
    }
    metrics.hits = static_cast<int>(game.all<event::ShipHit>().size());
    return metrics;
}

RockFieldMetrics measure_rock_field(std::uint64_t seed, ai::Movement movement) {
    TestMatch game(
        modified_level("trials/rock-field",
                       [&](GameContent& content) {
                           content.level.squads[SquadDefId{}].params.formation_policy.movement =
                               movement;
                       }),
        {.seed = seed});
    const World& world = game.world();
    RockFieldMetrics metrics{.ships = static_cast<int>(world.ships.size())};
    for (game.tick(); !world.pending_spawns.empty();) game.tick();
    constexpr int ticks_flown = 60 * ticks_per_second;
    for (int i = 0; i < ticks_flown && !game.match.squads.empty(); ++i) {
        const std::vector<float> errors = slot_errors(game, game.squad());
        const auto in_place =
            std::ranges::count_if(errors, [](float error) { return error < 2 * raider_radius(); });
        metrics.in_slot_fraction +=
            static_cast<float>(in_place) / static_cast<float>(metrics.ships * ticks_flown);
        game.tick();
    }
    metrics.lost = metrics.ships - static_cast<int>(world.ships.size());
    metrics.hits = static_cast<int>(game.all<event::ShipHit>().size());
    return metrics;
}

float seconds_to_cross_crowd(std::uint64_t seed, CrowdBehaviour crowd) {
    const auto set_up = [&](GameContent& content) {
        if (crowd == CrowdBehaviour::None)
            std::erase_if(content.level.placed, [](const PlacedSpawn& placed) {
                return std::holds_alternative<SquadDefId>(placed.def);
            });
        if (crowd != CrowdBehaviour::DoesNotGiveWay) return;
        for (BehaviourDef& state :
             content.assets.brains[*content.assets.brains.find("convoy")].behaviours)
            state.call.reset();
    };
    TestMatch game(modified_level("trials/right-of-way", set_up), {.seed = seed});
    const ShipId giant = game.world().ships.front().id;
    while (find_by_id(game.world().ships, giant) && game.world().now < to_ticks(120)) game.tick();
    return to_seconds(game.world().now);
}

}  // namespace toroids::test
