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

#include "content/levels/level_def.hpp"
#include "sim/physics/physics.hpp"
#include "sim/world/entities.hpp"
#include "sim/world/player_state.hpp"
#include "sim/world/ship.hpp"

namespace toroids {

struct SquadRelay {
    enum class RelayState : std::uint8_t { None, Stowed, Held, Loose, Lost, Spent };
    RelayState state = RelayState::None;
    std::optional<ShipId> holder;
    std::optional<Ticks> calling;  ///< since when
};

/// A squad, as far as the world knows: each of its ships has its id.
struct SquadState {
    SquadId id{};
    SquadDefId plan{};
    int full = 1;           ///< how many ships it was raised with, and its reserves once called
    bool beheaded = false;  ///< it has lost a leader, which is worth a bonus only once
    SquadRelay relay;
};

struct SpawnPose {
    Point at;
    Angle heading;
    std::optional<Vec2> velocity;
};

/// Something on its way in. At `due` its place is marked, and a little later it appears there.
struct PendingSpawn {
    std::variant<SpawnDef, PlayerSeat> what;
    Ticks due;
    std::optional<Point> mark;
    std::optional<SpawnPose> berth;  ///< where it is wanted, if the level says
    std::optional<SquadId> squad;
    std::optional<SortieId> sortie;
    bool was_refused = false;  ///< for lack of room

    bool waits_for_room() const { return was_refused && !mark; }
    /// Whether it is a rock, ship or squad, and not a pickup or a player.
    bool is_solid() const {
        const auto* order = std::get_if<SpawnDef>(&what);
        return order != nullptr && !std::holds_alternative<PickupKind>(*order);
    }
};

enum class MatchOutcome : std::uint8_t { Cleared, Lost, Timeout };

struct LevelProgress {
    int waves_started = 0;
    int enemies_destroyed = 0;
    int done = 0;           ///< of the level's quota
    Ticks last_kill;        ///< or the start of the latest wave or squad
    int most_threats = 0;   ///< since then; the heartbeat quickens as the count falls from this
    bool restless = false;  ///< patience has run out: rocks and enemies come to the player
    std::optional<MatchOutcome> outcome;
    std::optional<TeamId> winner;
};

/// How far the level's triggers and scripts have got.
struct ScriptingState {
    ai::Blackboard facts;
    std::vector<ai::TriggerState> triggers;
    std::vector<std::optional<ai::ScriptRun>> scripts;  ///< those that are playing
    /// The first to play on the next tick. It is above zero after a tick that ran out of budget.
    std::size_t first_script = 0;
    std::string prompt;
};

/// One sending of one of the director's tactics.
struct DirectorSortie {
    SortieId id{};
    TacticId tactic{};
    Ticks sent;
    float harm = 0;  ///< done to the player, in hits
    bool scored = false;
};

struct DirectorState {
    ai::Pacing pacing;
    ai::Bandit bandit;                    ///< an arm for each of the level's tactics
    std::vector<DirectorSortie> sorties;  ///< those in the field
    Ticks last_sent;
};

struct World {
    Torus torus;
    Point origin;  ///< of level coordinates
    // The level's, rebased to that origin. They never change, so copies share them.
    std::shared_ptr<const LevelMap> chart;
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
    std::vector<PendingSpawn> arrivals;
    std::vector<SquadState> squads;
    std::vector<PlayerState> players;
    LevelProgress progress;
    ScriptingState staging;
    DirectorState director;

    template <class Id>
    Id new_id() {
        return static_cast<Id>(++last_id);
    }

    Point place(Vec2 level_coordinates) const { return torus.moved(origin, level_coordinates); }
    Vec2 level_coordinates(Point at) const { return torus.coordinates(at, origin); }

    /// The ship of the first seat that has one, or null.
    const Ship* any_player() const {
        for (std::size_t seat = 0; seat < players.size(); ++seat) {
            if (const Ship* ship = ship_in(static_cast<PlayerSeat>(seat))) return ship;
        }
        return nullptr;
    }

    const Ship* nearest_player(Point at) const {
        const Ship* nearest = nullptr;
        for (std::size_t seat = 0; seat < players.size(); ++seat) {
            const Ship* ship = ship_in(static_cast<PlayerSeat>(seat));
            if (ship != nullptr && (nearest == nullptr || torus.distance(at, ship->body.at) <
                                                              torus.distance(at, nearest->body.at)))
                nearest = ship;
        }
        return nearest;
    }

    /// Null when the seat's ship is destroyed.
    const Ship* ship_in(PlayerSeat seat) const {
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

/// What the difficulty makes of a team. It leaves the player's own side alone.
inline DifficultyRules handicap(const World& world, const GameContent& content, TeamId team) {
    const bool is_enemy = content.level.player && content.level.is_hostile(team);
    return is_enemy ? content.assets.rules.difficulty.at(index_of(world.difficulty))
                    : DifficultyRules{};
}

}  // namespace toroids
