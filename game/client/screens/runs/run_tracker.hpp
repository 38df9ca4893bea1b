// Owns the match being played, and records the run that the match is part of.
//
// A run is the levels of one game mode, won one after another. Its high-score entry is updated
// whenever a level ends or is left. The ExpeditionTracker records the fights of an Expedition.
#pragma once

#include "client/screens/expedition/expedition_tracker.hpp"
#include "client/screens/match_session.hpp"
#include "client/screens/runs/game_modes.hpp"
#include "client/screens/runs/pilot_host.hpp"
#include "client/screens/shared/notice_queue.hpp"
#include "client/screens/shared/player_commands.hpp"

namespace toroids {

/// How the editor wants its level played.
struct LevelTestOptions {
    std::string pilot;  ///< The name of a brain, or empty for a person.
    std::optional<std::uint64_t> seed;
};

class RunTracker {
public:
    /// The arguments must outlive the tracker.
    RunTracker(GameConfig& config, SaveStore& store, ExpeditionTracker& expedition,
               NoticeQueue& notices);

    /// Starts the game that the autopilot plays behind the main menus. Nothing of it is recorded.
    void start_demo();
    void start(SharedLevelContent level, VariantNames variant = {});
    /// Goes on to next_level() in the same run.
    void start_next_level();
    /// Starts the fight of the Expedition's current sector. Throws ContentError.
    void start_sector();
    /// Starts a level of the gallery, which the autopilot plays alone.
    void start_trial(SharedLevelContent level);
    /// Starts the level that is being edited. Nothing of it is recorded.
    void start_test(SharedLevelContent level, LevelTestOptions options);
    /// Starts the same level again, as a new run.
    void restart();
    void restart_with_same_seed();
    /// Records the new version of the current level after a reload. Returns what is to be played,
    /// which is that level with the current hull and arena.
    SharedLevelContent replace_level(SharedLevelContent level);
    void mark_lab_used();

    void tick(SeatCommands commands, const ViewOptions& view);

    void save_replay();
    /// Records the level's result and saves its replay.
    void leave_level();

    MatchSession& session() { return *session_; }
    const MatchSession& session() const { return *session_; }
    PilotHost& programs() { return programs_; }
    /// The level as its file has it, without the hull and the arena that were chosen for it.
    const SharedLevelContent& level() const { return level_; }
    bool is_demo() const { return kind_ == MatchKind::Demo; }
    bool is_expedition_fight() const { return kind_ == MatchKind::Sector; }
    const ScoreEntry& run() const { return run_; }

    /// Returns nothing if the level belongs to no mode.
    std::optional<LevelIndexInMode> position() const { return position_of(level_, config_); }
    /// The high-score table of the run, or nothing if the level belongs to no mode.
    std::optional<HighScoreTable> score_table() const;
    /// The level that follows this one in its mode or in its mod's campaign, or null.
    SharedLevelContent next_level() const;

    /// The seed for the modes in which the player chooses it.
    std::uint64_t chosen_seed() const { return chosen_seed_; }
    void choose_seed(std::uint64_t seed) { chosen_seed_ = seed; }
    void choose_random_seed() { chosen_seed_ = config_.random_seed(); }
    /// The hull and the arena that the menu of the endless mode shows.
    VariantNames& endless_variant() { return endless_variant_; }

private:
    enum class MatchKind : std::uint8_t { Demo, Level, Trial, Test, Sector };

    /// A trial or a test has one player, and leaves nothing in the saves.
    bool is_practice() const { return kind_ == MatchKind::Trial || kind_ == MatchKind::Test; }
    void begin_level(MatchKind kind, SharedLevelContent level, std::uint64_t seed,
                     bool continues_run);
    MatchSetup setup_for(std::uint64_t seed) const;
    AutopilotsBySeat pilots_for(const Assets& assets) const;
    /// Leaves out, with a notice, an arena or a hull that the level cannot take.
    SharedLevelContent with_variant(const SharedLevelContent& level, std::uint64_t seed);
    bool is_variant_an_assist() const;
    void record_enemies_met();
    /// Does nothing if the result has already been recorded.
    void record_result();
    std::uint64_t seed_for(const SharedLevelContent& level);

    GameConfig& config_;
    SaveStore& store_;
    ExpeditionTracker& expedition_;
    NoticeQueue& notices_;
    PilotHost programs_;
    std::uint64_t chosen_seed_;
    VariantNames endless_variant_;
    VariantNames variant_;
    std::string test_pilot_;
    SharedLevelContent level_;
    std::optional<MatchSession> session_;
    ScoreEntry run_;
    RunReplayFiles replays_;  // All are kept, as the run may reach the top ten in a later level.
    std::int64_t earlier_levels_score_ = 0;
    RunMarks level_marks_;
    MatchKind kind_ = MatchKind::Demo;
    bool is_recorded_ = true;
};

}  // namespace toroids
