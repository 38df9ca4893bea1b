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
std::shared_ptr<const GameContent> altered(const std::string& name, Change change) {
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
    for (const ai::Formation::SlotAssignment& post : formation.posts) {
        const Ship* ship = find_by_id(world.ships, static_cast<ShipId>(post.agent));
        const Point slot =
            world.torus.moved(formation.anchor.at, rotated(post.offset, formation.heading));
        if (ship) errors.push_back(world.torus.distance(ship->body.at, slot));
    }
    return errors;
}

std::string shape_of(const TestMatch& game, const SquadMind& squad) {
    return game.match.content->assets.formations.name(*squad.shape);
}

std::vector<std::uint32_t> slot_holders(const SquadMind& squad) {
    std::vector<std::uint32_t> holders;
    for (const ai::Formation::SlotAssignment& post : squad.formation->posts)
        holders.push_back(post.agent);
    return holders;
}

FormationLapMetrics fly_circuit(std::uint64_t seed) {
    TestMatch game(shipped_level("trials/wedge"), {.seed = seed});
    game.tick();
    const World& world = game.world();
    const Vec2 size = world.torus.size();
    FormationLapMetrics circuit;
    std::vector<std::uint32_t> holders = slot_holders(game.squad());
    Angle course;
    Ticks turned;
    while (!world.progress.outcome) {
        game.tick();
        const Ship& leader = *find_by_id(world.ships, static_cast<ShipId>(holders.front()));
        const Vec2 at = world.level_coordinates(leader.body.at);
        const Vec2 jump = at - world.level_coordinates(leader.came_from);
        circuit.crossed_x |=
            std::abs(jump.x) > size.x / 2 && std::abs(at.y - size.y / 2) < size.y / 4;
        circuit.crossed_y |=
            std::abs(jump.y) > size.y / 2 && std::abs(at.x - size.x / 2) < size.x / 4;
        circuit.cut_corner |= world.torus.distance(leader.body.at, world.origin) < raider_radius();
        if (std::exchange(holders, slot_holders(game.squad())) != slot_holders(game.squad()))
            ++circuit.swaps;

        if (abs(turn_between(course, angle_of(leader.body.velocity))) > degrees(5)) {
            course = angle_of(leader.body.velocity);
            turned = world.now;
        }
        if (world.now - turned < to_ticks(2)) continue;
        // The leader is the anchor, so its error is left out: it would only lower the mean.
        const std::vector<float> errors = slot_errors(game, game.squad());
        circuit.mean_error += tick_seconds *
                              std::accumulate(errors.begin() + 1, errors.end(), 0.0f) /
                              static_cast<float>(errors.size() - 1);
        circuit.straight_seconds += tick_seconds;
    }
    circuit.mean_error /= circuit.straight_seconds;
    return circuit;
}

GateMetrics pass_gate(const std::shared_ptr<const GameContent>& level, std::uint64_t seed) {
    TestMatch game(level, {.seed = seed});
    const World& world = game.world();
    const ai::Tripwire opening{world.chart->gates.at(0).opening(world.torus)};
    const std::size_t ships = world.ships.size();
    std::set<ShipId> through;
    GateMetrics passage;
    while (!world.progress.outcome && !passage.reformed) {
        game.tick();
        for (const Ship& ship : world.ships) {
            // A ship that is pushed back through the gate no longer counts as having passed.
            if (crosses(world.torus, {ship.came_from, ship.body.at}, opening) &&
                !through.insert(ship.id).second)
                through.erase(ship.id);
        }
        if (through.size() < ships) continue;
        if (!passage.through) passage.through = to_seconds(world.now);
        if (std::ranges::all_of(game.match.squads,
                                [&](const SquadMind& squad) { return is_formed(game, squad); }))
            passage.reformed = to_seconds(world.now) - *passage.through;
    }
    passage.hits = static_cast<int>(game.all<event::ShipHit>().size());
    return passage;
}

RockFieldMetrics cross_rock_field(std::uint64_t seed, ai::MovementPolicy movement) {
    TestMatch game(altered("trials/rock-field",
                           [&](GameContent& content) {
                               content.level.squads[SquadDefId{}].drill.marching.movement =
                                   movement;
                           }),
                   {.seed = seed});
    const World& world = game.world();
    RockFieldMetrics attrition{.ships = static_cast<int>(world.ships.size())};
    for (game.tick(); !world.arrivals.empty();) game.tick();
    constexpr int ticks_flown = 60 * ticks_a_second;
    for (int i = 0; i < ticks_flown && !game.match.squads.empty(); ++i) {
        const std::vector<float> errors = slot_errors(game, game.squad());
        const auto in_place =
            std::ranges::count_if(errors, [](float error) { return error < 2 * raider_radius(); });
        attrition.in_shape +=
            static_cast<float>(in_place) / static_cast<float>(attrition.ships * ticks_flown);
        game.tick();
    }
    attrition.lost = attrition.ships - static_cast<int>(world.ships.size());
    attrition.hits = static_cast<int>(game.all<event::ShipHit>().size());
    return attrition;
}

float cross_crowd(std::uint64_t seed, CrowdBehaviour crowd) {
    const auto set_up = [&](GameContent& content) {
        if (crowd == CrowdBehaviour::None)
            std::erase_if(content.level.placed, [](const PlacedSpawn& placed) {
                return std::holds_alternative<SquadDefId>(placed.what);
            });
        if (crowd != CrowdBehaviour::Heedless) return;
        for (BehaviourDef& state :
             content.assets.brains[*content.assets.brains.find("convoy")].behaviours)
            state.call.reset();
    };
    TestMatch game(altered("trials/right-of-way", set_up), {.seed = seed});
    const ShipId giant = game.world().ships.front().id;
    while (find_by_id(game.world().ships, giant) && game.world().now < to_ticks(120)) game.tick();
    return to_seconds(game.world().now);
}

}  // namespace toroids::test
