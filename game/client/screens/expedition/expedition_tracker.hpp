// Owns the Expedition that is being played. Every change to the run goes through the tracker, which
// saves it, writes its event log, and adds what it earns to the career.
#pragma once

#include "client/saves/save_store.hpp"
#include "client/screens/game_config.hpp"
#include "expedition/run_choices.hpp"
#include "expedition/run_fights.hpp"
#include "history/match_history.hpp"

namespace toroids {

/// How the latest fight ended. It does not change if the match is rewound and played again.
struct FightReport {
    std::string sector;
    FightSummary summary;
    RunEffects reward;
    PloyStatistics ploys;
    std::shared_ptr<const GameContent> content;  ///< The content to which `ploys` refers.
    std::int64_t score = 0;
    Ticks time;
    int ships_lost = 0;
    std::vector<std::string> earned;  ///< New medals, unlocks and ranks.
};

class ExpeditionTracker {
public:
    /// `config` and `store` must outlive the tracker.
    ExpeditionTracker(GameConfig& config, SaveStore& store) : config_(config), store_(store) {}

    /// Reads the definitions on first use. While a run is being played, they hold only what its
    /// maps are drawn from. Throws ContentError.
    const ExpeditionDef& def() const;
    bool has_read_def() const { return def_ != nullptr; }
    /// Switches to definitions that have been read again, and fits the run to them.
    void replace_def(std::shared_ptr<const ExpeditionDef> fresh);

    /// Starts a run in place of any saved one. The career decides which upgrades are locked, except
    /// in a daily run. A hull or a rank that is still locked makes the run an assisted one.
    void start(RunSetup setup, bool is_daily);
    /// The store must have a run to resume.
    void resume();
    /// Stops playing the run, which stays saved.
    void leave() { run_def_.reset(); }
    bool is_being_played() const { return run_def_ != nullptr; }

    // The remaining methods need a run that has been started or resumed.

    const SavedRun& saved() const { return saved_; }
    const Run& run() const { return saved_.run; }
    /// `choice` must be one of choices_of(). Returns what happened if it was an event's option.
    std::optional<RunEffects> choose(const RunChoice& choice);
    void add_marks(const RunMarks& marks);

    bool is_on_autopilot(std::size_t seat) const { return autopilots_.at(seat); }
    bool is_all_autopilot() const;
    void toggle_autopilot(std::size_t seat);
    /// Whether the autopilot makes the next choice. A person, if there is one, chooses the route
    /// and for events.
    bool is_autopilots_turn() const;

    /// Makes follow_fight() wait for the outcome of a new match of the current sector.
    void begin_fight() { report_.reset(); }
    /// Call this after every tick of a sector's match. Only the first outcome counts.
    void follow_fight(const MatchSnapshot& snapshot, const RunMarks& marks);
    const std::optional<FightReport>& report() const { return report_; }
    /// The stream for the run's event log, or null.
    std::ostream* log() const { return log_; }

private:
    void take_over(SavedRun saved);
    void fit_run_to_definitions();
    void write_log(const std::string& line);
    /// Saves the career and then the run. Returns what has been newly earned.
    std::vector<std::string> save();

    GameConfig& config_;
    SaveStore& store_;
    mutable std::shared_ptr<const ExpeditionDef> def_;
    std::shared_ptr<const ExpeditionDef> run_def_;  // Null unless a run is being played.
    SavedRun saved_;
    std::array<bool, max_seats> autopilots_{};
    std::optional<FightReport> report_;
    std::ostream* log_ = nullptr;
};

}  // namespace toroids
