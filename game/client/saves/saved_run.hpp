// The Expedition that is under way, as run.toml holds it.
#pragma once

#include "client/saves/career.hpp"
#include "expedition/run.hpp"

namespace toroids {

/// The names of the definitions from which a run's maps are drawn, in the order of their tables.
/// The maps depend on these lists as well as on the seed.
struct MapContents {
    std::vector<std::string> regions;  ///< A region has only a title.
    std::vector<std::string> arenas;
    std::vector<std::string> garrisons;
    std::vector<std::string> hazards;
    std::vector<std::string> events;

    friend bool operator==(const MapContents&, const MapContents&) = default;
};

struct SavedRun {
    std::uint64_t id = 0;  ///< Identifies the run in the career's history.
    std::string date;      ///< The day on which the run began.
    bool is_daily = false;
    bool has_autopilot_partner = false;
    RunMarks marks;
    std::vector<std::string>
        earned;  ///< A line for each medal, unlock and rank that it has earned.
    Run run;     ///< It has no seats if no run has been saved.
    /// The ids of the mods that changed the game when the run was last saved.
    std::vector<std::string> needs;
    MapContents map_contents;

    bool is_under_way() const { return !run.seats.empty() && !run.is_over(); }
    /// The run's entry for the history. A run that is not over counts as abandoned.
    RunRecord record() const;

    friend bool operator==(const SavedRun&, const SavedRun&) = default;
};

/// The run needs clamp_to_definitions() before it is played.
void read_fields(TableReader& file, SavedRun& saved);
std::string to_toml_text(const SavedRun& saved);

}  // namespace toroids
