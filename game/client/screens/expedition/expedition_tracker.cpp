// Starts, resumes and advances an Expedition, and saves it after every change.
#include "client/screens/expedition/expedition_tracker.hpp"

#include "client/screens/expedition/career_progress.hpp"
#include "client/screens/expedition/map_contents.hpp"
#include "client/screens/mods/mods_in_use.hpp"
#include "match/event_log.hpp"
#include "platform/environment.hpp"
#include "sim/modes/scoring.hpp"

namespace toroids {

const ExpeditionDef& ExpeditionTracker::def() const {
    if (run_def_) return *run_def_;
    if (!def_) def_ = config_.load_expedition();
    return *def_;
}

void ExpeditionTracker::replace_def(std::shared_ptr<const ExpeditionDef> fresh) {
    def_ = std::move(fresh);
    if (is_being_played()) fit_run_to_definitions();
}

void ExpeditionTracker::fit_run_to_definitions() {
    run_def_ = with_map_contents(def_, saved_.map_contents);
    saved_.map_contents = map_contents_of(*run_def_);
    clamp_to_definitions(*run_def_, saved_.run);
}

void ExpeditionTracker::start(RunSetup setup, bool is_daily) {
    leave();
    const Career& career = store_.career();
    const auto is_locked = [&](const std::string& hull) {
        return !has_unlock(def(), career, def().hulls[*def().hulls.find(hull)].unlock);
    };
    const bool skips_a_lock = !is_daily && (setup.rank > highest_open_rank(def(), career) ||
                                            std::ranges::any_of(setup.hulls, is_locked));
    if (!is_daily) setup.locks = locks_of(def(), career);
    const RunMarks marks{.autopilot = config_.pilot.has_value(),
                         .lab = skips_a_lock || config_.is_edited};
    take_over({.id = config_.random.next(),
               .date = platform::local_date(),
               .is_daily = is_daily,
               .marks = marks,
               .run = start_run(def(), std::move(setup)),
               .map_contents = map_contents_of(def())});
    save();
}

void ExpeditionTracker::resume() {
    def();  // An error in the definitions is thrown before anything changes.
    take_over(*store_.expedition());
    if (run().phase == RunPhase::Fight) write_log(sector_line(def(), run()));
}

void ExpeditionTracker::take_over(SavedRun saved) {
    const bool is_logged = !run().seats.empty() && saved.id == saved_.id;
    saved_ = std::move(saved);
    fit_run_to_definitions();
    report_.reset();
    // With the setting on one player, the second seat of a co-op run is flown as it was before.
    if (const CoopMode players = config_.settings.players; players != CoopMode::Solo)
        saved_.has_autopilot_partner = players == CoopMode::WithAutopilot;
    autopilots_ = {config_.pilot.has_value(), saved_.has_autopilot_partner};
    if (is_logged) return;
    log_ = config_.next_log ? config_.next_log() : nullptr;
    write_log(start_line({.seed = run().setup.seed,
                          .difficulty = run().setup.difficulty,
                          .seats = run().seats.size()}));
}

void ExpeditionTracker::write_log(const std::string& line) {
    if (log_) *log_ << line << std::flush;
}

std::optional<RunEffects> ExpeditionTracker::choose(const RunChoice& choice) {
    saved_.marks |= {.autopilot = is_autopilots_turn(), .lab = config_.is_edited};
    const std::optional<RunEffects> outcome = apply_choice(def(), saved_.run, choice);
    save();
    if (std::holds_alternative<run_choice::GoTo>(choice)) write_log(sector_line(def(), run()));
    return outcome;
}

void ExpeditionTracker::add_marks(const RunMarks& marks) {
    if (!saved_.is_under_way()) return;
    const RunMarks before = saved_.marks;
    saved_.marks |= marks;
    if (saved_.marks != before) save();
}

bool ExpeditionTracker::is_all_autopilot() const {
    return std::ranges::count(std::span(autopilots_).first(run().seats.size()), false) == 0;
}

void ExpeditionTracker::toggle_autopilot(std::size_t seat) {
    if (seat < run().seats.size()) autopilots_.at(seat) = !autopilots_.at(seat);
}

bool ExpeditionTracker::is_autopilots_turn() const {
    return run().is_by_turns() ? is_on_autopilot(run().active_seat) : is_all_autopilot();
}

void ExpeditionTracker::follow_fight(const MatchSnapshot& snapshot, const RunMarks& marks) {
    const Match& match = snapshot.match;
    for (std::size_t seat = 0; seat < match.pilots.size(); ++seat)
        autopilots_.at(seat) = match.pilots[seat].has_value();
    add_marks(marks);
    // A reload may have moved the run back to the map.
    if (report_ || run().phase != RunPhase::Fight) return;
    if (!match.world.progress.outcome) {
        if (record_lost_ships(saved_.run, match.world)) save();
        return;
    }
    const SectorPlan sector = current_sector(def(), run());
    const FightSummary summary =
        finish_fight(def(), saved_.run, match, snapshot.ploy_statistics, snapshot.habits);
    int ships_lost = 0;
    for (const PlayerState& player : match.world.players) ships_lost += player.deaths;
    report_ = {.sector = sector.name,
               .summary = summary,
               .reward = summary.is_cleared ? sector.reward : RunEffects{},
               .ploys = snapshot.ploy_statistics,
               .content = match.content,
               .score = player_totals(match.world).score,
               .time = match.world.now,
               .ships_lost = ships_lost,
               .earned = save()};
}

std::vector<std::string> ExpeditionTracker::save() {
    saved_.marks |= mod_marks(def().assets);
    saved_.needs = game_changing_mods(def().assets);
    const Career before = store_.career();
    std::vector<std::string> earned;
    store_.change_career([&](Career& career) {
        if (run().is_over()) career.add_run(saved_.record());
        CareerTotals* const totals = career.totals_for(saved_.marks.ranking());
        if (!totals) return;
        totals->raise_to({.regions = run().regions_cleared(),
                          .rank_won = run().phase == RunPhase::Won ? run().setup.rank : 0,
                          .counters = run().counters});
        earned = newly_earned(def(), before, career);
    });
    saved_.earned.insert(saved_.earned.end(), earned.begin(), earned.end());
    store_.save_expedition(saved_);
    return earned;
}

}  // namespace toroids
