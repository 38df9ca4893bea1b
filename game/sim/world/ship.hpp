// A ship's body and equipment, as a plain value. Its ShipType (content/ships/ship_type.hpp) holds
// the data that all ships of the type share. Its AI state (its mind) is stored outside the world.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "content/levels/level_def.hpp"
#include "sim/physics/rigid_body.hpp"
#include "sim/world/command.hpp"

namespace toroids {

/// Identifies a ship, such as the owner of a shot or a bomb. It stays valid after the ship is gone.
struct ShipIdentity {
    ShipId ship{};
    ShipTypeId type{};
    TeamId team{};
    std::optional<PlayerSeat> seat;
    std::optional<SortieId> sortie;  ///< Set if the director spawned the ship.
    std::uint16_t call_sign = 0;     ///< An index into the call signs of the ship's type.
};

struct GunState {
    Ticks ready_at;                      ///< When the gun can next fire.
    std::optional<Ticks> wind_up_since;  ///< Set while the gun is winding up.
    int burst_left = 0;
    int rounds_spent = 0;                  ///< Rounds fired from the current magazine.
    std::optional<Ticks> reloading_since;  ///< Set while the gun is reloading.
    std::optional<Ticks> burst_ended_at;   ///< When the last burst ended.

    bool is_attacking() const { return wind_up_since || burst_left > 0; }
};

struct ShieldState {
    float charge = 1;
    bool raised = false;
    bool exhausted = false;  ///< The charge ran out, and the shield cannot be raised yet.
};

/// A gadget that is winding up.
struct GadgetWindUp {
    GadgetUse use;
    Ticks since;
    std::optional<Angle> aim;
};

struct TurretMount {
    ShipId carrier{};
    Vec2 at;  ///< The position in the carrier's local frame.
};

/// The heading of a ship that always points up the screen.
inline constexpr Angle upright_heading = degrees(-90);

struct Ship {
    ShipId id{};
    ShipTypeId type{};
    TeamId team{};
    std::optional<PlayerSeat> seat;
    std::optional<SquadId> squad;
    std::optional<PlayerSeat> drone_of;  ///< Set if the ship is a player's escort drone.
    bool is_turncoat = false;            ///< The ship has changed to the players' side.
    std::optional<PatrolRouteId> route;
    std::optional<BrainId> brain;  ///< Overrides the brain of the ship's type.
    std::optional<SortieId> sortie;
    std::optional<TurretMount> mount;  ///< Set if the ship is a turret.
    int turrets = 0;                   ///< How many turrets the ship still carries.
    RigidBody body;
    Point previous_position;  ///< The position one tick ago.
    int health = 1;
    bool leads_squad = false;  ///< The ship is displayed as its squad's leader.
    bool in_manoeuvre = false;
    ai::Controls controls;  ///< The controls that were last applied.
    GunState gun;
    ShieldState shield;
    PerPickupKind<Ticks> boosted_until{};
    std::optional<Ticks> last_hurt;
    Ticks hyperspace_ready_at;
    int deflector = 0;  ///< How many more hits the deflector can absorb.
    /// When the deflector last gained a charge, or the ship was hit.
    Ticks deflector_changed_at;
    std::optional<Ticks> last_struck;  ///< The last hit, whether or not it did damage.
    std::optional<Ticks> last_pickup;
    float energy = 1;
    std::optional<GadgetWindUp> gadget_wind_up;
    std::optional<std::pair<Gadget, Ticks>> last_gadget_use;
    Ticks ramming_until;
    std::uint16_t call_sign = 0;
    /// Until the ship's first wind-up, a collision with a player damages neither.
    bool has_wound_up = false;
    std::optional<Angle> aim;  ///< The gun's bearing, while a player swivels it.
    int rank = 0;              ///< Makes the ship tougher and quicker (director.hpp).
    /// Overrides the ship's type, if it has upgrades or a rank.
    std::shared_ptr<const ShipType> upgraded_type;
    PerkState perks;
    bool is_worthless = false;  ///< The ship came in overtime (scoring.hpp).

    ShipIdentity identity() const { return {id, type, team, seat, sortie, call_sign}; }
    void add_boost(PickupKind item, Ticks until) {
        boosted_until.at(index_of(item)) = std::max(boosted_until.at(index_of(item)), until);
    }
    bool has_boost(PickupKind boost, Ticks now) const {
        return now < boosted_until.at(index_of(boost));
    }
    /// Returns true while the ship is reloading or docking. Its deflector is off during that time.
    bool is_rearming() const {
        return gun.reloading_since ||
               (gadget_wind_up && gadget_wind_up->use.gadget == Gadget::Dock);
    }
    bool is_shielded(Ticks now) const {
        return shield.raised || has_boost(PickupKind::Shield, now);
    }
};

inline const ShipType& type_of(const Ship& ship, const GameContent& content) {
    return ship.upgraded_type ? *ship.upgraded_type : content.assets.ships[ship.type];
}

/// Whether the ship counts towards clearing a level or winning a fight. Turrets and fixtures do
/// not.
inline bool is_combatant(const Ship& ship, const GameContent& content) {
    return !ship.mount && !type_of(ship, content).hull.fixture;
}

/// The shape that shots and rocks collide with: the shield bubble if shielded, or else the hull.
inline const CollisionShape& shape_of(const Ship& ship, const GameContent& content, Ticks now) {
    const HullDef& hull = type_of(ship, content).hull;
    return ship.is_shielded(now) ? hull.shield_shape : hull.shape;
}

inline Mover mover_of(const Ship& ship, const GameContent& content) {
    return {ship.body.at, ship.body.velocity, type_of(ship, content).hull.shape.radius};
}

}  // namespace toroids
