// The whole simulation state, as one plain value. Only step() (step.hpp) changes it.
//
// Ids are never reused, and each list of entities with ids stays sorted by id. So looking up a
// removed entity simply fails, and no result depends on where entities are in memory or in the
// arena.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "content/levels/level_def.hpp"
#include "sim/physics/physics.hpp"
#include "sim/world/duel_state.hpp"
#include "sim/world/entities.hpp"
#include "sim/world/player_state.hpp"
#include "sim/world/ship.hpp"
#include "sim/world/team_statistics.hpp"

namespace toroids {

struct SquadRadioRelay {
    enum class RelayPossession : std::uint8_t { None, Stowed, Held, Loose, Lost, Spent };
    RelayPossession state = RelayPossession::None;
    std::optional<ShipId> holder;
    std::optional<Ticks> calling_since;  ///< Set while the holder is calling for reserves.
};

/// The simulation's record of a squad. Membership is stored in Ship::squad.
struct SquadState {
    SquadId id{};
    SquadDefId def_id{};
    int full_size = 1;  ///< The initial number of ships, plus the reserves once they are called.
    /// The bonus for destroying a leader is awarded once per squad.
    bool has_lost_leader = false;
    SquadRadioRelay relay;
};

struct SpawnPose {
    Point at;
    Angle heading;
    std::optional<Vec2> velocity;
};

/// An entry in the spawn queue. At `due` a warning mark is placed, and a little later the entity
/// spawns on the mark.
struct PendingSpawn {
    std::variant<SpawnDef, PlayerSeat> what;
    Ticks due;
    std::optional<Point> mark;
    std::optional<SpawnPose> pose;  ///< The requested pose, if there is one.
    std::optional<SquadId> squad;
    std::optional<SortieId> sortie;
    bool was_refused = false;   ///< The spawn has been postponed for lack of room.
    bool is_worthless = false;  ///< The spawn was queued in overtime (scoring.hpp).

    bool is_waiting_for_capacity() const { return was_refused && !mark; }
    /// Returns true for a rock, a ship or a squad, and false for a pickup or a player.
    bool is_solid() const {
        const auto* def = std::get_if<SpawnDef>(&what);
        return def != nullptr && !std::holds_alternative<PickupKind>(*def);
    }
};

enum class MatchOutcome : std::uint8_t { Cleared, Lost, Timeout };

struct LevelProgress {
    int waves_started = 0;
    int enemies_destroyed = 0;
    int done = 0;  ///< The count towards the level's quota.
    /// The time of the latest kill, damage to a boss or objective target, new wave or new squad.
    Ticks last_progress;
    Ticks last_milestone;  ///< Overtime is measured from this (scoring.hpp).
    /// The highest threat count in this wave. The heartbeat sound quickens as the count falls from
    /// it.
    int peak_threats = 0;
    /// Stalemate: there has been no progress for too long, so rocks and enemies seek the player.
    bool is_stalemate = false;
    std::optional<MatchOutcome> outcome;
    std::optional<TeamId> winner;
};

/// The run-time state of the level's triggers and scripts.
struct LevelScriptingState {
    ai::Blackboard facts;
    std::vector<ai::TriggerState> triggers;
    /// Set for each script that is running.
    std::vector<std::optional<ai::ScriptRun>> scripts;
    /// The script that runs first on the next tick. It is above zero after a tick that ran out of
    /// budget.
    std::size_t first_script = 0;
    /// For each script, how many of its steps have ever begun.
    std::vector<std::size_t> steps_reached;
    std::string prompt;
};

struct DoorState {
    /// A door takes this long to slide, and does not turn back on the way.
    static constexpr Ticks slide_time{15};

    bool is_closed = true;
    bool should_close = true;  ///< What the scripts last asked for.
    Ticks moved_at = Ticks{} - slide_time;
};

struct WallPanelState {
    int health = 1;
    bool is_standing = true;  ///< A panel with no health stands until the end of the tick.
};

/// One use of a director tactic. The ships that it spawned carry its id.
struct DirectorSortie {
    SortieId id{};
    TacticId tactic{};
    Ticks sent;
    float harm = 0;  ///< Damage done to the player, in hits.
    /// The reward that the bandit has for the sortie. Empty until the sortie has been scored.
    std::optional<float> reward;
    float discount = 1;  ///< The share of that reward that the bandit still remembers.
};

struct DirectorState {
    ai::Pacing pacing;
    ai::Bandit bandit;                    ///< Has one arm for each of the level's tactics.
    std::vector<DirectorSortie> sorties;  ///< The sorties that are still active.
    Ticks last_sent;
    Ticks next_boss_at;  ///< When the next boss that has an entrance may be sent.
};

struct World {
    Space space;
    Point origin;  ///< The origin of level coordinates.
    // The level's map and walls, rebased to `origin`. Copies of the world share them, so a change
    // replaces them.
    std::shared_ptr<const LevelMap> level_map;
    std::shared_ptr<const std::vector<physics::WallPiece>> wall_pieces;
    Difficulty difficulty = Difficulty::Normal;
    Ticks now;
    Random random;
    std::uint32_t last_id = 0;
    /// It starts high, so that no shot has the number of another entity.
    std::uint32_t last_shot_id = 1000000000;

    std::vector<Rock> rocks;
    std::vector<Ship> ships;
    std::vector<Shot> shots;
    std::vector<Pickup> pickups;
    std::vector<Bomb> bombs;
    std::vector<Mine> mines;
    std::vector<PendingSpawn> pending_spawns;
    std::vector<SquadState> squads;
    std::vector<PlayerState> players;
    LevelProgress progress;
    LevelScriptingState scripting;
    std::vector<DoorState> doors;        ///< Indexed by DoorId.
    std::vector<WallPanelState> panels;  ///< One for each of LevelMap::panels.
    DirectorState director;
    StatisticsByTeam teams{};
    std::optional<DuelState> duel;  ///< Set if the level forces a result.

    template <class Id>
    Id new_id() {
        return static_cast<Id>(++last_id);
    }

    void add_shot(Shot shot) {
        shot.id = static_cast<ShotId>(++last_shot_id);
        shots.push_back(std::move(shot));
    }

    Point level_point(Vec2 level_coordinates) const {
        return space.moved(origin, level_coordinates);
    }
    Vec2 level_coordinates(Point at) const { return space.coordinates(at, origin); }

    /// Returns the ship of the first player that has one, or null.
    const Ship* any_player() const {
        for (std::size_t seat = 0; seat < players.size(); ++seat) {
            if (const Ship* ship = player_ship(static_cast<PlayerSeat>(seat))) return ship;
        }
        return nullptr;
    }

    const Ship* nearest_player(Point at) const {
        const Ship* nearest = nullptr;
        for (std::size_t seat = 0; seat < players.size(); ++seat) {
            const Ship* ship = player_ship(static_cast<PlayerSeat>(seat));
            if (ship != nullptr && (nearest == nullptr || space.distance(at, ship->body.at) <
                                                              space.distance(at, nearest->body.at)))
                nearest = ship;
        }
        return nearest;
    }

    /// Returns null while the player's ship is destroyed.
    const Ship* player_ship(PlayerSeat seat) const {
        const auto found = std::ranges::find(ships, std::optional(seat), &Ship::seat);
        return found != ships.end() ? &*found : nullptr;
    }
};

/// Binary search of a list sorted by id. Returns the element, or null.
template <std::ranges::contiguous_range Items, class Id>
auto* find_by_id(Items& items, Id id) {
    auto* first = std::ranges::data(items);
    // The comparison is unpredictable, so the search is branchless.
    for (std::size_t count = items.size(); count > 1; count -= count / 2)
        first += first[count / 2].id <= id ? count / 2 : 0;
    return !items.empty() && first->id == id ? first : nullptr;
}

/// Returns the difficulty modifiers for a team, with the players' perks that act on enemies' minds.
/// Only the player's enemies get any.
inline DifficultyRules difficulty_rules_for(const World& world, const GameContent& content,
                                            TeamId team) {
    if (!content.level.player || !content.level.is_hostile(team)) return {};
    DifficultyRules rules = content.assets.rules.difficulty.at(index_of(world.difficulty));
    for (const PlayerState& player : world.players) {
        rules.reaction *= player.upgraded_type->perks.hesitation;
        rules.aim_error *= player.upgraded_type->perks.scramble;
    }
    return rules;
}

}  // namespace toroids
