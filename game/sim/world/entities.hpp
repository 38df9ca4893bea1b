// What is in the arena besides ships, as plain values.
#pragma once

#include <optional>

#include "sim/world/ship.hpp"

namespace toroids {

struct Rock {
    struct BreakingHit {
        Vec2 direction;
        float speed = 0;  ///< of the shot, if it was one
    };

    RockId id{};
    RigidBody body;
    CollisionShape shape;
    int size = 1;
    std::optional<BreakingHit> broken;  ///< set only within a step
    std::optional<std::pair<ShipIdentity, Ticks>>
        hurled;  ///< who shoved it, and until when it is theirs

    Mover mover() const { return {body.at, body.velocity, shape.radius}; }
};

struct Shot {
    Mover mover;
    ShipIdentity owner;
    Ticks expires;
    int damage = 1;
    int pierces = 0;                    ///< more things that it can pass through
    SmallVector<std::uint32_t, 4> hit;  ///< the ids of what it has hit, and so will not hit again
    int bounces = 0;
    Angle homing;
    float blast = 0;
    float parry = 0;
    bool wraps = true;
    bool grazed = false;
};

struct Pickup {
    struct RelayOwner {
        SquadId squad{};
        TeamId team{};
        Ticks fragile;  ///< from when it can be shot, or caught by its own squad
    };

    PickupId id{};
    PickupKind item{};
    Mover mover;
    std::optional<Ticks> expires;
    std::optional<RelayOwner> owner;  ///< of a relay
};

struct Bomb {
    Point at;
    ShipIdentity owner;
    Ticks explodes;
    Ticks fuse;  ///< how long it has in all
    float radius = 0;
    int damage = 1;
    bool is_mine = false;   ///< and so it does not spare even its owner
    bool is_smart = false;  ///< it spares its owner's whole team

    bool spares(const Ship& ship) const {
        return is_smart ? ship.team == owner.team : !is_mine && ship.id == owner.ship;
    }
};

struct Mine {
    Point at;
    Point from;  ///< where it was thrown from
    ShipIdentity owner;
    Ticks armed;
    Ticks expires;
};

}  // namespace toroids
