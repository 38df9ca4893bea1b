#include "brains/senses/full_arena_view.hpp"

#include "brains/senses/perception.hpp"
#include "brains/senses/target_scoring.hpp"
#include "sim/combat/weapons.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/top_k.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {
namespace {

// The worth of a hit, in the seconds of turning that it justifies. A small rock is worth more than
// a large one, so that a rock's fragments are cleared before they can spread.
constexpr float rock_worth = 0.3f;
constexpr float rock_size_worth = -0.005f;
constexpr float fixture_worth = 0.1f;
constexpr float enemy_worth = 0.9f;
constexpr float interruption_worth = 0.7f;
constexpr float objective_worth = 0.6f;
constexpr float rescue_worth = 1;
// The harm of touching an ally, which does no damage but can knock the ship off course.
constexpr float bump_harm = 0.1f;
// Rocks that pass through each other keep their courses, so they need this share of the margin.
constexpr float ghost_rock_margin_scale = 1 / 3.0f;
// The fraction of a ship's bounding radius that is certain to be hull, and the fraction of its
// thrust that it is assumed to use.
constexpr float hull_core_fraction = 0.7f;
constexpr float agility_fraction = 0.5f;

// The cost of the look-ahead is proportional to the tracked shots times the contacts. So the
// view holds only the nearest contacts of each kind, and only each ship's latest shots.
constexpr std::size_t max_contacts_per_kind = 200;
constexpr std::size_t max_tracked_bullets = 32;

float shot_prediction_seconds(const World& world, const Shot& shot) {
    return clamp_prediction_seconds(world.space, shot.mover.velocity,
                                    to_seconds(shot.expires - world.now));
}

Point entity_position(const auto& entity) {
    if constexpr (requires { entity.body; }) {
        return entity.body.at;
    } else if constexpr (requires { entity.at; }) {
        return entity.at;
    } else {
        return entity.mover.at;
    }
}

struct ForecastContactBuilder {
    const World& world;
    const GameContent& content;
    const Ship& self;
    const Ship* escortee;

    // The extra worth of hitting something that is about to collide with the escortee.
    float escortee_threat_worth(const Mover& mover) const {
        constexpr float seconds = 4;
        const auto crash =
            escortee ? ai::first_contact(world.space, mover_of(*escortee, content), mover, seconds)
                     : std::nullopt;
        return crash ? rescue_worth * (1 - crash->seconds / seconds) : 0;
    }

    ai::Contact to_contact(const Rock& rock) const {
        ai::Contact contact = rock_contact(rock.mover(), rock.size, content.assets.rules.rocks);
        contact.worth += escortee_threat_worth(contact.mover);
        return contact;
    }

    float enemy_hit_worth(const Ship& enemy, const ShipType& type) const {
        if (enemy.turrets > 0 || enemy.is_shielded(world.now)) return 0;
        const bool is_objective = is_objective_target(world, content.level, enemy);
        const bool is_interruptible =
            (enemy.gun.wind_up_since || enemy.gadget_wind_up) && !type.weapon.steady;
        return (type.hull.fixture && !is_objective ? fixture_worth : enemy_worth) +
               (is_objective ? objective_worth : 0) + (is_interruptible ? interruption_worth : 0);
    }

    ai::Contact to_contact(const Ship& ship) const {
        const ShipType& type = type_of(ship, content);
        const Mover mover = mover_of(ship, content);
        if (ship.team == self.team) return {.mover = mover, .harm = bump_harm};
        const bool is_fixed = ship.mount || type.hull.fixture;
        return {.mover = mover,
                .core = hull_core_fraction * mover.radius,
                .agility = is_fixed ? 0 : agility_fraction * type.handling.motor.forward,
                .hits = ship.health + ship.deflector,
                .worth = enemy_hit_worth(ship, type)};
    }

    ai::Contact to_contact(const Shot& shot) const {
        const float life = shot_prediction_seconds(world, shot);
        const auto wall = ai::cast_walls(world.space, {shot.mover.at, shot.mover.velocity * life},
                                         0, world.level_map->walls());
        return {.mover = shot.mover,
                .until = life * (wall ? wall->fraction : 1),
                .harm = static_cast<float>(shot.damage)};
    }

    // A shot detonates a mine, so a mine is a target only from outside its blast radius.
    ai::Contact to_contact(const Mine& mine) const {
        const GameRules& rules = content.assets.rules;
        const bool is_far = world.space.distance(self.body.at, mine.at) >
                            rules.gadget(Gadget::Mine).radius + 2 * mover_of(self, content).radius;
        return {.mover = {mine.at, {}, rules.mines.trigger},
                .core = world.now >= mine.armed_at ? rules.mines.radius : 0,
                .worth = is_far && world.now >= mine.armed_at ? rock_worth : 0};
    }

    ai::Contact to_contact(const Bomb& bomb) const {
        const float seconds = to_seconds(bomb.explodes_at - world.now);
        return {.mover = {bomb.at, {}, bomb.radius},
                .from = std::max(0.0f, seconds - 2 * tick_seconds),
                .until = seconds + tick_seconds,
                .harm = static_cast<float>(bomb.damage)};
    }

    // Shooting a loose relay counts for as much as collecting it.
    static ai::Contact to_contact(const Pickup& pickup) {
        return {.mover = pickup.mover,
                .core = pickup.mover.radius,
                .harm = 0,
                .worth = enemy_worth + objective_worth};
    }
};

// Describes the edge of a closing safe zone as a ring of contacts. For a ship that is already
// outside, the ring is beyond the ship and moves inwards, so that it does not bar the way back.
void add_safe_zone_edge(const World& world, const Mover& self, std::vector<ai::Contact>& contacts) {
    constexpr float radius = 80;
    constexpr float gap = 30;  // between the ring and a ship that is outside
    constexpr float herding_speed = 130;
    constexpr float harm = 0.7f;
    constexpr int each_side = 7;
    if (!world.duel || !world.duel->zone.has_begun_closing(world.now)) return;
    const SafeZone& zone = world.duel->zone;
    const Vec2 outwards = world.space.displacement(zone.centre, self.at);
    const bool is_outside = length(outwards) > zone.radius;
    const float ring = (is_outside ? length(outwards) + gap : zone.radius) + self.radius + radius;
    const float closing_speed =
        world.now < zone.closes_until
            ? (zone.radius - zone.final_radius) / to_seconds(zone.closes_until - world.now)
            : 0;
    const Angle step = std::min(Angle{2 * radius / ring}, ai::full_turn / (2 * each_side + 1));
    for (int i = -each_side; i <= each_side; ++i) {
        const Vec2 course = rotated(unit(outwards, {1, 0}), step * static_cast<float>(i));
        const Point at = world.space.moved(zone.centre, course * ring);
        // Where the ring wraps into the zone from its other side, the zone has no edge.
        if (world.space.distance(zone.centre, at) < zone.radius + radius) continue;
        contacts.push_back(
            {.mover = {at, course * -(is_outside ? herding_speed : closing_speed), radius},
             .harm = harm});
    }
}

void add_latest_shots(const World& world, ShipId owner, std::vector<ai::Bullet>& bullets) {
    const std::size_t first = bullets.size();
    for (const Shot& shot : world.shots) {
        if (shot.owner.ship == owner)
            bullets.push_back({shot.mover, shot_prediction_seconds(world, shot), shot.damage});
    }
    if (bullets.size() - first > max_tracked_bullets)
        bullets.erase(bullets.begin() + static_cast<std::ptrdiff_t>(first),
                      bullets.end() - max_tracked_bullets);
}

}  // namespace

ai::GunModel gun_model_of(const Space& space, const ShipType& type, bool swivels) {
    const WeaponDef& weapon = type.weapon;
    return {.speed = weapon.speed,
            .life = clamp_prediction_seconds(space, {weapon.speed, 0}, to_seconds(weapon.life)),
            .radius = weapon.radius,
            .damage = weapon.damage,
            .muzzle = muzzle_distance(type),
            .inherit = weapon.inherit,
            .arc = swivels ? weapon.swivel : weapon.traverse,
            .interval = to_seconds(weapon.interval)};
}

ai::Contact rock_contact(const Mover& mover, int size, const RockRules& rules) {
    return {.mover = mover,
            .core = rules.radius_of(size) * (1 - rules.roughness / 2),
            .worth = rock_worth + rock_size_worth * static_cast<float>(size),
            .kind = static_cast<std::uint32_t>(size),
            .bounce = rules.bounce,
            .splits = rules.fragments > 0 ? size - 1 : 0,
            .margin_scale = rules.collide ? 1 : ghost_rock_margin_scale};
}

void fill_full_arena_view(const World& world, const GameContent& content, const Ship& ship,
                          FullArenaView& view) {
    const ForecastContactBuilder builder{world, content, ship, escortee_of(world, content.level)};
    view.arena_origin = world.origin;
    view.contacts.clear();
    view.bullets.clear();
    view.rivals.clear();
    const auto add_nearest = [&](const auto& items, auto is_relevant) {
        SmallVector<std::uint32_t, max_contacts_per_kind> indices;
        for (std::uint32_t i = 0; i < items.size(); ++i) {
            if (is_relevant(items[i])) indices.push_back(i);
        }
        keep_lowest(indices, max_contacts_per_kind, [&](std::uint32_t i) {
            return world.space.distance(ship.body.at, entity_position(items[i]));
        });
        std::ranges::sort(indices);
        for (const std::uint32_t i : indices) view.contacts.push_back(builder.to_contact(items[i]));
    };
    add_nearest(world.rocks, [](const Rock&) { return true; });
    add_nearest(world.ships, [&](const Ship& other) { return other.id != ship.id; });
    add_nearest(world.shots, [&](const Shot& shot) { return shot.owner.team != ship.team; });
    add_nearest(world.mines, [&](const Mine& mine) { return mine.owner.team != ship.team; });
    add_nearest(world.bombs, [&](const Bomb& bomb) { return !bomb.spares(ship); });
    add_nearest(world.pickups, [&](const Pickup& pickup) {
        return is_objective_pickup(content.level, ship, pickup);
    });
    add_safe_zone_edge(world, mover_of(ship, content), view.contacts);
    add_latest_shots(world, ship.id, view.bullets);
    if (!ship.seat) return;
    for (const Ship& other : world.ships) {
        if (!other.seat || other.id == ship.id) continue;
        const ShipType& type = type_of(other, content);
        view.rivals.push_back({mover_of(other, content), other.body.angle,
                               type.handling.motor.turn_rate,
                               gun_model_of(world.space, type, other.aim.has_value())});
        add_latest_shots(world, other.id, view.bullets);
    }
}

}  // namespace toroids
