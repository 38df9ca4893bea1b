// Which level is being played, the run that it is part of, and what goes on record for it.
//
// A run is one game of `endless`, or campaign levels won one after another. Its entry in the top
// ten is brought up to date whenever a level ends or is left.
#pragma once

#include "client/saves/save_store.hpp"
#include "client/screens/game_config.hpp"
#include "client/screens/match_session.hpp"

namespace toroids {

class RunTracker {
public:
    /// Both must outlive it.
    RunTracker(GameConfig& programme, SaveStore& store);

    /// The autopilot plays `endless`, for no record.
    void start_demo();

    /// With `goes_on`, the present run does.
    void start(LevelRef level, bool goes_on = false);
    /// For the autopilot to show off, alone.
    void exhibit(LevelRef level);
    /// The same level again, as a new run.
    void restart();
    /// The same again, seed and all.
    void start_afresh();
    /// The level has been read again, and this is what it now is.
    void follow(LevelRef level) { level_ = std::move(level); }
    void mark_lab() { marks_.lab = true; }

    void tick(std::span<const Command> commands, const ViewOptions& viewing);

    /// Records the level as it stands, unless that has been done.
    void settle();
    void keep_replay();
    /// Both of those, when the level is left.
    void leave();

    MatchSession& session() { return *session_; }
    const MatchSession& session() const { return *session_; }
    const LevelRef& level() const { return level_; }
    const SaveStore& store() const { return store_; }
    bool is_demo() const { return is_demo_; }
    bool is_exhibit() const { return is_exhibit_; }
    const ScoreEntry& run() const { return run_; }

    /// Nothing for a level that is neither of the campaign nor `endless`.
    std::optional<GameMode> mode() const;

    /// The campaign's level after this one, or null.
    LevelRef next_level() const;

    /// The first that is not cleared, or the size of the campaign if all are.
    std::size_t frontier() const;

    /// A level is open once the one before it has been cleared.
    bool is_open(std::size_t stop) const;

    const LevelRecord* clearance_of(std::size_t stop) const;

    /// Short enough to read out to a friend.
    std::uint64_t fresh_seed();

    std::uint64_t endless_seed = 0;

private:
    void begin(LevelRef level, std::uint64_t seed, bool goes_on);
    std::uint64_t seed_for(const LevelRef& level);
    std::optional<std::size_t> stop() const;

    GameConfig& programme_;
    SaveStore& store_;
    LevelRef level_;
    std::optional<MatchSession> session_;
    ScoreEntry run_;
    ReplayParts replays_;      // the run may reach a top ten only with a later level
    std::int64_t banked_ = 0;  // from the run's earlier levels
    AssistFlags marks_;        // of this level alone
    bool is_demo_ = true;
    bool is_exhibit_ = false;
    bool is_settled_ = true;
};

}  // namespace toroids
