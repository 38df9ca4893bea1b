// Owns the match being played, and records the run that the match is part of.
//
// A run is the levels of one game mode, won one after another. Its high-score entry is updated
// whenever a level ends or is left.
#pragma once

#include "client/screens/match_session.hpp"
#include "client/screens/runs/game_modes.hpp"

namespace toroids {

class RunTracker {
public:
    /// `config` and `store` must outlive the tracker.
    RunTracker(GameConfig& config, SaveStore& store);

    /// Starts the game that the autopilot plays behind the main menus. Nothing of it is recorded.
    void start_demo();
    /// Starts a new run, unless `continues_run` is set.
    void start(SharedLevelContent level, bool continues_run = false);
    /// Starts a level of the gallery, which the autopilot plays alone.
    void start_trial(SharedLevelContent level);
    /// Starts the same level again, as a new run.
    void restart();
    void restart_with_same_seed();
    /// Records the new version of the current level after a reload.
    void replace_level(SharedLevelContent level) { level_ = std::move(level); }
    void mark_lab_used() { level_assists_.lab = true; }

    void tick(std::span<const Command> commands, const ViewOptions& view);

    void save_replay();
    /// Records the level's result and saves its replay.
    void leave_level();

    MatchSession& session() { return *session_; }
    const MatchSession& session() const { return *session_; }
    const SharedLevelContent& level() const { return level_; }
    bool is_demo() const { return is_demo_; }
    const ScoreEntry& run() const { return run_; }

    /// Returns nothing if the level belongs to no mode.
    std::optional<LevelIndexInMode> position() const { return position_of(level_, config_); }
    /// The high-score table of the run, or nothing if the level belongs to no mode.
    std::optional<HighScoreTable> score_table() const;
    /// The level that follows this one in its mode, or null.
    SharedLevelContent next_level() const;

    /// The seed for the modes in which the player chooses it.
    std::uint64_t chosen_seed() const { return chosen_seed_; }
    void choose_seed(std::uint64_t seed) { chosen_seed_ = seed; }
    void choose_random_seed() { chosen_seed_ = random_seed(); }

private:
    void begin_level(SharedLevelContent level, std::uint64_t seed, bool continues_run);
    /// Does nothing if the result has already been recorded.
    void record_result();
    std::uint64_t seed_for(const SharedLevelContent& level);
    /// The seed is short enough to read out to a friend.
    std::uint64_t random_seed();

    GameConfig& config_;
    SaveStore& store_;
    std::uint64_t chosen_seed_;
    SharedLevelContent level_;
    std::optional<MatchSession> session_;
    ScoreEntry run_;
    RunReplayFiles replays_;  // All are kept, as the run may reach the top ten in a later level.
    std::int64_t earlier_levels_score_ = 0;
    AssistFlags level_assists_;
    bool is_demo_ = true;
    bool is_trial_ = false;
    bool is_recorded_ = true;
};

}  // namespace toroids
