// The entities other than ships, as plain values: rocks, shots, pickups, bombs and mines.
#pragma once

#include <optional>

#include "sim/world/ship.hpp"

namespace toroids {

struct Rock {
    struct RockBreakingHit {
        Vec2 direction;
        float speed = 0;  ///< The shot's speed, or 0 if no shot broke the rock.
    };

    RockId id{};
    RigidBody body;
    CollisionShape shape;
    int size = 1;
    std::optional<RockBreakingHit> broken;  ///< Set only within a step.
    /// The ship that shoved the rock, and when it stops being credited.
    std::optional<std::pair<ShipIdentity, Ticks>> shoved_by;
    bool is_worthless = false;  ///< The rock, or its parent, came in overtime (scoring.hpp).

    Mover mover() const { return {body.at, body.velocity, shape.radius}; }
};

struct Shot {
    Mover mover;
    ShipIdentity owner;
    Ticks expires;
    int damage = 1;
    int pierces = 0;                        ///< How many more targets the shot can pass through.
    SmallVector<std::uint32_t, 4> hit_ids;  ///< Targets already hit, which are not hit again.
    int bounces = 0;
    Angle homing;
    float blast = 0;
    float parry = 0;
    bool wraps = true;
    bool grazed = false;
    bool is_missile = false;
    ShotId id{};  ///< Set by World::add_shot().
};

struct Pickup {
    struct RelayOwner {
        SquadId squad{};
        TeamId team{};
        /// When the relay can first be shot, or collected by its own squad.
        Ticks vulnerable_at;
    };

    PickupId id{};
    PickupKind item{};
    Mover mover;
    std::optional<Ticks> expires;
    std::optional<RelayOwner> owner;  ///< Set only for a relay.
};

struct Bomb {
    Point at;
    ShipIdentity owner;
    Ticks explodes_at;
    Ticks fuse;  ///< The total length of the fuse.
    float radius = 0;
    int damage = 1;
    bool is_mine = false;   ///< A mine's blast damages its owner too, unless it is smart.
    bool is_smart = false;  ///< A smart bomb spares its owner's whole team.

    bool spares(const Ship& ship) const {
        return is_smart ? ship.team == owner.team : !is_mine && ship.id == owner.ship;
    }
};

struct Mine {
    Point at;
    Point thrown_from;
    ShipIdentity owner;
    Ticks armed_at;
    Ticks expires;
};

}  // namespace toroids
