#include "brains/survey.hpp"

namespace toroids {
namespace {

template <class Thing, class Kept>
void keep_nearest(const Torus& torus, Point from, std::vector<Thing> things, Kept& kept) {
    std::ranges::stable_sort(
        things, {}, [&](const Thing& thing) { return torus.distance(from, thing.mover.at); });
    for (const Thing& thing : things) {
        if (!kept.full()) kept.push_back(thing);
    }
}

}  // namespace

float health_of(const Ship& ship, const ShipType& type) {
    return static_cast<float>(ship.health) / static_cast<float>(type.hull.health);
}

float ammo_of(const Ship& ship, const ShipType& type) {
    return 1 - static_cast<float>(ship.gun.spent) /
                   static_cast<float>(std::max(1, type.weapon.magazine));
}

Survey survey(const World& world, const Content& content, const Ship& ship, float range) {
    const Point at = ship.body.at;
    std::vector<Sighting<RockId>> rocks;
    for (const Rock& rock : world.rocks) {
        if (rock.size > 1 && world.torus.distance(at, rock.body.at) < range)
            rocks.push_back({rock.id, rock.mover()});
    }
    std::vector<Sighting<ShipId>> depots;
    std::vector<Comrade> comrades;
    for (const Ship& other : world.ships) {
        if (other.team != ship.team || &other == &ship) continue;
        const ShipType& type = type_of(other, content);
        if (type.hull.depot) depots.push_back({other.id, mover_of(other, content)});
        // One that a single hit destroys is beyond help.
        if (!is_combatant(other, content) || type.hull.health == 1 ||
            world.torus.distance(at, other.body.at) >= range)
            continue;
        comrades.push_back({other.id, mover_of(other, content), health_of(other, type),
                            std::min(ammo_of(other, type), other.energy),
                            other.is_shielded(world.now) ? std::nullopt : other.last_struck});
    }
    Survey found;
    keep_nearest(world.torus, at, rocks, found.rocks);
    keep_nearest(world.torus, at, depots, found.depots);
    keep_nearest(world.torus, at, comrades, found.comrades);
    return found;
}

}  // namespace toroids
