// The enemy commander, which adapts between fights. It compares the player's habits in the last
// fight (match/player_habits.hpp) with the thresholds of its countermeasures, and takes those whose
// habits were most marked. The sector generator then writes them into the next level.
//
// It remembers only the last fight, so a player who changes a habit faces the wrong countermeasure
// for one fight, and after that none.
#pragma once

#include "expedition/run.hpp"

namespace toroids {

void adapt_commander(const ExpeditionDef& def, Run& run, const PlayerHabits& habits);

/// Returns the countermeasures that the next fight will have.
std::vector<CountermeasureId> active_countermeasures(const ExpeditionDef& def,
                                                     const CommanderState& commander);

/// One thing that the commander says before a fight.
struct CommanderStatement {
    std::string observation;  ///< What it has learnt, with its figures.
    std::string response;     ///< What it will do. It is empty if it will do nothing.
    std::string advice;       ///< How the player can exploit that. The commander does not say this.
};

/// Returns at least one statement: the active countermeasures first, and then those withdrawn.
std::vector<CommanderStatement> commander_briefing(const ExpeditionDef& def, const Run& run);

}  // namespace toroids
