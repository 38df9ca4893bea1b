#include "support/habitual_players.hpp"

namespace toroids::test {
namespace {

struct HabitualPilot {
    const World& world;
    const GameContent& content;
    const Ship& self;
    Command command;

    Vec2 offset_to(Point at) const { return world.space.displacement(self.body.at, at); }

    template <class Predicate>
    const Ship* nearest_enemy(Predicate predicate) const {
        const Ship* nearest = nullptr;
        for (const Ship& ship : world.ships) {
            if (ship.team != self.team && is_combatant(ship, content) && predicate(ship) &&
                (nearest == nullptr ||
                 length(offset_to(ship.body.at)) < length(offset_to(nearest->body.at))))
                nearest = &ship;
        }
        return nearest;
    }

    const Ship* visible_enemy() const {
        return nearest_enemy([&](const Ship& ship) {
            return world.level_map->has_line_of_fire(self.body.at, ship.body.at);
        });
    }

    // An enemy that is winding up or firing, or whose burst may still be in the air.
    const Ship* attacker() const {
        constexpr Ticks shots_in_flight{30};
        return nearest_enemy([&](const Ship& ship) {
            return ship.gun.is_attacking() || ship.gun.burst_ended_at > world.now - shots_in_flight;
        });
    }

    // The aim wavers by a few degrees, as a person's does.
    void shoot(float max_range) {
        constexpr float rock_danger_range = 130;
        const Ship* enemy = visible_enemy();
        std::optional<Mover> target;
        if (enemy != nullptr && length(offset_to(enemy->body.at)) < max_range)
            target = mover_of(*enemy, content);
        for (const Rock& rock : world.rocks) {
            if (length(offset_to(rock.body.at)) < rock_danger_range + rock.shape.radius)
                target = rock.mover();
        }
        if (!target) return;
        const WeaponDef& weapon = type_of(self, content).weapon;
        const Vec2 offset = offset_to(target->at);
        const Vec2 lead = (target->velocity - self.body.velocity * weapon.inherit) *
                          (length(offset) / weapon.speed);
        command.aim = angle_of(offset + lead) +
                      degrees(Random{static_cast<std::uint64_t>(world.now.count)}.normal(4));
        command.free_aim = command.fire = true;
    }

    void face(Vec2 course) {
        command.controls.turn =
            std::clamp(turn_between(self.body.angle, angle_of(course)) / degrees(10), -1.0f, 1.0f);
    }

    void fly(Vec2 velocity) {
        constexpr float tolerance = 25;
        const Vec2 change = velocity - self.body.velocity;
        if (length(change) < tolerance) return;
        face(change);
        if (within_angle(change, self.body.angle, degrees(35))) command.controls.thrust = 1;
    }

    void keep_range(float range, float speed) {
        const Ship* enemy = visible_enemy();
        const Vec2 offset = enemy ? offset_to(enemy->body.at) : Vec2{};
        fly(unit(offset) * std::clamp(length(offset) - range, -speed, speed));
    }

    void drift() { fly(direction(degrees(12 * to_seconds(world.now))) * 110); }

    // Waits side-on to the enemy, and burns as an attack is about to be fired. `side` is 1 for the
    // right of a player who faces the enemy, and -1 for the left.
    void dodge(float side) {
        constexpr Ticks reaction{20};
        const Ship* threat = attacker();
        const Ship* enemy = threat ? threat : visible_enemy();
        if (!enemy) return;
        face(right_of(offset_to(enemy->body.at)) * side);
        const bool has_reacted =
            threat != nullptr &&
            (!threat->gun.wind_up_since || world.now - *threat->gun.wind_up_since >= reaction);
        if (has_reacted) command.controls.thrust = 1;
    }

    void chase_pickups() {
        const auto nearest = std::ranges::min_element(world.pickups, {}, [&](const Pickup& pickup) {
            return length(offset_to(pickup.mover.at));
        });
        if (nearest == world.pickups.end()) {
            drift();
        } else {
            fly(unit(offset_to(nearest->mover.at)) * 210);
        }
    }

    // Keeps its speed up, and turns away from walls.
    void run() {
        Vec2 course = direction(self.body.angle);
        for (int i = 0;
             i < 12 && !world.level_map->terrain().is_open({self.body.at, course * 300}, 30); ++i)
            course = rotated(course, degrees(30));
        fly(course * 420);
    }

    // Closes in, and uses whatever the ship has for fighting hull to hull.
    void brawl() {
        keep_range(140, 200);
        const Ship* enemy = visible_enemy();
        if (!enemy) return;
        const PerkStats& perks = type_of(self, content).perks;
        const Vec2 offset = offset_to(enemy->body.at);
        if (perks.ram > 0) keep_range(0, 400);
        if (length(offset) < std::max(perks.nova, perks.ram > 0 ? 130.0f : 0.0f))
            command.ability = ShipAbility::Shield;
        if (perks.dash > 0 && world.now >= self.hyperspace_ready_at && length(offset) < 320) {
            face(offset);
            if (within_angle(offset, self.body.angle, degrees(8)))
                command.ability = ShipAbility::Hyperspace;
        }
    }

    void act(Habit habit) {
        constexpr float point_blank = 230;
        shoot(habit == Habit::FightsClose ? point_blank : 800);
        switch (habit) {
            case Habit::ShieldsEarly:
                drift();
                if (attacker() != nullptr) command.ability = ShipAbility::Shield;
                break;
            case Habit::DodgesLeft: dodge(-1); break;
            case Habit::DodgesRight: dodge(1); break;
            case Habit::ChasesPickups: chase_pickups(); break;
            case Habit::StaysStill: fly({}); break;
            case Habit::FliesFast: run(); break;
            case Habit::FightsClose: brawl(); break;
            case Habit::FightsFar: keep_range(700, 300); break;
        }
    }
};

}  // namespace

PlayerScript player_with_habit(Habit habit) {
    return [habit](const Match& match) {
        const Ship* self = match.world.any_player();
        if (!self) return Command{};
        HabitualPilot pilot{match.world, *match.content, *self};
        pilot.act(habit);
        return pilot.command;
    };
}

}  // namespace toroids::test
