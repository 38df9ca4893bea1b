// The Expedition that is under way, as run.toml holds it.
#pragma once

#include "client/saves/career.hpp"
#include "expedition/run.hpp"

namespace toroids {

struct SavedRun {
    std::uint64_t id = 0;  ///< Identifies the run in the career's history.
    std::string date;      ///< The day on which the run began.
    bool is_daily = false;
    bool has_autopilot_partner = false;
    AssistFlags marks;
    std::vector<std::string>
        earned;  ///< A line for each medal, unlock and rank that it has earned.
    Run run;     ///< It has no seats if no run has been saved.

    bool is_under_way() const { return !run.seats.empty() && !run.is_over(); }
    /// The run's entry for the history. A run that is not over counts as abandoned.
    RunRecord record() const;

    friend bool operator==(const SavedRun&, const SavedRun&) = default;
};

/// The run needs clamp_to_definitions() before it is played.
void read_fields(TableReader& file, SavedRun& saved);
std::string to_toml_text(const SavedRun& saved);

}  // namespace toroids
