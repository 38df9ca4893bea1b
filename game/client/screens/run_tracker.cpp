#include "client/screens/run_tracker.hpp"

#include <fmt/chrono.h>

#include "sim/modes/scoring.hpp"

namespace toroids {

RunTracker::RunTracker(GameConfig& programme, SaveStore& store)
    : programme_(programme), store_(store) {
    endless_seed = programme_.seed.value_or(fresh_seed());
}

std::uint64_t RunTracker::fresh_seed() {
    constexpr std::size_t six_digits = 1000000;
    return programme_.luck.below(six_digits);
}

void RunTracker::start_demo() {
    // It skips its empty opening.
    constexpr int head_start = 8 * ticks_a_second;
    leave();
    level_ = programme_.endless;
    const Assets& assets = level_->assets;
    session_.emplace(
        ReplayHeader{level_, {.seed = fresh_seed()}, {assets.ships[assets.player_ship].brain}},
        std::nullopt);
    is_exhibit_ = false;
    is_demo_ = true;
    for (int i = 0; i < head_start; ++i)
        session_->tick({}, {.comfort = programme_.settings.comfort});
}

std::uint64_t RunTracker::seed_for(const LevelRef& level) {
    return level == programme_.endless ? endless_seed : programme_.seed.value_or(fresh_seed());
}

void RunTracker::start(LevelRef level, bool goes_on) {
    const std::uint64_t seed = seed_for(level);
    leave();
    is_exhibit_ = false;
    begin(std::move(level), seed, goes_on);
}

void RunTracker::exhibit(LevelRef level) {
    const std::uint64_t seed = seed_for(level);
    leave();
    is_exhibit_ = true;
    begin(std::move(level), seed, false);
}

void RunTracker::restart() { begin(level_, seed_for(level_), false); }

void RunTracker::start_afresh() {
    if (is_demo_) {
        start_demo();
    } else {
        begin(level_, run_.seed, false);
    }
}

void RunTracker::begin(LevelRef level, std::uint64_t seed, bool goes_on) {
    leave();
    const Settings& settings = programme_.settings;
    const BrainId autopilot = level->assets.ships[level->assets.player_ship].brain;
    const PlayerSetup crew = is_exhibit_ ? PlayerSetup::Solo : settings.crew;
    const MatchSetup setup{.seed = seed,
                           .difficulty = settings.difficulty,
                           .seats = crew == PlayerSetup::Solo ? 1U : 2U};
    SeatPilots pilots{is_exhibit_ ? programme_.pilot.value_or(autopilot) : programme_.pilot};
    if (crew == PlayerSetup::WithAutopilot) pilots[1] = programme_.partner.value_or(autopilot);

    const auto mode_before = session_ ? mode() : std::nullopt;
    level_ = std::move(level);
    std::ostream* const recording =
        programme_.next_recording ? programme_.next_recording() : nullptr;
    std::ostream* const log = programme_.next_log ? programme_.next_log() : nullptr;
    session_.emplace(ReplayHeader{level_, setup, pilots},
                     MatchSession::OutputStreams{log, recording});
    // A run is on one table, at one difficulty.
    if (!goes_on || mode() != mode_before || setup.difficulty != run_.difficulty) {
        run_ = {.id = programme_.luck.next(), .difficulty = setup.difficulty};
        replays_.clear();
    }
    run_.seed = setup.seed;
    banked_ = run_.score;
    marks_ = {.lab = programme_.is_edited};
    is_demo_ = is_settled_ = false;
}

void RunTracker::tick(std::span<const Command> commands, const ViewOptions& viewing) {
    const Match& match = session_->match();
    // It has been rewound from its end. What it came to without the lab stays on record.
    if (is_settled_ && !is_demo_ && session_->history().is_live() &&
        !match.world.progress.outcome) {
        keep_replay();
        if (!run_.marks.lab) run_.id = programme_.luck.next();
        is_settled_ = false;
    }
    marks_ |= {.autopilot =
                   std::ranges::any_of(match.pilots, [](auto pilot) { return pilot.has_value(); }),
               .slowed = programme_.settings.speed < GameSpeed::Full};
    session_->tick(commands, viewing);
    if (match.world.progress.outcome) settle();
}

void RunTracker::settle() {
    if (std::exchange(is_settled_, true) || !mode()) return;
    const World& world = session_->match().world;
    const std::int64_t score = totals_of(world).score;
    run_.score = banked_ + score;
    run_.reached = stop() ? static_cast<int>(*stop()) + 1 : world.progress.waves_started;
    const std::time_t now = std::time(nullptr);
    run_.date = fmt::format("{:%Y-%m-%d}", *std::localtime(&now));
    run_.marks |= marks_;
    if (stop() && world.progress.outcome == MatchOutcome::Cleared)
        store_.add_clearance(programme_.campaign[*stop()].name, {score, world.difficulty, marks_});
    if (run_.score > 0) store_.add_run(*mode(), run_);
}

void RunTracker::keep_replay() {
    // A false start does not push out the game before it.
    constexpr Ticks shortest{3 * ticks_a_second};
    if (is_exhibit_ || (session_->history().end() < shortest && run_.score == banked_)) return;
    auto replay = session_->take_replay();
    if (!replay) return;
    replays_[stop().value_or(0) + 1] = std::move(*replay);
    store_.add_replays(run_, replays_);
}

void RunTracker::leave() {
    if (!session_) return;
    session_->seek(session_->history().end());
    settle();
    keep_replay();
    session_->leave();
}

std::optional<std::size_t> RunTracker::stop() const {
    const auto& campaign = programme_.campaign;
    const auto found = std::ranges::find(campaign, level_, &GameConfig::CampaignLevel::level);
    if (found == campaign.end()) return std::nullopt;
    return static_cast<std::size_t>(found - campaign.begin());
}

std::optional<GameMode> RunTracker::mode() const {
    const bool is_coop = session_->match().world.players.size() > 1;
    if (stop()) return is_coop ? GameMode::CampaignCoop : GameMode::Campaign;
    if (level_ != programme_.endless) return std::nullopt;
    return is_coop ? GameMode::EndlessCoop : GameMode::Endless;
}

LevelRef RunTracker::next_level() const {
    const bool has_next = stop() && *stop() + 1 < programme_.campaign.size();
    return has_next ? programme_.campaign[*stop() + 1].level : nullptr;
}

const LevelRecord* RunTracker::clearance_of(std::size_t stop) const {
    const auto& cleared = store_.campaign().cleared;
    const auto found = cleared.find(programme_.campaign[stop].name);
    return found != cleared.end() ? &found->second : nullptr;
}

std::size_t RunTracker::frontier() const {
    std::size_t stop = 0;
    while (stop < programme_.campaign.size() && clearance_of(stop) != nullptr) ++stop;
    return stop;
}

bool RunTracker::is_open(std::size_t stop) const {
    return stop == 0 || clearance_of(stop - 1) != nullptr || clearance_of(stop) != nullptr;
}

}  // namespace toroids
