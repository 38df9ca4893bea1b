#include "brains/perception.hpp"

#include "brains/appraisal.hpp"
#include "sim/call_outs.hpp"
#include "sim/gadgets.hpp"
#include "sim/objectives.hpp"
#include "sim/pickups.hpp"
#include "sim/progress.hpp"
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
// What lies behind a wall counts as this much farther off.
constexpr float detour = 3;
// Likewise a squad's quarry.
constexpr float singled_out = 0.4f;
// On the way to a goal, only what is this close is worth stopping for.
constexpr float passing_range = 330;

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

Percept Surroundings::perceive(const Ship& ship, const Senses& senses, const Percept& before,
                               std::optional<ShipId> quarry) const {
    Percept percept{.taken = world_.now,
                    .enemy = find_enemy(ship, senses, before, quarry),
                    .enemy_facing = before.enemy_facing,
                    .enemy_health = before.enemy_health,
                    .pickup = find_pickup(ship, senses, before),
                    .crumb = sniff(ship, senses),
                    .rocks = static_cast<int>(world_.rocks.size())};
    if (senses.hunts_rocks) percept.rock = find_rock(ship, senses, before, percept.enemy);
    note_lead(ship, percept);
    percept.pickup_is_prize =
        percept.pickup &&
        is_prize(content_.level, ship, *find_by_id(world_.pickups, percept.pickup->id));
    if (percept.enemy) {
        const Ship& enemy = *find_by_id(world_.ships, percept.enemy->id);
        percept.enemy_seat = enemy.seat;
        percept.enemy_facing = enemy.body.angle;
        percept.enemy_health = health_of(enemy, type_of(enemy, content_));
        percept.enemy_reloading = enemy.gun.reloading.has_value();
    }
    if (senses.survey > 0) percept.survey = survey(world_, content_, ship, senses.survey);
    note_hazards(ship, percept);
    if (senses.neighbours > 0) note_flockmates(ship, senses, percept);
    return percept;
}

// What the player calls out, a Wingman attends to, whether or not it could see it for itself.
void Surroundings::note_lead(const Ship& ship, Percept& percept) const {
    if (const Ship* ward = ward_of(world_, content_.level)) {
        const Ship* other = ship.seat ? ward : nullptr;
        if (&ship == ward) other = world_.nearest_player(ship.body.at);
        if (other) percept.lead = {mover_of(*other, content_), other->body.angle};
    }
    const Ship* lead = lead_of(world_, content_, ship);
    if (!lead) return;
    percept.lead = {mover_of(*lead, content_), lead->body.angle};
    percept.call = world_.players[index_of(*lead->seat)].call;
    const auto thing = percept.call ? locate(world_, content_, percept.call->target) : std::nullopt;
    if (!thing) return;
    std::visit(
        Overloaded{[&](ShipId id) { percept.enemy = {id, *thing}; },
                   [&](RockId id) { percept.rock = {id, *thing}; },
                   [&](PickupId id) { percept.pickup = {id, *thing}; }, [](auto /*no thing*/) {}},
        percept.call->target);
}

ai::Look Surroundings::look(const Ship& ship, const Senses& senses, Point at) const {
    const auto look_past = [&](const ai::Cover& cover) {
        return ai::look(world_.torus, ship.body.at, ship.body.angle, senses.sight, at, cover);
    };
    if (senses.sees_through_cover) return look_past({});
    std::vector<Mover> rocks;
    for (const Rock* rock : near(world_.rocks, rocks_, ship.body.at, senses.sight.range)) {
        // The solid heart of the rock, not the circle round its farthest corner.
        rocks.push_back({rock->body.at, {}, content_.assets.rules.rocks.radius_of(rock->size)});
    }
    return look_past({rocks, world_.chart->walls(), world_.chart->nebulae,
                      content_.assets.rules.terrain.fog_depth});
}

bool Surroundings::is_walled_off(const Ship& ship, Point at) const {
    return !world_.chart->is_clear(ship.body.at, at);
}

std::optional<ai::Crumb> Surroundings::sniff(const Ship& ship, const Senses& senses) const {
    if (senses.scent == 0 || !content_.level.is_hostile(ship.team)) return std::nullopt;
    std::optional<ai::Crumb> best;
    for (const Player& player : world_.players) {
        const auto crumb = player.trail.freshest(world_.chart->terrain(), ship.body.at,
                                                 senses.scent, mover_of(ship, content_).radius);
        if (crumb && (!best || crumb->dropped > best->dropped)) best = crumb;
    }
    return best;
}

void Surroundings::note_flockmates(const Ship& ship, const Senses& senses, Percept& percept) const {
    Ranked mates;
    for (const Ship* other : near(world_.ships, ships_, ship.body.at, senses.neighbours)) {
        if (other != &ship && other->type == ship.type && other->team == ship.team &&
            !is_walled_off(ship, other->body.at))
            mates.emplace_back(world_.torus.distance(ship.body.at, other->body.at),
                               mover_of(*other, content_));
    }
    keep_lowest(mates, percept.flockmates);
}

const Ship* Surroundings::listen(const Ship& ship, const Senses& senses) const {
    const bool restless = world_.progress.restless;
    const float range = restless ? length(world_.torus.size()) : senses.hearing;
    const Ship* nearest = nullptr;
    for (const Ship* other : near(world_.ships, ships_, ship.body.at, range)) {
        const ai::Noise engine{other->body.at,
                               restless ? 1
                                        : engine_loudness * std::abs(other->controls.thrust) *
                                              type_of(*other, content_).perks.noise};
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
    const auto note = [&](Ranked& list, const Mover& thing, float most_gap) {
        if (const float gap = gap_to(thing); gap < most_gap && !is_walled_off(ship, thing.at))
            list.emplace_back(gap, thing);
    };
    Ranked solids;
    Ranked allies;
    Ranked shots;
    for (const Rock* rock : near(world_.rocks, rocks_, self.at, hazard_range))
        note(solids, rock->mover(), hazard_range);
    for (const Ship* other : near(world_.ships, ships_, self.at, hazard_range)) {
        if (other == &ship || other->mount || ship.mount) continue;
        // A fixture does not get out of the way, whoever's it is.
        if (other->team == ship.team && !type_of(*other, content_).hull.fixture) {
            note(allies, mover_of(*other, content_), 2 * near_miss);
        } else {
            note(solids, mover_of(*other, content_), hazard_range);
        }
    }
    for (const Mine& mine : world_.mines) {
        const Mover reach{mine.at, {}, content_.assets.rules.mines.trigger};
        if (mine.owner.team != ship.team) note(solids, reach, near_miss);
    }
    for (const Shot* shot : near(world_.shots, shots_, self.at, hazard_range)) {
        if (shot->owner.team != ship.team) note(shots, shot->mover, near_miss);
    }
    keep_lowest(solids, percept.solids);
    keep_lowest(allies, percept.allies);
    keep_lowest(shots, percept.shots);

    for (const Bomb& bomb : world_.bombs) {
        const Mover blast{bomb.at, {}, bomb.radius};
        if (!bomb.spares(ship) && !percept.bombs.full() && gap_to(blast) < near_miss &&
            !is_walled_off(ship, bomb.at))
            percept.bombs.push_back({blast, bomb.explodes});
    }
}

std::optional<Sighting<ShipId>> Surroundings::find_enemy(const Ship& ship, const Senses& senses,
                                                         const Percept& before,
                                                         std::optional<ShipId> quarry) const {
    std::vector<const Ship*> enemies = near(world_.ships, ships_, ship.body.at, senses.sight.range);
    // With its goal open, a pilot fights only what it cannot fly past.
    const bool passing = ship.seat && is_goal_open(world_, content_.level);
    std::erase_if(enemies, [&](const Ship* other) {
        return other->team == ship.team || other->turrets > 0 ||
               (passing &&
                (world_.torus.distance(ship.body.at, other->body.at) > 2 * passing_range ||
                 is_walled_off(ship, other->body.at)));
    });
    std::ranges::stable_sort(enemies, {}, [&](const Ship* other) {
        const bool current = before.enemy && before.enemy->id == other->id;
        return felt_distance(world_, content_, ship, *other) * (current ? loyalty : 1) *
               (is_walled_off(ship, other->body.at) ? detour : 1) *

               (other->id == quarry ? singled_out : 1);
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
    const auto cost_of = [&](const Mover& target) {
        const float cost = cost_to_shoot(world_.torus, ship, type, target);
        return is_walled_off(ship, target.at) ? detour * (cost + 1) : cost;
    };
    if (enemy) least = cost_of(enemy->mover) * enemy_preference * (before.rock ? 1 : loyalty);
    const Objective objective = content_.level.objective;
    const bool passing = world_.chart->goal ||
                         (enemy && (objective == Objective::Raid || objective == Objective::Relay));
    std::optional<Sighting<RockId>> best;
    for (const Rock* rock :
         near(world_.rocks, rocks_, ship.body.at,
              passing ? std::min(passing_range, senses.sight.range) : senses.sight.range)) {
        if (passing && is_walled_off(ship, rock->body.at)) continue;
        const bool current = before.rock && before.rock->id == rock->id;
        const float cost = cost_of(rock->mover()) * (current ? loyalty : 1);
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
    constexpr float above_all = 50;
    std::vector<ai::Prize> prizes;
    std::optional<std::size_t> current;
    for (const Pickup& pickup : world_.pickups) {
        if (before.pickup && before.pickup->id == pickup.id) current = prizes.size();
        const bool noticed =
            world_.torus.distance(ship.body.at, pickup.mover.at) < senses.pickup_range &&
            would_take(world_, content_, ship, pickup);
        ai::Prize& prize = prizes.emplace_back(ai::Prize{
            pickup.mover.at, noticed ? worth_of(pickup.item, ship, type, world_.now) : 0});
        if (pickup.expires) prize.seconds_left = to_seconds(*pickup.expires - world_.now);
        if (noticed && is_prize(content_.level, ship, pickup)) prize.worth = above_all;
    }
    const auto best =
        ai::best_prize(world_.torus, ship.body.at, type.handling.top_speed / 2, prizes, current);
    if (!best) return std::nullopt;
    return {{world_.pickups[*best].id, world_.pickups[*best].mover}};
}

}  // namespace toroids
