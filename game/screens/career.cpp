#include "screens/career.hpp"

#include <fmt/chrono.h>

#include "sim/scoring.hpp"

namespace toroids {

Career::Career(Programme& programme, Store& store) : programme_(programme), store_(store) {
    endless_seed = programme_.seed.value_or(fresh_seed());
}

std::uint64_t Career::fresh_seed() {
    constexpr std::size_t six_digits = 1000000;
    return programme_.luck.below(six_digits);
}

void Career::start_demo() {
    // It skips its empty opening.
    constexpr int head_start = 8 * ticks_a_second;
    settle();
    const Assets& assets = programme_.endless->assets;
    session_.emplace(programme_.endless, Setup{.seed = fresh_seed()},
                     Pilots{assets.ships[assets.player_ship].brain}, nullptr);
    is_demo_ = true;
    for (int i = 0; i < head_start; ++i)
        session_->tick({}, {.comfort = programme_.settings.comfort});
}

void Career::start(LevelRef level, bool goes_on) {
    settle();
    const Settings& settings = programme_.settings;
    const Assets& assets = level->assets;
    const Setup setup{
        .seed = level == programme_.endless ? endless_seed : programme_.seed.value_or(fresh_seed()),
        .difficulty = settings.difficulty,
        .seats = settings.crew == Crew::Solo ? 1U : 2U};
    Pilots pilots{programme_.pilot};
    if (settings.crew == Crew::WithAutopilot)
        pilots[1] = programme_.partner.value_or(assets.ships[assets.player_ship].brain);
    const auto mode_before = session_ ? mode() : std::nullopt;
    session_.emplace(std::move(level), setup, pilots, programme_.log);

    // A run is on one table, at one difficulty.
    if (!goes_on || mode() != mode_before || setup.difficulty != run_.difficulty)
        run_ = {.id = programme_.luck.next(), .difficulty = setup.difficulty};
    run_.seed = setup.seed;
    banked_ = run_.score;
    marks_ = {.lab = programme_.is_edited};
    is_demo_ = is_settled_ = false;
}

void Career::tick(std::span<const Command> commands, const Viewing& viewing) {
    const Match& match = session_->match();
    marks_ |= {.autopilot = std::ranges::any_of(match.pilots, &std::optional<BrainId>::has_value),
               .slowed = programme_.settings.speed < Speed::Full};
    session_->tick(commands, viewing);
    if (match.world.progress.outcome) settle();
}

void Career::settle() {
    if (std::exchange(is_settled_, true) || !mode()) return;
    const World& world = session_->match().world;
    const std::int64_t score = totals_of(world).score;
    run_.score = banked_ + score;
    run_.reached = stop() ? static_cast<int>(*stop()) + 1 : world.progress.waves_started;
    run_.date = fmt::format("{:%Y-%m-%d}", fmt::localtime(std::time(nullptr)));
    run_.marks |= marks_;
    if (stop() && world.progress.outcome == Outcome::Cleared)
        store_.add_clearance(programme_.campaign[*stop()].name, {score, world.difficulty, marks_});
    if (run_.score > 0) store_.add_run(*mode(), run_);
}

std::optional<std::size_t> Career::stop() const {
    const auto& campaign = programme_.campaign;
    const auto found =
        std::ranges::find(campaign, session_->match().content, &Programme::Stop::level);
    if (found == campaign.end()) return std::nullopt;
    return static_cast<std::size_t>(found - campaign.begin());
}

std::optional<Mode> Career::mode() const {
    const bool is_coop = session_->match().world.players.size() > 1;
    if (stop()) return is_coop ? Mode::CampaignCoop : Mode::Campaign;
    if (session_->match().content != programme_.endless) return std::nullopt;
    return is_coop ? Mode::EndlessCoop : Mode::Endless;
}

LevelRef Career::next_level() const {
    const bool has_next = stop() && *stop() + 1 < programme_.campaign.size();
    return has_next ? programme_.campaign[*stop() + 1].level : nullptr;
}

const Clearance* Career::clearance_of(std::size_t stop) const {
    const auto& cleared = store_.campaign().cleared;
    const auto found = cleared.find(programme_.campaign[stop].name);
    return found != cleared.end() ? &found->second : nullptr;
}

std::size_t Career::frontier() const {
    std::size_t stop = 0;
    while (stop < programme_.campaign.size() && clearance_of(stop) != nullptr) ++stop;
    return stop;
}

bool Career::is_open(std::size_t stop) const {
    return stop == 0 || clearance_of(stop - 1) != nullptr || clearance_of(stop) != nullptr;
}

}  // namespace toroids
