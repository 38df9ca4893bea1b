// The menu for each phase of an Expedition between its fights. Each is built from the run alone,
// and RunScreen shows the one that fits. Each function is defined in the file of its own name.
#pragma once

#include "client/screens/expedition/run_status.hpp"
#include "client/screens/expedition/sector_art.hpp"

namespace toroids {

/// A run, and what its menus can do to it.
struct RunView {
    const ExpeditionDef& def;
    const Run& run;
    std::vector<RunChoice> choices;
    RunLabels labels;
    std::optional<RunChoice> preferred;  ///< The autopilot's choice, which starts selected.
    std::function<void(const RunChoice&)> apply;
    MenuCallback show_build;
    MenuCallback leave;
    bool names_keys = true;  ///< False while the player is on touch.

    bool is_open(const RunChoice& choice) const { return std::ranges::count(choices, choice) > 0; }

    /// Makes the menu's last item apply `choice`, or disables it if that choice is not open.
    void bind_last_item(Menu& menu, const RunChoice& choice) const {
        menu.items.back().is_enabled = is_open(choice);
        menu.items.back().on_choose = [apply_it = apply, choice] { apply_it(choice); };
        if (choice == preferred) menu.initial_selection = menu.items.size() - 1;
    }
};

/// What came of an event's option.
struct EventOutcome {
    RunEventId event{};
    std::size_t option = 0;
    RunEffects effects;
};

/// `previews` must outlive the menu.
Menu map_menu(const RunView& view, SectorPreviews& previews);
Menu reward_menu(const RunView& view);
Menu depot_menu(const RunView& view);
Menu event_menu(const RunView& view);
/// This one is in event_menu.cpp.
Menu event_outcome_menu(const RunView& view, const EventOutcome& outcome, MenuCallback go_on);
Menu run_end_menu(const ExpeditionDef& def, const SavedRun& saved, const MenuChoices& choices);

}  // namespace toroids
