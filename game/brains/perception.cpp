#include "brains/perception.hpp"

#include "brains/appraisal.hpp"
#include "toroids/ai/decide/foraging.hpp"
#include "toroids/ai/senses/hearing.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {
namespace {

constexpr float cell_size = 256;
// Whatever way it faces, a ship notices what is about to hit it: nobody should look stupid.
constexpr float hazard_range = 560;
constexpr float hazard_seconds = 1.5f;
constexpr float near_miss = 70;
constexpr float engine_loudness = 0.6f;
constexpr std::size_t most_enemies_looked_for = 4;

template <class Thing, class Where>
ai::NeighbourGrid index(const Torus& torus, const std::vector<Thing>& things, Where where) {
    std::vector<Point> points(things.size());
    std::ranges::transform(things, points.begin(), where);
    ai::NeighbourGrid grid(torus, cell_size);
    grid.rebuild(points);
    return grid;
}

using Ranked = std::vector<std::pair<float, Mover>>;

template <class List>
void keep_lowest(Ranked ranked, List& kept) {
    std::ranges::stable_sort(ranked, {}, &Ranked::value_type::first);
    for (const auto& [rank, mover] : ranked) {
        if (!kept.full()) kept.push_back(mover);
    }
}

}  // namespace

Surroundings::Surroundings(const World& world, const Content& content)
    : world_(world),
      content_(content),
      rocks_(index(world.torus, world.rocks, [](const Rock& rock) { return rock.body.at; })),
      ships_(index(world.torus, world.ships, [](const Ship& ship) { return ship.body.at; })),
      shots_(index(world.torus, world.shots, [](const Shot& shot) { return shot.mover.at; })) {}

template <class Thing>
std::vector<const Thing*> Surroundings::near(const std::vector<Thing>& things,
                                             const ai::NeighbourGrid& grid, Point centre,
                                             float radius) const {
    ai::NeighbourGrid::Indices indices;
    grid.within(centre, radius, indices);
    std::vector<const Thing*> found(indices.size());
    std::ranges::transform(indices, found.begin(), [&](std::size_t i) { return &things[i]; });
    return found;
}

Percept Surroundings::perceive(const Ship& ship, const Senses& senses,
                               const Percept& before) const {
    Percept percept{.taken = world_.now,
                    .enemy = find_enemy(ship, senses, before),
                    .pickup = find_pickup(ship, senses, before),
                    .rocks = static_cast<int>(world_.rocks.size())};
    if (percept.enemy) percept.enemy_seat = find_by_id(world_.ships, percept.enemy->id)->seat;
    if (senses.hunts_rocks) percept.rock = find_rock(ship, senses, before, percept.enemy);
    note_hazards(ship, percept);
    return percept;
}

ai::Look Surroundings::look(const Ship& ship, const Senses& senses, Point at) const {
    std::vector<Mover> cover;
    if (!senses.sees_through_rocks) {
        for (const Rock* rock : near(world_.rocks, rocks_, ship.body.at, senses.sight.range)) {
            // The solid heart of the rock, not the circle round its farthest corner.
            const float radius = content_.assets.rules.rocks.radius_of(rock->size);
            cover.push_back({rock->body.at, {}, radius});
        }
    }
    return ai::look(world_.torus, ship.body.at, ship.body.angle, senses.sight, at, {cover});
}

const Ship* Surroundings::listen(const Ship& ship, const Senses& senses) const {
    const bool restless = world_.progress.restless;
    const float range = restless ? length(world_.torus.size()) : senses.hearing;
    const Ship* nearest = nullptr;
    for (const Ship* other : near(world_.ships, ships_, ship.body.at, range)) {
        const ai::Noise engine{other->body.at,
                               restless ? 1 : engine_loudness * std::abs(other->controls.thrust)};
        if (other->team == ship.team || !hears(world_.torus, ship.body.at, range, engine)) continue;
        if (!nearest || world_.torus.distance(ship.body.at, engine.at) <
                            world_.torus.distance(ship.body.at, nearest->body.at))
            nearest = other;
    }
    return nearest;
}

void Surroundings::note_hazards(const Ship& ship, Percept& percept) const {
    const Mover self = mover_of(ship, content_);
    const auto gap_to = [&](const Mover& other) {
        return length(ai::closest_approach(world_.torus, self, other, hazard_seconds).offset) -
               other.radius - self.radius;
    };
    Ranked solids;
    for (const Rock* rock : near(world_.rocks, rocks_, self.at, hazard_range))
        solids.emplace_back(gap_to(rock->mover()), rock->mover());
    for (const Ship* other : near(world_.ships, ships_, self.at, hazard_range)) {
        const Mover mover = mover_of(*other, content_);
        if (other != &ship) solids.emplace_back(gap_to(mover), mover);
    }
    keep_lowest(solids, percept.solids);

    Ranked shots;
    for (const Shot* shot : near(world_.shots, shots_, self.at, hazard_range)) {
        if (shot->owner.team == ship.team) continue;
        if (const float gap = gap_to(shot->mover); gap < near_miss)
            shots.emplace_back(gap, shot->mover);
    }
    keep_lowest(shots, percept.shots);
}

std::optional<Sighting<ShipId>> Surroundings::find_enemy(const Ship& ship, const Senses& senses,
                                                         const Percept& before) const {
    std::vector<const Ship*> enemies = near(world_.ships, ships_, ship.body.at, senses.sight.range);
    std::erase_if(enemies, [&](const Ship* other) { return other->team == ship.team; });
    std::ranges::stable_sort(enemies, {}, [&](const Ship* other) {
        const bool current = before.enemy && before.enemy->id == other->id;
        return world_.torus.distance(ship.body.at, other->body.at) * (current ? loyalty : 1);
    });
    enemies.resize(std::min(enemies.size(), most_enemies_looked_for));
    for (const Ship* other : enemies) {
        if (look(ship, senses, other->body.at).visibility == ai::Visibility::Seen)
            return {{other->id, mover_of(*other, content_)}};
    }
    return std::nullopt;
}

std::optional<Sighting<RockId>> Surroundings::find_rock(
    const Ship& ship, const Senses& senses, const Percept& before,
    const std::optional<Sighting<ShipId>>& enemy) const {
    const ShipType& type = type_of(ship, content_);
    float least = std::numeric_limits<float>::max();
    if (enemy)
        least = cost_to_shoot(world_.torus, ship, type, enemy->mover) * enemy_preference *
                (before.rock ? 1 : loyalty);
    std::optional<Sighting<RockId>> best;
    for (const Rock* rock : near(world_.rocks, rocks_, ship.body.at, senses.sight.range)) {
        const bool current = before.rock && before.rock->id == rock->id;
        const float cost =
            cost_to_shoot(world_.torus, ship, type, rock->mover()) * (current ? loyalty : 1);
        if (cost < least &&
            look(ship, senses, rock->body.at).visibility >= ai::Visibility::Blocked) {
            least = cost;
            best = {rock->id, rock->mover()};
        }
    }
    return best;
}

std::optional<Sighting<PickupId>> Surroundings::find_pickup(const Ship& ship, const Senses& senses,
                                                            const Percept& before) const {
    const ShipType& type = type_of(ship, content_);
    std::vector<ai::Prize> prizes;
    std::optional<std::size_t> current;
    for (const Pickup& pickup : world_.pickups) {
        if (before.pickup && before.pickup->id == pickup.id) current = prizes.size();
        const bool noticed =
            world_.torus.distance(ship.body.at, pickup.mover.at) < senses.pickup_range;
        ai::Prize& prize = prizes.emplace_back(ai::Prize{
            pickup.mover.at, noticed ? worth_of(pickup.item, ship, type, world_.now) : 0});
        if (pickup.expires) prize.seconds_left = to_seconds(*pickup.expires - world_.now);
    }
    const auto best =
        ai::best_prize(world_.torus, ship.body.at, type.handling.top_speed / 2, prizes, current);
    if (!best) return std::nullopt;
    return {{world_.pickups[*best].id, world_.pickups[*best].mover}};
}

}  // namespace toroids
