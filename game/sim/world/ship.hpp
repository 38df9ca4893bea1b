// A ship's body and equipment, as a plain value. Its ShipType (content/ships/ship_type.hpp) holds
// what all of its kind share, and its mind is no part of the world.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "content/levels/level_def.hpp"
#include "sim/physics/rigid_body.hpp"
#include "sim/world/command.hpp"

namespace toroids {

/// Who fired a shot or lit a bomb. It outlives the ship.
struct ShipIdentity {
    ShipId ship{};
    ShipTypeId type{};
    TeamId team{};
    std::optional<PlayerSeat> seat;
    std::optional<SortieId> sortie;  ///< if the director sent it
    std::uint16_t sign = 0;          ///< which of its type's call signs it has
};

struct GunState {
    Ticks ready;                    ///< when it can next fire
    std::optional<Ticks> charging;  ///< since when it has been winding up
    int burst_left = 0;
    int spent = 0;                   ///< rounds gone from the magazine
    std::optional<Ticks> reloading;  ///< since when
    std::optional<Ticks> finished;   ///< when its last burst ended

    bool is_attacking() const { return charging || burst_left > 0; }
};

struct ShieldState {
    float charge = 1;
    bool raised = false;
    bool exhausted = false;  ///< it ran flat, and has not recovered enough to raise
};

/// A gadget that is winding up.
struct GadgetWindUp {
    GadgetUse use;
    Ticks since;
    std::optional<Angle> aim;
};

struct TurretMount {
    ShipId carrier{};
    Vec2 at;  ///< in the carrier's own frame
};

/// The heading of a ship that always points up the screen.
inline constexpr Angle upright = degrees(-90);

struct Ship {
    ShipId id{};
    ShipTypeId type{};
    TeamId team{};
    std::optional<PlayerSeat> seat;
    std::optional<SquadId> squad;
    std::optional<PatrolRouteId> route;
    std::optional<BrainId> brain;  ///< in place of its type's
    std::optional<SortieId> sortie;
    std::optional<TurretMount> mount;  ///< of a turret
    int turrets = 0;                   ///< that it still carries
    RigidBody body;
    Point came_from;  ///< where it was a tick ago
    int health = 1;
    bool pennant = false;  ///< it shows that it leads its squad
    bool manoeuvring = false;
    ai::Controls controls;  ///< as last applied
    GunState gun;
    ShieldState shield;
    PerPickupKind<Ticks> boosted_until{};
    std::optional<Ticks> last_hurt;
    Ticks hyperspace_ready;
    int deflector = 0;                 ///< hits that it can still turn aside
    Ticks deflector_changed;           ///< when it last gained one, or the ship was struck
    std::optional<Ticks> last_struck;  ///< hurt or not
    std::optional<Ticks> last_pickup;
    float energy = 1;
    std::optional<GadgetWindUp> working;
    std::optional<std::pair<Gadget, Ticks>> last_use;
    Ticks ramming_until;
    std::uint16_t sign = 0;
    bool has_wound_up = false;              ///< until then, it and a player can only bump
    std::optional<Angle> aim;               ///< of a gun that a person is swivelling
    int rank = 0;                           ///< see director.hpp
    std::shared_ptr<const ShipType> refit;  ///< in place of its type, if it has upgrades or a rank
    PerkState perks;

    ShipIdentity owner() const { return {id, type, team, seat, sortie, sign}; }
    void boost(PickupKind item, Ticks until) {
        boosted_until.at(index_of(item)) = std::max(boosted_until.at(index_of(item)), until);
    }
    bool has(PickupKind boost, Ticks now) const { return now < boosted_until.at(index_of(boost)); }
    /// Its deflector is down meanwhile.
    bool is_rearming() const {
        return gun.reloading || (working && working->use.gadget == Gadget::Dock);
    }
    bool is_shielded(Ticks now) const { return shield.raised || has(PickupKind::Shield, now); }
};

inline const ShipType& type_of(const Ship& ship, const GameContent& content) {
    return ship.refit ? *ship.refit : content.assets.ships[ship.type];
}

/// Whether it counts towards clearing a level or winning a fight, as turrets and fixtures do not.
inline bool is_combatant(const Ship& ship, const GameContent& content) {
    return !ship.mount && !type_of(ship, content).hull.fixture;
}

/// What a shot or a rock would meet: the hull, or the shield round it.
inline const CollisionShape& shape_of(const Ship& ship, const GameContent& content, Ticks now) {
    const HullDef& hull = type_of(ship, content).hull;
    return ship.is_shielded(now) ? hull.bubble : hull.shape;
}

inline Mover mover_of(const Ship& ship, const GameContent& content) {
    return {ship.body.at, ship.body.velocity, type_of(ship, content).hull.shape.radius};
}

}  // namespace toroids
