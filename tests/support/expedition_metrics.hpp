// Plays Expeditions and their sectors with no window, and measures them.
#pragma once

#include <functional>

#include "expedition/run_fights.hpp"

namespace toroids::test {

const ExpeditionDef& shipped_expedition();

/// Gives the first seat's command for the next tick.
using PlayerScript = std::function<Command(const Match&)>;

struct FightRecord {
    SectorPlan sector;
    Match match;
    PloyStatistics ploys;
    PlayerHabits habits;
    int harm_dealt = 0;         ///< The health that enemies lost to the players' side.
    int hits_taken = 0;         ///< The hits on players' hulls.
    int hits_from_enemies = 0;  ///< The hits that an enemy dealt, and not a rock or a wall.

    bool is_cleared() const { return match.world.progress.outcome == MatchOutcome::Cleared; }
    /// The first player's ships that were lost, with the share of the last one's hull that is
    /// missing.
    double ships_lost() const {
        const PlayerState& player = match.world.players.front();
        const Ship* ship = match.world.player_ship({});
        return player.deaths +
               (ship ? 1 - 1.0 * ship->health / player.upgraded_type->hull.health : 0);
    }
    float seconds() const { return to_seconds(match.world.now); }
};

struct FightOptions {
    std::string pilot;  ///< Flies every seat. If it is empty, `script` flies the first.
    PlayerScript script;
    std::optional<SectorPlan> sector;  ///< Replaces the run's current sector.
    Ticks limit{INT32_MAX};
    Vec2 shift;
};

FightRecord play_fight(const ExpeditionDef& def, const Run& run, const FightOptions& options);

/// Plays a whole run, with the autopilot's choices between fights. `on_fight` is given each fight,
/// with the run as it was before it.
Run play_run(const ExpeditionDef& def, const RunSetup& setup, const std::string& pilot,
             const std::function<void(const Run&, const FightRecord&)>& on_fight = {});

/// Returns a run with the first hull, no upgrades and plenty of ships.
Run plain_run(const ExpeditionDef& def, std::uint64_t seed);

/// Returns a battle from the middle of the first region's map, as one to be cleared.
SectorPlan plain_battle(const ExpeditionDef& def, std::uint64_t seed);

/// Returns the least that a ship must hold to be offered the upgrade.
std::vector<std::string> prerequisites_of(const ExpeditionDef& def, UpgradeId id);

/// Returns the text of a crowded sector of the last region. Its player holds `upgrades`, and all
/// that those need.
std::string late_build_level(const ExpeditionDef& def, const std::string& hull,
                             const std::vector<std::string>& upgrades);

/// The hits that enemies dealt in the same sectors, with and without the commander's changes.
struct AdaptationTotals {
    int hits_adapted = 0;
    int hits_unadapted = 0;
    std::map<std::string, int> countermeasures;  ///< How many fights each was taken for.
};

/// For each seed, the commander watches the player fight one sector. The player then fights a
/// second sector twice: once against its countermeasures, and once against none. `next_player`
/// flies those two fights.
AdaptationTotals measure_adaptation(const ExpeditionDef& def, const PlayerScript& player,
                                    const PlayerScript& next_player,
                                    std::span<const std::uint64_t> seeds);

}  // namespace toroids::test
