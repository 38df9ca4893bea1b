// The state of one Expedition between its fights, as a plain value. It refers to definitions by
// name, so that it can be saved, and so that it outlasts a change to the assets. A name that the
// assets lack is kept, and has no effect.
#pragma once

#include <map>

#include "expedition/region_map.hpp"

namespace toroids {

inline constexpr int max_lives = 99;

struct RunSetup {
    std::uint64_t seed = 1;
    int rank = 1;  ///< The rank of difficulty, counted from 1.
    Difficulty difficulty = Difficulty::Normal;
    std::vector<std::string> hulls;  ///< One for each seat. There is at least one.
    std::vector<std::string> locks;  ///< The unlocks that the player had not earned at the start.

    friend bool operator==(const RunSetup&, const RunSetup&) = default;
};

/// What one player carries from sector to sector.
struct SeatBuild {
    std::vector<std::string> upgrades;
    int lives = 1;
    int damage = 0;  ///< The hits that the hull is missing.
    DroneFormation formation{};

    friend bool operator==(const SeatBuild&, const SeatBuild&) = default;
};

/// A countermeasure, with the counts of its habit in the last fight.
struct NoticedHabit {
    std::string countermeasure;
    HabitTally tally;

    friend bool operator==(const NoticedHabit&, const NoticedHabit&) = default;
};

struct CommanderState {
    std::size_t seat = 0;                ///< The player whose habits it is countering.
    std::vector<NoticedHabit> active;    ///< What it will do in the next fight.
    std::vector<std::string> withdrawn;  ///< What it did in the last fight, and has given up.
    int unwatched_fights = 0;            ///< It takes no countermeasure for this many more fights.

    friend bool operator==(const CommanderState&, const CommanderState&) = default;
};

enum class RunPhase : std::uint8_t {
    Map,       ///< The next sector is to be chosen.
    Fight,     ///< The latest sector of the route is to be fought.
    RunEvent,  ///< One of the event's options is to be chosen.
    Reward,    ///< Each player in turn takes one upgrade of an offer.
    Depot,     ///< Each player in turn trades.
    Won,
    Lost,
};
inline const std::array<std::string, 7> run_phase_names{"map",   "fight", "event", "reward",
                                                        "depot", "won",   "lost"};

struct Run {
    RunSetup setup;
    RunPhase phase = RunPhase::Map;
    std::size_t region = 0;  ///< Counted from 0.
    /// The row that was chosen in each column of the region so far. Outside the Map phase, the last
    /// is the sector that the players are in.
    std::vector<std::size_t> route;
    std::vector<SeatBuild> seats;
    int credits = 0;
    int rerolls = 0;
    int alert_fights = 0;  ///< Enemies have one more rank for this many more fights.
    CommanderState commander;
    std::uint64_t random_state = 0;  ///< The stream for offers and for events' gambles.

    // These three are for the Reward and Depot phases.
    std::size_t active_seat = 0;
    OfferKind offer_kind;
    std::vector<std::string> offer;  ///< The upgrades on offer, or for sale.

    int sectors_cleared = 0;
    std::int64_t score = 0;
    Ticks time;                           ///< The time spent in fights.
    std::map<std::string, int> counters;  ///< How often each ploy has been countered.

    bool is_over() const { return phase == RunPhase::Won || phase == RunPhase::Lost; }
    /// Whether the next choice is for `active_seat` alone.
    bool is_by_turns() const { return phase == RunPhase::Reward || phase == RunPhase::Depot; }
    int regions_cleared() const {
        return static_cast<int>(region) + (phase == RunPhase::Won ? 1 : 0);
    }
    friend bool operator==(const Run&, const Run&) = default;
};

Run start_run(const ExpeditionDef& def, RunSetup setup);

/// Returns the same run for everyone on one date, which is written as "2026-12-31". It has the
/// first rank, normal difficulty, a hull that the date chooses, and nothing locked.
RunSetup daily_setup(const ExpeditionDef& def, std::string_view date, std::size_t seats);

/// Keeps a seat's lives and damage in range, so that no change to a build destroys its ship.
void clamp_build(const ExpeditionDef& def, Run& run, std::size_t seat);

/// Moves whatever is out of range in a run that was read from a file, or whose definitions have
/// changed, to the nearest value that is in range. The functions that take a Run need this.
void clamp_to_definitions(const ExpeditionDef& def, Run& run);

inline RegionMap map_of(const ExpeditionDef& def, const Run& run) {
    return generate_region_map(def, run.setup.seed, run.region);
}
/// The route must not be empty.
SectorPlan current_sector(const ExpeditionDef& def, const Run& run);

/// A hull that the definitions lack is flown as the first.
const PlayerHullDef& hull_of(const ExpeditionDef& def, const Run& run, std::size_t seat);
/// Returns the seat's upgrades, in the order in which they were taken.
std::vector<UpgradeId> upgrades_of(const ExpeditionDef& def, const SeatBuild& build);
/// Returns the seat's hull with its upgrades applied.
ShipType ship_of(const ExpeditionDef& def, const Run& run, std::size_t seat);

}  // namespace toroids
