// Everything that exists in a game, as one plain value. step() (step.hpp) is all that changes it.
//
// Ids are never reused, and each list of things with ids stays sorted by them. So the id of
// something that is gone is simply not found, and nothing depends on where things are in memory or
// in the arena.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "content/level.hpp"
#include "sim/command.hpp"
#include "sim/physics/physics.hpp"
#include "toroids/ai/navigation/trail.hpp"

namespace toroids {

/// Who fired a shot or lit a bomb. It outlives the ship.
struct Owner {
    ShipId ship{};
    ShipTypeId type{};
    TeamId team{};
    std::optional<Seat> seat;
    std::optional<SortieId> sortie;  ///< if the director sent it
    std::uint16_t sign = 0;          ///< which of its type's call signs it has
};

struct Rock {
    struct Break {
        Vec2 direction;
        float speed = 0;  ///< of the shot, if it was one
    };

    RockId id{};
    Body body;
    Shape shape;
    int size = 1;
    std::optional<Break> broken;                    ///< set only within a step
    std::optional<std::pair<Owner, Ticks>> hurled;  ///< who shoved it, and until when it is theirs

    Mover mover() const { return {body.at, body.velocity, shape.radius}; }
};

struct Gun {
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
struct Working {
    Use use;
    Ticks since;
    std::optional<Angle> aim;
};

struct Mount {
    ShipId carrier{};
    Vec2 at;  ///< in the carrier's own frame
};

struct PerkState {
    Ticks decoy_ready;
    Ticks mine_ready;
    float scrap = 0;  ///< at 1, it mends a hit
};

/// The heading of a ship that always points up the screen.
inline constexpr Angle upright = degrees(-90);

struct Ship {
    ShipId id{};
    ShipTypeId type{};
    TeamId team{};
    std::optional<Seat> seat;
    std::optional<SquadId> squad;
    std::optional<ItineraryId> route;
    std::optional<BrainId> brain;  ///< in place of its type's
    std::optional<SortieId> sortie;
    std::optional<Mount> mount;  ///< of a turret
    int turrets = 0;             ///< that it still carries
    Body body;
    Point came_from;  ///< where it was a tick ago
    int health = 1;
    bool pennant = false;  ///< it shows that it leads its squad
    bool manoeuvring = false;
    ai::Controls controls;  ///< as last applied
    Gun gun;
    ShieldState shield;
    PerItem<Ticks> boosted_until{};
    std::optional<Ticks> last_hurt;
    Ticks hyperspace_ready;
    int deflector = 0;                 ///< hits that it can still turn aside
    Ticks deflector_changed;           ///< when it last gained one, or the ship was struck
    std::optional<Ticks> last_struck;  ///< hurt or not
    std::optional<Ticks> last_pickup;
    float energy = 1;
    std::optional<Working> working;
    std::optional<std::pair<Gadget, Ticks>> last_use;
    Ticks ramming_until;
    std::uint16_t sign = 0;
    bool has_wound_up = false;              ///< until then, it and a player can only bump
    std::optional<Angle> aim;               ///< of a gun that a person is swivelling
    int rank = 0;                           ///< see director.hpp
    std::shared_ptr<const ShipType> refit;  ///< in place of its type, if it has upgrades or a rank
    PerkState perks;

    Owner owner() const { return {id, type, team, seat, sortie, sign}; }
    void boost(Item item, Ticks until) {
        boosted_until.at(index_of(item)) = std::max(boosted_until.at(index_of(item)), until);
    }
    bool has(Item boost, Ticks now) const { return now < boosted_until.at(index_of(boost)); }
    /// Its deflector is down meanwhile.
    bool is_rearming() const {
        return gun.reloading || (working && working->use.gadget == Gadget::Dock);
    }
    bool is_shielded(Ticks now) const { return shield.raised || has(Item::Shield, now); }
};

struct Shot {
    Mover mover;
    Owner owner;
    Ticks expires;
    int damage = 1;
    int pierces = 0;             ///< more things that it can pass through
    std::uint32_t last_hit = 0;  ///< the id of the one it is passing through
    int bounces = 0;
    Angle homing;
    float blast = 0;
    float parry = 0;
    bool wraps = true;
    bool grazed = false;
};

struct Pickup {
    struct Owner {
        SquadId squad{};
        TeamId team{};
        Ticks fragile;  ///< from when it can be shot, or caught by its own squad
    };

    PickupId id{};
    Item item{};
    Mover mover;
    std::optional<Ticks> expires;
    std::optional<Owner> owner;  ///< of a relay
};

struct Bomb {
    Point at;
    Owner owner;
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
    Owner owner;
    Ticks armed;
    Ticks expires;
};

struct Relay {
    enum class State : std::uint8_t { None, Stowed, Held, Loose, Lost, Spent };
    State state = State::None;
    std::optional<ShipId> holder;
    std::optional<Ticks> calling;  ///< since when
};

/// A squad, as far as the world knows: each of its ships has its id.
struct Muster {
    SquadId id{};
    SquadPlanId plan{};
    int full = 1;           ///< how many ships it was raised with, and its reserves once called
    bool beheaded = false;  ///< it has lost a leader, which is worth a bonus only once
    Relay relay;
};

struct Berth {
    Point at;
    Angle heading;
};

/// Something on its way in. At `due` its place is marked, and a little later it appears there.
struct Arrival {
    std::variant<Order, Seat> what;
    Ticks due;
    std::optional<Point> mark;
    std::optional<Berth> berth;  ///< where it is wanted, if the level says
    std::optional<SquadId> squad;
    std::optional<SortieId> sortie;

    /// Whether it is a rock, ship or squad, and not a pickup or a player.
    bool is_solid() const {
        const auto* order = std::get_if<Order>(&what);
        return order != nullptr && !std::holds_alternative<Item>(*order);
    }
};

struct CallOut {
    Target target;  ///< with none, it calls the Wingman back
    Ticks at;
};

using UpgradeOffer = BoundedVector<UpgradeId, 3>;

/// How long a player has spent on each control, for a level that teaches them.
struct Practice {
    Ticks turned;
    Ticks burned;
    Ticks shielded;
    int jumps = 0;
};

struct Player {
    int lives = 0;  ///< counting the one in play
    std::int64_t score = 0;
    int deaths = 0;
    int shots = 0;
    int hits = 0;
    int rocks_destroyed = 0;
    ai::Trail trail;  ///< left by the engine, while it burns
    std::optional<CallOut> call;
    Practice practice;

    float heat = 0;  ///< see scoring.hpp
    Ticks last_risk;
    int lives_won = 0;

    Random draft;        ///< for offers alone
    int picks_owed = 0;  ///< besides the one on offer
    UpgradeOffer offer;
    std::vector<UpgradeId> upgrades;
    std::shared_ptr<const ShipType> refit;  ///< follows from those

    int multiplier() const { return 1 + static_cast<int>(heat); }
};

enum class Outcome : std::uint8_t { Cleared, Lost, Timeout };

struct Progress {
    int waves_started = 0;
    int enemies_destroyed = 0;
    int done = 0;           ///< of the level's quota
    Ticks last_kill;        ///< or the start of the latest wave or squad
    int most_threats = 0;   ///< since then; the heartbeat quickens as the count falls from this
    bool restless = false;  ///< patience has run out: rocks and enemies come to the player
    std::optional<Outcome> outcome;
    std::optional<TeamId> winner;
};

/// How far the level's triggers and scripts have got.
struct Staging {
    ai::Blackboard facts;
    std::vector<ai::TriggerState> triggers;
    std::vector<std::optional<ai::ScriptRun>> scripts;  ///< those that are playing
    std::string prompt;
};

/// One sending of one of the director's tactics.
struct Sortie {
    SortieId id{};
    TacticId tactic{};
    Ticks sent;
    float harm = 0;  ///< done to the player, in hits
    bool scored = false;
};

struct Director {
    ai::Pacing pacing;
    ai::Bandit bandit;            ///< an arm for each of the level's tactics
    std::vector<Sortie> sorties;  ///< those in the field
    Ticks last_sent;
};

struct World {
    Torus torus;
    Point origin;  ///< of level coordinates
    // The level's, rebased to that origin. They never change, so copies share them.
    std::shared_ptr<const Chart> chart;
    std::shared_ptr<const std::vector<physics::WallPiece>> wall_pieces;
    Difficulty difficulty = Difficulty::Normal;
    Ticks now;
    Random random;
    std::uint32_t last_id = 0;

    std::vector<Rock> rocks;
    std::vector<Ship> ships;
    std::vector<Shot> shots;
    std::vector<Pickup> pickups;
    std::vector<Bomb> bombs;
    std::vector<Mine> mines;
    std::vector<Arrival> arrivals;
    std::vector<Muster> squads;
    std::vector<Player> players;
    Progress progress;
    Staging staging;
    Director director;

    template <class Id>
    Id new_id() {
        return static_cast<Id>(++last_id);
    }

    Point place(Vec2 level_coordinates) const { return torus.moved(origin, level_coordinates); }
    Vec2 level_coordinates(Point at) const { return torus.coordinates(at, origin); }

    /// The ship of the first seat that has one, or null.
    const Ship* any_player() const {
        for (std::size_t seat = 0; seat < players.size(); ++seat) {
            if (const Ship* ship = ship_in(static_cast<Seat>(seat))) return ship;
        }
        return nullptr;
    }

    const Ship* nearest_player(Point at) const {
        const Ship* nearest = nullptr;
        for (std::size_t seat = 0; seat < players.size(); ++seat) {
            const Ship* ship = ship_in(static_cast<Seat>(seat));
            if (ship != nullptr && (nearest == nullptr || torus.distance(at, ship->body.at) <
                                                              torus.distance(at, nearest->body.at)))
                nearest = ship;
        }
        return nearest;
    }

    /// Null when the seat's ship is destroyed.
    const Ship* ship_in(Seat seat) const {
        const auto found = std::ranges::find(ships, std::optional(seat), &Ship::seat);
        return found != ships.end() ? &*found : nullptr;
    }
};

/// The element of a list sorted by id, or null.
template <std::ranges::contiguous_range Things, class Id>
auto* find_by_id(Things& things, Id id) {
    auto* first = std::ranges::data(things);
    // Which half is a coin toss, so it is chosen by arithmetic and not by a branch.
    for (std::size_t count = things.size(); count > 1; count -= count / 2)
        first += first[count / 2].id <= id ? count / 2 : 0;
    return !things.empty() && first->id == id ? first : nullptr;
}

inline const ShipType& type_of(const Ship& ship, const Content& content) {
    return ship.refit ? *ship.refit : content.assets.ships[ship.type];
}

/// Whether it counts towards clearing a level or winning a fight, as turrets and fixtures do not.
inline bool is_combatant(const Ship& ship, const Content& content) {
    return !ship.mount && !type_of(ship, content).hull.fixture;
}

/// What a shot or a rock would meet: the hull, or the shield round it.
inline const Shape& shape_of(const Ship& ship, const Content& content, Ticks now) {
    const Hull& hull = type_of(ship, content).hull;
    return ship.is_shielded(now) ? hull.bubble : hull.shape;
}

inline Mover mover_of(const Ship& ship, const Content& content) {
    return {ship.body.at, ship.body.velocity, type_of(ship, content).hull.shape.radius};
}

/// What the difficulty makes of a team. It leaves the player's own side alone.
inline DifficultyRules handicap(const World& world, const Content& content, TeamId team) {
    const bool is_enemy = content.level.player && content.level.is_hostile(team);
    return is_enemy ? content.assets.rules.difficulty.at(index_of(world.difficulty))
                    : DifficultyRules{};
}

}  // namespace toroids
