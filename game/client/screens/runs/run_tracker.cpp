// Starts matches, and saves their scores and replays.
#include "client/screens/runs/run_tracker.hpp"

#include "client/screens/expedition/career_progress.hpp"
#include "client/screens/mods/mods_in_use.hpp"
#include "client/screens/runs/campaign_unlocks.hpp"
#include "expedition/level_variants.hpp"
#include "platform/environment.hpp"
#include "sim/modes/scoring.hpp"

namespace toroids {

RunTracker::RunTracker(GameConfig& config, SaveStore& store, ExpeditionTracker& expedition,
                       NoticeQueue& notices)
    : config_(config),
      store_(store),
      expedition_(expedition),
      notices_(notices),
      programs_(config.programs, notices),
      chosen_seed_(config.seed.value_or(config_.random_seed())) {}

void RunTracker::start_demo() {
    // The demo skips the first seconds of the level, in which little happens.
    constexpr int skipped_ticks = 8 * ticks_per_second;
    leave_level();
    level_ = config_.endless;
    const Assets& assets = level_->assets;
    session_.emplace(
        ReplayHeader{
            level_, {.seed = config_.random_seed()}, {assets.ships[assets.player_ship].brain}},
        std::nullopt);
    kind_ = MatchKind::Demo;
    variant_ = {};
    for (int i = 0; i < skipped_ticks; ++i)
        session_->tick({}, {.accessibility = config_.settings.accessibility});
}

std::uint64_t RunTracker::seed_for(const SharedLevelContent& level) {
    const auto where = position_of(level, config_);
    return where && where->mode->has_chosen_seed ? chosen_seed_
                                                 : config_.seed.value_or(config_.random_seed());
}

void RunTracker::start(SharedLevelContent level, VariantNames variant) {
    const std::uint64_t seed = seed_for(level);
    variant_ = std::move(variant);
    if (level == config_.endless) endless_variant_ = variant_;
    begin_level(MatchKind::Level, std::move(level), seed, false);
}

void RunTracker::start_next_level() {
    const SharedLevelContent level = next_level();
    variant_.arena.clear();
    begin_level(MatchKind::Level, level, seed_for(level), true);
}

void RunTracker::start_sector() {
    SharedLevelContent level = load_sector(expedition_.def(), expedition_.run());
    variant_ = {};
    expedition_.begin_fight();
    begin_level(MatchKind::Sector, std::move(level), expedition_.run().setup.seed, false);
}

void RunTracker::start_trial(SharedLevelContent level) {
    const std::uint64_t seed = seed_for(level);
    variant_ = {};
    begin_level(MatchKind::Trial, std::move(level), seed, false);
}

void RunTracker::start_test(SharedLevelContent level, LevelTestOptions options) {
    const std::uint64_t seed = options.seed.value_or(config_.random_seed());
    variant_ = {};
    test_pilot_ = std::move(options.pilot);
    begin_level(MatchKind::Test, std::move(level), seed, false);
}

void RunTracker::restart() { begin_level(kind_, level_, seed_for(level_), false); }

void RunTracker::restart_with_same_seed() {
    if (is_demo()) {
        start_demo();
    } else {
        begin_level(kind_, level_, run_.seed, false);
    }
}

SharedLevelContent RunTracker::replace_level(SharedLevelContent level) {
    level_ = std::move(level);
    return with_variant(level_, run_.seed);
}

void RunTracker::mark_lab_used() {
    level_marks_.lab = true;
    if (is_expedition_fight()) expedition_.add_marks(level_marks_);
}

MatchSetup RunTracker::setup_for(std::uint64_t seed) const {
    if (is_expedition_fight()) return sector_match_setup(expedition_.def(), expedition_.run());
    const bool is_solo = is_practice() || config_.settings.players == CoopMode::Solo;
    return {.seed = seed, .difficulty = config_.settings.difficulty, .seats = is_solo ? 1U : 2U};
}

AutopilotsBySeat RunTracker::pilots_for(const Assets& assets) const {
    std::array is_automatic{config_.pilot.has_value(),
                            config_.settings.players == CoopMode::WithAutopilot};
    const bool is_duel = level_->level.is_duel();
    if (is_duel) is_automatic[1] = config_.settings.players != CoopMode::TwoPlayers;
    if (is_practice()) is_automatic = {true, is_duel};
    if (is_expedition_fight())
        is_automatic = {expedition_.is_on_autopilot(0), expedition_.is_on_autopilot(1)};
    const BrainId usual = assets.ships[assets.player_ship].brain;
    AutopilotsBySeat pilots;
    if (is_automatic[0]) pilots[0] = config_.pilot.value_or(usual);
    if (kind_ == MatchKind::Test) pilots[0] = assets.brains.find(test_pilot_);
    if (is_automatic[1])
        pilots[1] = is_duel ? config_.rival_pilot(assets) : config_.partner.value_or(usual);
    return pilots;
}

SharedLevelContent RunTracker::with_variant(const SharedLevelContent& level,
                                            std::uint64_t seed) try {
    if (variant_.hull.empty() && variant_.arena.empty()) return level;
    const ExpeditionDef& def = expedition_.def();
    LevelVariant variant{.arena = def.arenas.find(variant_.arena), .seed = seed};
    if (const auto hull = def.hulls.find(variant_.hull)) variant.hulls = {*hull};
    return make_level_variant(def, level, variant);
} catch (const ContentError& error) {
    const bool had_arena = !std::exchange(variant_.arena, {}).empty();
    notices_.add_and_log(fmt::format("The level keeps its own {}. {}",
                                     had_arena ? "terrain" : "hull", error.what()));
    return had_arena ? with_variant(level, seed) : level;
}

// Only the endless mode offers hulls and arenas, and it offers only the hulls that are unlocked.
bool RunTracker::is_variant_an_assist() const {
    if (session_->latest_content() == level_) return false;
    const ExpeditionDef& def = expedition_.def();
    const auto hull = def.hulls.find(variant_.hull);
    return level_ != config_.endless ||
           (hull && !has_unlock(def, store_.career(), def.hulls[*hull].unlock));
}

void RunTracker::begin_level(MatchKind kind, SharedLevelContent level, std::uint64_t seed,
                             bool continues_run) {
    leave_level();
    const auto table_before = session_ ? score_table() : std::nullopt;
    kind_ = kind;
    level_ = std::move(level);
    const MatchSetup setup = setup_for(seed);
    MatchSession::LogAndReplayStreams streams{
        .replay = config_.next_recording ? config_.next_recording() : nullptr,
        .continues_log = is_expedition_fight()};
    if (streams.continues_log) {
        streams.log = expedition_.log();
    } else if (config_.next_log) {
        streams.log = config_.next_log();
    }
    session_.emplace(ReplayHeader{with_variant(level_, seed), setup, pilots_for(level_->assets)},
                     streams);
    // A run is on one table, at one difficulty.
    if (!continues_run || score_table() != table_before || setup.difficulty != run_.difficulty) {
        run_ = {.id = config_.random.next(), .difficulty = setup.difficulty};
        replays_.clear();
    }
    programs_.begin_match(
        seed, is_expedition_fight() ? std::optional(expedition_.saved().id) : std::nullopt);
    run_.seed = seed;
    earlier_levels_score_ = run_.score;
    level_marks_ = {.lab = config_.is_edited || is_variant_an_assist()};
    level_marks_ |= mod_marks(level_->assets);
    is_recorded_ = false;
}

void RunTracker::tick(SeatCommands commands, const ViewOptions& view) {
    const Match& match = session_->match();
    // The match has been rewound from its end. A result reached without the lab keeps its entry.
    if (is_recorded_ && !is_demo() && session_->history().is_live() &&
        !match.world.progress.outcome) {
        save_replay();
        if (!run_.marks.lab) run_.id = config_.random.next();
        is_recorded_ = false;
    }
    level_marks_ |= {.autopilot = std::ranges::any_of(match.pilots,
                                                      [](auto pilot) { return pilot.has_value(); }),
                     .slowed = config_.settings.speed < GameSpeed::Full};
    const bool is_new = session_->history().is_live() && !is_demo();
    const AnnotationsBySeat annotations =
        is_new ? programs_.fly(match, commands) : AnnotationsBySeat{};
    session_->tick(commands, view, annotations);
    if (is_new) programs_.ask(match);
    if (is_expedition_fight())
        expedition_.follow_fight(session_->history().snapshot(), level_marks_);
    if (match.world.progress.outcome) record_result();
}

void RunTracker::record_enemies_met() {
    if (is_practice()) return;
    store_.change_career([&](Career& career) {
        for (const ShipTypeId type : session_->ploy_statistics().enemies_met())
            career.enemies_met.insert(session_->match().content->assets.ships.name(type));
    });
}

void RunTracker::record_result() {
    if (std::exchange(is_recorded_, true)) return;
    programs_.end_match(session_->match(), is_expedition_fight() ? &expedition_.run() : nullptr);
    record_enemies_met();
    // The levels that were flown before the run changed its ranking keep their entry.
    const ScoreRanking ranking_before = run_.marks.ranking();
    run_.marks |= level_marks_;
    if (earlier_levels_score_ > 0 && run_.marks.ranking() != ranking_before)
        run_.id = config_.random.next();
    const World& world = session_->match().world;
    const BestLevelResult result{player_totals(world).score, world.difficulty, level_marks_};
    const bool has_won = world.progress.outcome == MatchOutcome::Cleared;
    if (const Campaign rest = rest_of_mod_campaign(config_, level_); has_won && !rest.empty())
        store_.add_level_record(rest.front().name, result);
    const auto where = position();
    if (!where) return;
    const auto [mode, index] = *where;
    run_.score = earlier_levels_score_ + result.score;
    run_.reached = mode->progress(index, world);
    run_.date = platform::local_date();
    if (mode->record_win != nullptr && has_won) mode->record_win(config_, index, result, store_);
    if (run_.score > 0) store_.add_run(*score_table(), run_);
}

void RunTracker::save_replay() {
    // A game that is abandoned at once does not replace the replay of the game before it.
    constexpr Ticks min_length{3 * ticks_per_second};
    if (is_practice() ||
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
    if (!where) return level_after_first(rest_of_mod_campaign(config_, level_));
    const std::vector<SharedLevelContent> levels = where->mode->levels(config_);
    return where->index + 1 < levels.size() ? levels[where->index + 1] : nullptr;
}

}  // namespace toroids
