// What happened during one step. Senses, effects, sound and the event log all read these.
#pragma once

#include <variant>
#include <vector>

#include "sim/world.hpp"

namespace toroids {

enum class Cause : std::uint8_t { Rock, Shot, Ship, Blast, Wall, Mine };
inline constexpr std::array cause_names{"rock", "shot", "ship", "blast", "wall", "mine"};
/// By event::Relayed::What.
inline constexpr std::array relay_names{"issued",    "handed", "dropped", "recovered", "stolen",
                                        "destroyed", "faded",  "calling", "answered"};
enum class Bonus : std::uint8_t {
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

/// What it takes to hurt a ship or break a rock.
struct Blow {
    Cause cause = Cause::Shot;
    std::optional<Owner> source;
    Point at;
    Vec2 direction;  ///< of length one
    int damage = 1;
    float speed = 0;  ///< of a shot
};

namespace event {

struct Marked {
    Point at;
};
struct ShipSpawned {
    Owner ship;
    Point at;
};
struct RockSpawned {
    RockId id;
    int size;
    Point at;
    bool fragment;
};
struct WoundUp {
    Owner ship;
    Point at;
    std::optional<Gadget> gadget;  ///< if it is not the gun
};
struct Used {
    Owner ship;
    Gadget gadget;
    Point at;
    Point target;
};
struct Fired {
    Owner ship;
    Point at;
    Angle bearing;
};
struct ShipHit {
    Owner ship;
    Blow blow;
    int health;
};
struct Deflected {
    Owner ship;
    Blow blow;
};
struct ShipDestroyed {
    Ship wreck;
    Blow blow;
};
struct RockDestroyed {
    Rock rock;
    Blow blow;
};
struct Bumped {
    Point at;
    float speed;
};
struct Collected {
    Owner ship;
    Item item;
    Point at;
};
struct ShieldRaised {
    Owner ship;
    Point at;
};
struct Jumped {
    Owner ship;
    Point from;
    Point to;
};
struct Exploded {
    Point at;
    float radius;
    std::optional<Owner> smart;  ///< whose team it spares, if it spares one
};
struct Left {
    Ship ship;
};
struct Triggered {
    TriggerId trigger;
};
struct Told {
    Muster squad;
    SquadOrder order;
    std::optional<Point> to;
    Ticks delay;
};
struct Barked {
    std::string text;
};
struct Relayed {
    enum class What : std::uint8_t {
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
    What what;
    SquadId squad;
    Point at;
    std::optional<Point> from;  ///< when it is handed over
};
struct CalledOut {
    Owner ship;
    Target target;
    Point at;
};
struct Scored {
    Seat seat;
    int points;
    Bonus bonus;
    Point at;
};
struct Grazed {
    Point at;
};

struct Multiplied {
    Owner ship;
    Point at;
    int from;
    int to;
};

struct LifeWon {
    Owner ship;
    Point at;
};

struct Offered {
    Owner ship;
    UpgradeOffer upgrades;
};

struct Upgraded {
    Owner ship;
    Point at;
    UpgradeId upgrade;
};

/// One more of the level's quota.
struct Advanced {
    Point at;
    int done;
};

struct WaveStarted {
    int number;
};
struct Paced {
    ai::Pacing pacing;
};
struct Sent {
    TacticId tactic;
};
struct Debriefed {
    TacticId tactic;
    float harm;
    float reward;
};
struct GrewRestless {};
struct Ended {
    Outcome outcome;
};

}  // namespace event

using Event =
    std::variant<event::Marked, event::ShipSpawned, event::RockSpawned, event::WoundUp,
                 event::Fired, event::ShipHit, event::Deflected, event::ShipDestroyed,
                 event::RockDestroyed, event::Bumped, event::Collected, event::ShieldRaised,
                 event::Jumped, event::Exploded, event::Left, event::Triggered, event::Told,
                 event::Barked, event::Relayed, event::CalledOut, event::Scored, event::WaveStarted,
                 event::Used, event::Paced, event::Sent, event::Debriefed, event::GrewRestless,
                 event::Grazed, event::Multiplied, event::LifeWon, event::Offered, event::Upgraded,
                 event::Advanced, event::Ended>;
using Events = std::vector<Event>;

}  // namespace toroids
