// The link between a run and the matches in which its sectors are fought.
#pragma once

#include "expedition/run.hpp"
#include "match/event_log.hpp"
#include "match/ploy_statistics.hpp"

namespace toroids {

/// Generates and reads the level of the run's current sector, which must be a fight. Throws
/// ContentError if edited definitions do not make a valid level.
std::shared_ptr<const GameContent> load_sector(const ExpeditionDef& def, const Run& run);

MatchSetup sector_match_setup(const ExpeditionDef& def, const Run& run);

/// Takes from the run the ships that have been lost so far in its fight, so that leaving the fight
/// does not bring them back. Returns whether that changed the run.
bool record_lost_ships(Run& run, const World& world);

/// What a fight did to the run, for a debrief.
struct FightSummary {
    bool is_cleared = false;
    int counters = 0;         ///< The enemy ploys that were countered.
    int counter_credits = 0;  ///< What those paid, besides the sector's reward.
};

/// Carries the result of the current fight into the run. Call it on the tick when `match` gets its
/// outcome, with the records of the match up to then. A fight that is failed with ships left gives
/// no reward, and ends the run only if it was against a boss.
FightSummary finish_fight(const ExpeditionDef& def, Run& run, const Match& match,
                          const PloyStatistics& ploys, const PlayerHabits& habits);

/// Adds to the result of its fights what `sim` reports of the run itself.
void add_run_to_result(const Run& run, SimResult& result);

/// Returns the event log's line for the sector that has just begun.
std::string sector_line(const ExpeditionDef& def, const Run& run);

}  // namespace toroids
