// A type of ship, from assets/ships/. The player's is one of them. docs/content.md gives the keys.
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
    CollisionShape bubble;  ///< its shape while shielded
    int health = 1;
    float mass = 1000;
    Ticks grace;  ///< safe from further harm for this long after a hit
    int score = 0;
    float drop_chance = 0;
    bool scoop = true;     ///< whether it can take pickups
    bool fixture = false;  ///< a level can be cleared while it stands
    bool depot = false;    ///< its allies can dock with it
    bool boss = false;     ///< its health is shown at the top of the screen
    bool wingman = false;  ///< it flies with the player, heeds call-outs, and passes on its pickups
    bool lure = false;     ///< its enemies go for it before anything else
};

struct HandlingDef : ai::FlightModel {
    float sprint = 1;      ///< times its top speed and thrust, on afterburner
    bool upright = false;  ///< it always points up the screen
    bool ploughs = false;  ///< it does not steer round rocks or enemies
};

struct WeaponDef {
    enum class Kind : std::uint8_t {
        Gun,
        Lunge,  ///< the ship itself is thrown, at `speed`
        Bomb,   ///< thrown `toss` away; `life` is its fuse, and `radius` its blast
    };

    Kind kind = Kind::Gun;
    Ticks interval{12};
    float speed = 800;
    Ticks life{60};
    int damage = 1;
    float radius = 3;
    float toss = 0;
    float kick = 0;     ///< the speed that a hit gives a ship no heavier than this one
    float inherit = 0;  ///< the share of the ship's velocity that a shot keeps
    bool wraps = true;  ///< if not, a shot ends at the edge of the arena
    Angle traverse;     ///< how far off the nose it can aim
    Angle swivel;       ///< the same, for a person who aims with a mouse or a second stick
    Ticks wind_up;
    bool steady = false;  ///< a hit does not spoil the wind-up
    int burst = 1;
    Ticks rest;        ///< after a burst
    int magazine = 0;  ///< zero never runs out
    Ticks reload;
    std::optional<SoundId> sound;
    bool laser = false;  ///< its wind-up shows the whole line of the shot
    int barrels = 1;     ///< shots side by side
    int fan = 0;         ///< more shots to each side of those, `fan_angle` apart
    Angle fan_angle = degrees(9);
    int rear_guns = 0;
    int side_guns = 0;  ///< on each side
    int pierces = 0;    ///< things that a shot passes through
    int bounces = 0;    ///< times that it then rebounds, towards something else
    Angle homing;       ///< how fast a shot turns to what is ahead of it, a second
    float blast = 0;    ///< the radius of its burst, as it first lands

    float range() const { return speed * to_seconds(life); }
};

struct AbilityDefs {
    float shield = 0;  ///< seconds that a full charge lasts; zero for no shield
    float shield_recharge = 10;
    float shield_hit_cost = 0;      ///< a share of a full charge
    Ticks hyperspace;               ///< between jumps; zero for no drive
    int deflector = 0;              ///< hits that it turns aside by itself
    Ticks deflector_recharge{180};  ///< for each of those, when left alone
    PerGadget<bool> gadgets{};
    float energy_recharge = 20;  ///< seconds from empty to full
    std::optional<ShipTypeId> launches;
};

/// Drawn facing +x. Lines and the wing are mirrored to port.
struct ShipArt {
    Colour colour;
    Colour shot_colour;
    Polyline body;
    std::vector<Polyline> lines;
    Polyline wing;  ///< hinged at its first point
    Vec2 eye;
    std::vector<Vec2> engines;
    std::optional<SoundId> arrival;  ///< heard as it warps in
};

struct TurretMountDef {
    ShipTypeId type{};
    Vec2 at;  ///< in the carrier's own frame
};

struct ShipType {
    BrainId brain{};
    std::optional<PlaybookId> playbook;  ///< for when it leads a squad
    std::vector<TurretMountDef> turrets;
    HullDef hull;
    HandlingDef handling{{.motor = {.forward = 300}, .top_speed = 300}};
    WeaponDef weapon;
    AbilityDefs abilities;
    PerkStats perks;
    ShipArt art;
    RadioPersona persona;
};

/// `own_brain` is the one that was read from its `[brain]`, if that is a table.
ShipType read_ship_type(const TomlNode& root, const Assets& assets,
                        std::optional<BrainId> own_brain = {});
void override_ship_type(TableReader& table, const Assets& assets, ShipType& type);

}  // namespace toroids
