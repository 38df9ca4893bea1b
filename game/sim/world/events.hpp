// The events of one step. Perception, visual effects, sound and the event log all read them.
#pragma once

#include <variant>
#include <vector>

#include "sim/world/world.hpp"

namespace toroids {

enum class DamageCause : std::uint8_t { Rock, Shot, Ship, Blast, Wall, Mine, Zone };
inline constexpr std::array damage_cause_names{"rock", "shot", "ship", "blast",
                                               "wall", "mine", "zone"};
/// Indexed by event::RelayChanged::Kind.
inline constexpr std::array relay_change_names{"issued",    "handed",  "dropped",
                                               "recovered", "stolen",  "destroyed",
                                               "faded",     "calling", "answered"};
/// Indexed by event::PerkUsed::Kind.
inline constexpr std::array perk_use_names{"dash",           "cloak",    "missile", "formation",
                                           "false_sighting", "turncoat", "forgery"};

enum class ScoreBonus : std::uint8_t {
    None,
    Interrupt,
    Reloading,
    Steal,
    Wave,
    Leader,
    Broken,
    Mine,
    Shattered,
    RelayStolen,
    RelayShot
};

/// Describes one hit on a ship or a rock.
struct DamageInfo {
    DamageCause cause = DamageCause::Shot;
    std::optional<ShipIdentity> source;
    Point at;
    Vec2 direction;  ///< A unit vector.
    int damage = 1;
    float speed = 0;  ///< The shot's speed, if the cause is a shot.
};

namespace event {

struct SpawnWarningShown {
    Point at;
};
struct ShipSpawned {
    ShipIdentity ship;
    Point at;
};
struct RockSpawned {
    RockId id;
    int size;
    Point at;
    bool fragment;
};
struct WindUpStarted {
    ShipIdentity ship;
    Point at;
    std::optional<Gadget> gadget;  ///< Empty if the gun is winding up.
};
struct GadgetUsed {
    ShipIdentity ship;
    Gadget gadget;
    Point at;
    Point target;
};
struct WeaponFired {
    ShipIdentity ship;
    Point at;
    Angle bearing;
};
struct ShipHit {
    ShipIdentity ship;
    DamageInfo damage;
    int health;
};
struct HitDeflected {
    ShipIdentity ship;
    DamageInfo damage;
};
struct ShipDestroyed {
    Ship wreck;
    DamageInfo damage;
};
struct RockDestroyed {
    Rock rock;
    DamageInfo damage;
};
struct BodiesBumped {
    Point at;
    float speed;
};
struct PickupCollected {
    ShipIdentity ship;
    PickupKind item;
    Point at;
};
struct ShieldRaised {
    ShipIdentity ship;
    Point at;
};
struct HyperspaceJumped {
    ShipIdentity ship;
    Point from;
    Point to;
};
struct BombExploded {
    Point at;
    float radius;
    /// Set for a smart bomb, which spares this ship's team.
    std::optional<ShipIdentity> smart_owner;
};
struct ShipLeft {
    Ship ship;
};
struct TriggerFired {
    TriggerId trigger;
};
struct DoorMoved {
    DoorId door;
    bool is_closed;
};
struct WallPanelHit {
    std::size_t panel;
    Point at;
    int health;  ///< At zero, the panel has broken.
};
struct SquadOrdered {
    SquadState squad;
    SquadOrder order;
    std::optional<Point> to;
    Ticks delay;
};
struct ScriptLineSaid {
    std::string text;
};
struct RelayChanged {
    enum class Kind : std::uint8_t {
        Issued,
        Handed,
        Dropped,
        Recovered,
        Stolen,
        Destroyed,
        Faded,
        Calling,
        Answered
    };
    Kind what;
    SquadId squad;
    Point at;
    std::optional<Point> from;  ///< The previous holder's position, for Kind::Handed.
};
struct TargetCalledOut {
    ShipIdentity ship;
    Target target;
    Point at;
};
struct PointsScored {
    PlayerSeat seat;
    int points;
    ScoreBonus bonus;
    Point at;
};
struct ShotGrazed {
    Point at;
};

struct MultiplierChanged {
    ShipIdentity ship;
    Point at;
    int from;
    int to;
};

struct LifeWon {
    ShipIdentity ship;
    Point at;
};

struct UpgradesOffered {
    ShipIdentity ship;
    UpgradeOffer upgrades;
};

struct UpgradeFitted {
    ShipIdentity ship;
    Point at;
    UpgradeId upgrade;
};

struct PerkUsed {
    enum class Kind : std::uint8_t {
        Dash,
        Cloak,
        Missile,
        Formation,
        FalseSighting,
        Turncoat,
        Forgery
    };
    ShipIdentity ship;
    Kind kind;
    Point at;
};
/// The count towards the level's quota went up by one.
struct ObjectiveQuotaAdvanced {
    Point at;
    int done;
};

struct WaveStarted {
    int number;
};
struct PacingChanged {
    ai::Pacing pacing;
};
struct SortieSent {
    TacticId tactic;
};
struct SortieScored {
    TacticId tactic;
    float harm;
    float reward;
};
struct StalemateBegan {};
struct SafeZoneClosing {};
struct LevelEnded {
    MatchOutcome outcome;
};

}  // namespace event

using Event =
    std::variant<event::SpawnWarningShown, event::ShipSpawned, event::RockSpawned,
                 event::WindUpStarted, event::WeaponFired, event::ShipHit, event::HitDeflected,
                 event::ShipDestroyed, event::RockDestroyed, event::BodiesBumped,
                 event::PickupCollected, event::ShieldRaised, event::HyperspaceJumped,
                 event::BombExploded, event::ShipLeft, event::TriggerFired, event::SquadOrdered,
                 event::ScriptLineSaid, event::RelayChanged, event::TargetCalledOut,
                 event::PointsScored, event::WaveStarted, event::GadgetUsed, event::PacingChanged,
                 event::SortieSent, event::SortieScored, event::StalemateBegan, event::ShotGrazed,
                 event::MultiplierChanged, event::LifeWon, event::UpgradesOffered,
                 event::UpgradeFitted, event::PerkUsed, event::ObjectiveQuotaAdvanced,
                 event::LevelEnded, event::DoorMoved, event::WallPanelHit, event::SafeZoneClosing>;
using Events = std::vector<Event>;

}  // namespace toroids
