// What a player can do between fights, and what each choice does to the run. Menus and the
// autopilot both choose from the same list.
#pragma once

#include "expedition/run.hpp"

namespace toroids {

namespace run_choice {

/// In the Map phase: goes to this row of the next column.
struct GoTo {
    std::size_t row = 0;
    friend bool operator==(GoTo, GoTo) = default;
};
/// In the Reward phase it is free, and ends the player's turn. In a depot it is bought.
struct TakeUpgrade {
    UpgradeId upgrade{};
    friend bool operator==(TakeUpgrade, TakeUpgrade) = default;
};
struct SellUpgrade {
    UpgradeId upgrade{};
    friend bool operator==(SellUpgrade, SellUpgrade) = default;
};
/// An index into the event's options.
struct EventOption {
    std::size_t index = 0;
    friend bool operator==(EventOption, EventOption) = default;
};
enum class Action : std::uint8_t {
    Reroll,     ///< Spends a reroll on a new offer, or on new stock.
    Skip,       ///< Turns a reward's upgrades down, for credits.
    Mend,       ///< In a depot: mends one hit.
    BuyLife,    ///< In a depot.
    BuyReroll,  ///< In a depot.
    Leave,      ///< Ends the player's turn in a depot.
};

}  // namespace run_choice

using RunChoice = std::variant<run_choice::GoTo, run_choice::TakeUpgrade, run_choice::SellUpgrade,
                               run_choice::EventOption, run_choice::Action>;

/// Returns the choices that are open and affordable now. There are none during a fight or after the
/// run's end, and otherwise at least one.
std::vector<RunChoice> choices_of(const ExpeditionDef& def, const Run& run);

/// Returns the credits that a choice costs now. The price is negative if the choice pays.
int price_of(const ExpeditionDef& def, const Run& run, const RunChoice& choice);

/// `choice` must be one of choices_of(). Returns what happened if it was an event's option.
std::optional<RunEffects> apply_choice(const ExpeditionDef& def, Run& run, const RunChoice& choice);

/// Ends the current sector with a reward. The run goes to the Reward phase if the reward has an
/// offer, and otherwise back to the map.
void grant_reward(const ExpeditionDef& def, Run& run, const RunEffects& effects);

/// Returns the upgrade that `loses_upgrade` would take from a player, if they have one.
std::optional<UpgradeId> upgrade_at_stake(const ExpeditionDef& def, const SeatBuild& build);

}  // namespace toroids
