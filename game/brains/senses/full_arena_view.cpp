#include "brains/senses/full_arena_view.hpp"

#include "brains/senses/perception.hpp"
#include "brains/senses/target_scoring.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/top_k.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {
namespace {

// The worth of a hit, in the seconds of turning that it justifies. A small rock is worth more than
// a large one, so that a rock's fragments are cleared before they can spread.
constexpr float rock_worth = 0.3f;
constexpr float rock_size_worth = -0.015f;
constexpr float fixture_worth = 0.1f;
constexpr float enemy_worth = 0.9f;
constexpr float interruption_worth = 0.7f;
constexpr float objective_worth = 0.6f;
constexpr float rescue_worth = 1;
// The harm of touching an ally, which does no damage but can knock the ship off course.
constexpr float bump_harm = 0.1f;
// The fraction of a ship's bounding radius that is certain to be hull, and the fraction of its
// thrust that it is assumed to use.
constexpr float hull_core = 0.7f;
constexpr float nimbleness = 0.5f;

// The cost of the look-ahead is proportional to the ship's own shots times its contacts. So the
// view holds only the nearest contacts of each kind, and only the ship's latest shots.
constexpr std::size_t most_of_a_kind = 200;
constexpr std::size_t most_bullets = 32;

float life_in_view(const World& world, const Shot& shot) {
    return seconds_in_view(world.torus, shot.mover.velocity, to_seconds(shot.expires - world.now));
}

Point place_of(const auto& thing) {
    if constexpr (requires { thing.body; }) {
        return thing.body.at;
    } else if constexpr (requires { thing.at; }) {
        return thing.at;
    } else {
        return thing.mover.at;
    }
}

struct Watcher {
    const World& world;
    const GameContent& content;
    const Ship& self;
    const Ship* ward;

    // The extra worth of hitting something that is about to collide with the escortee.
    float danger_to_ward(const Mover& thing) const {
        constexpr float seconds = 4;
        const auto crash =
            ward ? ai::first_contact(world.torus, mover_of(*ward, content), thing, seconds)
                 : std::nullopt;
        return crash ? rescue_worth * (1 - crash->seconds / seconds) : 0;
    }

    ai::Contact see(const Rock& rock) const {
        ai::Contact contact = contact_of(rock.mover(), rock.size, content.assets.rules.rocks);
        contact.worth += danger_to_ward(contact.mover);
        return contact;
    }

    float worth_of(const Ship& enemy, const ShipType& type) const {
        if (enemy.turrets > 0 || enemy.is_shielded(world.now)) return 0;
        const bool is_objective = is_wanted(world, content.level, enemy);
        const bool can_be_stopped = (enemy.gun.charging || enemy.working) && !type.weapon.steady;
        return (type.hull.fixture && !is_objective ? fixture_worth : enemy_worth) +
               (is_objective ? objective_worth : 0) + (can_be_stopped ? interruption_worth : 0);
    }

    ai::Contact see(const Ship& ship) const {
        const ShipType& type = type_of(ship, content);
        const Mover mover = mover_of(ship, content);
        if (ship.team == self.team) return {.mover = mover, .harm = bump_harm};
        const bool is_fixed = ship.mount || type.hull.fixture;
        return {.mover = mover,
                .core = hull_core * mover.radius,
                .agility = is_fixed ? 0 : nimbleness * type.handling.motor.forward,
                .hits = ship.health + ship.deflector,
                .worth = worth_of(ship, type)};
    }

    ai::Contact see(const Shot& shot) const {
        const float life = life_in_view(world, shot);
        const auto wall = ai::cast_walls(world.torus, {shot.mover.at, shot.mover.velocity * life},
                                         0, world.chart->walls());
        return {.mover = shot.mover,
                .until = life * (wall ? wall->fraction : 1),
                .harm = static_cast<float>(shot.damage)};
    }

    // A shot detonates a mine, so a mine is a target only from outside its blast radius.
    ai::Contact see(const Mine& mine) const {
        const GameRules& rules = content.assets.rules;
        const bool is_far = world.torus.distance(self.body.at, mine.at) >
                            rules.gadget(Gadget::Mine).radius + 2 * mover_of(self, content).radius;
        return {.mover = {mine.at, {}, rules.mines.trigger},
                .core = world.now >= mine.armed ? rules.mines.radius : 0,
                .worth = is_far && world.now >= mine.armed ? rock_worth : 0};
    }

    ai::Contact see(const Bomb& bomb) const {
        const float seconds = to_seconds(bomb.explodes - world.now);
        return {.mover = {bomb.at, {}, bomb.radius},
                .from = std::max(0.0f, seconds - 2 * tick_seconds),
                .until = seconds + tick_seconds,
                .harm = static_cast<float>(bomb.damage)};
    }

    // Shooting a loose relay counts for as much as collecting it.
    static ai::Contact see(const Pickup& prize) {
        return {.mover = prize.mover,
                .core = prize.mover.radius,
                .harm = 0,
                .worth = enemy_worth + objective_worth};
    }
};

}  // namespace

ai::Contact contact_of(const Mover& mover, int size, const RockRules& rules) {
    return {.mover = mover,
            .core = rules.radius_of(size) * (1 - rules.roughness / 2),
            .worth = rock_worth + rock_size_worth * static_cast<float>(size),
            .kind = static_cast<std::uint32_t>(size)};
}

void take_panorama(const World& world, const GameContent& content, const Ship& ship,
                   FullArenaView& panorama) {
    const Watcher watcher{world, content, ship, ward_of(world, content.level)};
    panorama.corner = world.origin;
    panorama.contacts.clear();
    panorama.bullets.clear();
    const auto note = [&](const auto& things, auto matters) {
        SmallVector<std::uint32_t, most_of_a_kind> seen;
        for (std::uint32_t i = 0; i < things.size(); ++i) {
            if (matters(things[i])) seen.push_back(i);
        }
        keep_lowest(seen, most_of_a_kind, [&](std::uint32_t i) {
            return world.torus.distance(ship.body.at, place_of(things[i]));
        });
        std::ranges::sort(seen);
        for (const std::uint32_t i : seen) panorama.contacts.push_back(watcher.see(things[i]));
    };
    note(world.rocks, [](const Rock&) { return true; });
    note(world.ships, [&](const Ship& other) { return other.id != ship.id; });
    note(world.shots, [&](const Shot& shot) { return shot.owner.team != ship.team; });
    note(world.mines, [&](const Mine& mine) { return mine.owner.team != ship.team; });
    note(world.bombs, [&](const Bomb& bomb) { return !bomb.spares(ship); });
    note(world.pickups,
         [&](const Pickup& pickup) { return is_prize(content.level, ship, pickup); });
    for (const Shot& shot : world.shots) {
        if (shot.owner.ship == ship.id)
            panorama.bullets.push_back({shot.mover, life_in_view(world, shot), shot.damage});
    }
    if (panorama.bullets.size() > most_bullets)
        panorama.bullets.erase(panorama.bullets.begin(), panorama.bullets.end() - most_bullets);
}

}  // namespace toroids
