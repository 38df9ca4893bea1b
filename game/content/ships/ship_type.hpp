// A ship type, read from assets/ships/. The player's ship is one too. docs/content.md lists the
// keys.
#pragma once

#include <optional>

#include "content/brains/brain_def.hpp"
#include "content/brains/squad_playbook.hpp"
#include "content/ships/collision_shape.hpp"
#include "content/ships/radio_persona.hpp"
#include "toroids/ai/steering/flight.hpp"

namespace toroids {

class TableReader;

enum class ShipTypeId : std::uint16_t {};

struct HullDef {
    CollisionShape shape;
    CollisionShape shield_shape;  ///< The collision shape while the ship is shielded.
    int health = 1;
    float mass = 1000;
    Ticks grace;  ///< How long the ship is invulnerable after a hit.
    int score = 0;
    float drop_chance = 0;
    bool scoop = true;     ///< Whether the ship can collect pickups.
    bool fixture = false;  ///< A level can be cleared without destroying this ship.
    bool depot = false;    ///< Allies can dock with this ship.
    bool boss = false;     ///< The ship's health is shown at the top of the screen.
    /// The ship flies with the player, obeys call-outs and passes on pickups.
    bool wingman = false;
    bool lure = false;      ///< Enemies target this ship before anything else.
    bool playable = false;  ///< The ship is a hull for players, and so is never an enemy.
};

struct HandlingDef : ai::FlightModel {
    float sprint = 1;      ///< Multiplies top speed and thrust on afterburner.
    bool upright = false;  ///< The ship always points up the screen.
    bool ploughs = false;  ///< The ship does not steer to avoid rocks or enemies.
};

struct WeaponDef {
    enum class Kind : std::uint8_t {
        Gun,
        Lunge,  ///< The ship throws itself forward at `speed`.
        /// A bomb is thrown `toss` away. `life` is its fuse, and `radius` its blast radius.
        Bomb,
    };

    Kind kind = Kind::Gun;
    Ticks interval{12};
    float speed = 800;
    Ticks life{60};
    int damage = 1;
    float radius = 3;
    float toss = 0;
    float kick = 0;     ///< Knockback: the speed that a hit gives a ship no heavier than this one.
    float inherit = 0;  ///< The fraction of the ship's velocity that a shot inherits.
    bool wraps = true;  ///< If false, a shot ends at the edge of the arena.
    Angle traverse;     ///< How far off the nose the weapon can aim.
    Angle swivel;       ///< How far off the nose a person can aim with a mouse or a second stick.
    Ticks wind_up;
    bool steady = false;  ///< A hit does not interrupt the wind-up.
    int burst = 1;        ///< Shots per burst.
    Ticks rest;           ///< The cooldown after a burst.
    int magazine = 0;     ///< Shots between reloads; 0 for unlimited.
    Ticks reload;
    std::optional<SoundId> sound;
    bool laser = false;  ///< The wind-up shows the whole line of the shot.
    int barrels = 1;     ///< The number of parallel shots.
    int fan = 0;         ///< Extra shots on each side of the barrels, `fan_angle` apart.
    Angle fan_angle = degrees(9);
    int rear_guns = 0;
    int side_guns = 0;  ///< The number of guns on each side.
    int pierces = 0;    ///< How many targets a shot passes through.
    int bounces = 0;    ///< How many times a shot then bounces towards another target.
    Angle homing;       ///< How far a shot turns towards a target ahead of it, per second.
    float blast = 0;    ///< The radius of the explosion at a shot's first hit.

    float range() const { return speed * to_seconds(life); }
};

inline const std::array<std::string, 3> weapon_kind_names{"gun", "lunge", "bomb"};

struct AbilityDefs {
    float shield = 0;               ///< Seconds that a full charge lasts; 0 for no shield.
    float shield_recharge = 10;     ///< Seconds from empty to full.
    float shield_hit_cost = 0;      ///< The cost of a hit, as a fraction of a full charge.
    Ticks hyperspace;               ///< The cooldown between jumps; 0 for no drive.
    int deflector = 0;              ///< How many hits are deflected automatically.
    Ticks deflector_recharge{180};  ///< The time without a hit that restores one deflection.
    PerGadget<bool> gadgets{};
    float energy_recharge = 20;  ///< Seconds from empty to full.
    std::optional<ShipTypeId> launches;
};

/// A ship's line art, facing +x. `lines` and `wing` are mirrored onto the left side.
struct ShipArt {
    Colour colour;
    Colour shot_colour;
    Polyline body;
    std::vector<Polyline> lines;
    Polyline wing;  ///< Hinged at its first point.
    Vec2 eye;
    std::vector<Vec2> engines;
    std::optional<SoundId> arrival;  ///< The sound of the ship warping in.
};

/// The ceremony with which a boss arrives and falls.
struct EntranceDef {
    std::string title;             ///< The banner as the ship arrives.
    std::string detail;            ///< The line under `title`.
    std::string epitaph;           ///< The banner when the ship is destroyed.
    Ticks mark{180};               ///< How long the ship's marker shows before it arrives.
    std::optional<SoundId> sound;  ///< Plays as the marker appears.
};

struct TurretMountDef {
    ShipTypeId type{};
    Vec2 at;  ///< The position in the carrier's local frame.
};

struct ShipType {
    BrainId brain{};
    std::optional<PlaybookId> playbook;  ///< Used when the ship leads a squad.
    std::vector<TurretMountDef> turrets;
    HullDef hull;
    HandlingDef handling{{.motor = {.forward = 300}, .top_speed = 300}};
    WeaponDef weapon;
    AbilityDefs abilities;
    PerkStats perks;
    ShipArt art;
    std::optional<EntranceDef> entrance;
    RadioPersona persona;
};

/// `inline_brain` is the brain that was read from the file's `[brain]`, if that is a table.
ShipType read_ship_type(const TomlNode& root, const Assets& assets,
                        std::optional<BrainId> inline_brain = {});
void override_ship_type(TableReader& table, const Assets& assets, ShipType& type);

}  // namespace toroids
