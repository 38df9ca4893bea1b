// Starts matches, and saves their scores and replays.
#include "client/screens/runs/run_tracker.hpp"

#include <fmt/chrono.h>

#include "sim/modes/scoring.hpp"

namespace toroids {

RunTracker::RunTracker(GameConfig& config, SaveStore& store)
    : config_(config), store_(store), chosen_seed_(config.seed.value_or(random_seed())) {}

std::uint64_t RunTracker::random_seed() {
    constexpr std::size_t six_digits = 1000000;
    return config_.random.below(six_digits);
}

void RunTracker::start_demo() {
    // The demo skips the first seconds of the level, in which little happens.
    constexpr int skipped_ticks = 8 * ticks_per_second;
    leave_level();
    level_ = config_.endless;
    const Assets& assets = level_->assets;
    session_.emplace(
        ReplayHeader{level_, {.seed = random_seed()}, {assets.ships[assets.player_ship].brain}},
        std::nullopt);
    is_trial_ = false;
    is_demo_ = true;
    for (int i = 0; i < skipped_ticks; ++i)
        session_->tick({}, {.accessibility = config_.settings.accessibility});
}

std::uint64_t RunTracker::seed_for(const SharedLevelContent& level) {
    const auto where = position_of(level, config_);
    return where && where->mode->has_chosen_seed ? chosen_seed_
                                                 : config_.seed.value_or(random_seed());
}

void RunTracker::start(SharedLevelContent level, bool continues_run) {
    const std::uint64_t seed = seed_for(level);
    leave_level();
    is_trial_ = false;
    begin_level(std::move(level), seed, continues_run);
}

void RunTracker::start_trial(SharedLevelContent level) {
    const std::uint64_t seed = seed_for(level);
    leave_level();
    is_trial_ = true;
    begin_level(std::move(level), seed, false);
}

void RunTracker::restart() { begin_level(level_, seed_for(level_), false); }

void RunTracker::restart_with_same_seed() {
    if (is_demo_) {
        start_demo();
    } else {
        begin_level(level_, run_.seed, false);
    }
}

void RunTracker::begin_level(SharedLevelContent level, std::uint64_t seed, bool continues_run) {
    leave_level();
    const Settings& settings = config_.settings;
    const BrainId autopilot = level->assets.ships[level->assets.player_ship].brain;
    const CoopMode players = is_trial_ ? CoopMode::Solo : settings.players;
    const MatchSetup setup{.seed = seed,
                           .difficulty = settings.difficulty,
                           .seats = players == CoopMode::Solo ? 1U : 2U};
    AutopilotsBySeat pilots{is_trial_ ? config_.pilot.value_or(autopilot) : config_.pilot};
    if (players == CoopMode::WithAutopilot) pilots[1] = config_.partner.value_or(autopilot);

    const auto table_before = session_ ? score_table() : std::nullopt;
    level_ = std::move(level);
    std::ostream* const recording = config_.next_recording ? config_.next_recording() : nullptr;
    std::ostream* const log = config_.next_log ? config_.next_log() : nullptr;
    session_.emplace(ReplayHeader{level_, setup, pilots},
                     MatchSession::LogAndReplayStreams{log, recording});
    // A run is on one table, at one difficulty.
    if (!continues_run || score_table() != table_before || setup.difficulty != run_.difficulty) {
        run_ = {.id = config_.random.next(), .difficulty = setup.difficulty};
        replays_.clear();
    }
    run_.seed = setup.seed;
    earlier_levels_score_ = run_.score;
    level_assists_ = {.lab = config_.is_edited};
    is_demo_ = is_recorded_ = false;
}

void RunTracker::tick(std::span<const Command> commands, const ViewOptions& view) {
    const Match& match = session_->match();
    // The match has been rewound from its end. A result reached without the lab keeps its entry.
    if (is_recorded_ && !is_demo_ && session_->history().is_live() &&
        !match.world.progress.outcome) {
        save_replay();
        if (!run_.marks.lab) run_.id = config_.random.next();
        is_recorded_ = false;
    }
    level_assists_ |= {.autopilot = std::ranges::any_of(
                           match.pilots, [](auto pilot) { return pilot.has_value(); }),
                       .slowed = config_.settings.speed < GameSpeed::Full};
    session_->tick(commands, view);
    if (match.world.progress.outcome) record_result();
}

void RunTracker::record_result() {
    if (std::exchange(is_recorded_, true)) return;
    const auto where = position();
    if (!where) return;
    const auto [mode, index] = *where;
    const World& world = session_->match().world;
    const std::int64_t score = player_totals(world).score;
    run_.score = earlier_levels_score_ + score;
    run_.reached = mode->progress(index, world);
    const std::time_t now = std::time(nullptr);
    run_.date = fmt::format("{:%Y-%m-%d}", *std::localtime(&now));
    // The levels that a person flew before the run had help keep their entry among people's runs.
    if (earlier_levels_score_ > 0 && run_.marks.ranking() == ScoreRanking::People &&
        level_assists_.ranking() == ScoreRanking::Assisted)
        run_.id = config_.random.next();
    run_.marks |= level_assists_;
    if (mode->record_win != nullptr && world.progress.outcome == MatchOutcome::Cleared)
        mode->record_win(config_, index, {score, world.difficulty, level_assists_}, store_);
    if (run_.score > 0) store_.add_run(*score_table(), run_);
}

void RunTracker::save_replay() {
    // A game that is abandoned at once does not replace the replay of the game before it.
    constexpr Ticks min_length{3 * ticks_per_second};
    if (is_trial_ ||
        (session_->history().end() < min_length && run_.score == earlier_levels_score_))
        return;
    auto replay = session_->take_replay();
    if (!replay) return;
    replays_[position().value_or(LevelIndexInMode{}).index + 1] = std::move(*replay);
    store_.add_replays(run_, replays_);
}

void RunTracker::leave_level() {
    if (!session_) return;
    session_->seek(session_->history().end());
    record_result();
    save_replay();
    session_->close_recording();
}

std::optional<HighScoreTable> RunTracker::score_table() const {
    const auto where = position();
    if (!where) return std::nullopt;
    return where->mode->table_for(session_->match().world.players.size() > 1);
}

SharedLevelContent RunTracker::next_level() const {
    const auto where = position();
    if (!where) return nullptr;
    const std::vector<SharedLevelContent> levels = where->mode->levels(config_);
    return where->index + 1 < levels.size() ? levels[where->index + 1] : nullptr;
}

}  // namespace toroids
