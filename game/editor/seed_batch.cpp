#include "editor/seed_batch.hpp"

#include <fmt/format.h>

namespace toroids::editor {

SeedBatch::SeedBatch(std::shared_ptr<const GameContent> level, Difficulty difficulty,
                     const AutopilotsBySeat& pilots)
    : level_(std::move(level)), difficulty_(difficulty), pilots_(pilots) {}

void SeedBatch::advance(int count) {
    const Ticks limit = std::max(max_length, level_->level.time_limit.value_or(Ticks{}));
    for (; count > 0 && !is_done(); --count) {
        const std::uint64_t seed = games_.size() + 1;
        if (!match_) match_ = start_match(level_, {seed, difficulty_}, pilots_, report_);
        report_.clear();
        tick(*match_, {}, report_);
        record_deaths();
        const World& world = match_->world;
        if (!world.progress.outcome && world.now < limit) continue;
        games_.push_back({seed, world.progress.outcome.value_or(MatchOutcome::Timeout), world.now});
        match_.reset();
    }
}

void SeedBatch::record_deaths() {
    const World& world = match_->world;
    for (const Event& event : report_.events) {
        const auto* loss = std::get_if<event::ShipDestroyed>(&event);
        if (loss == nullptr || loss->wreck.seat != PlayerSeat{}) continue;
        std::string cause = damage_cause_names.at(index_of(loss->damage.cause));
        if (const auto& source = loss->damage.source) {
            const std::string& type = level_->assets.ships.name(source->type);
            cause = fmt::format("{} {}", type,
                                loss->damage.cause == DamageCause::Ship ? "collision" : cause);
        }
        deaths_.push_back(
            {games_.size() + 1, world.now, world.level_coordinates(loss->wreck.body.at), cause});
    }
}

std::size_t SeedBatch::cleared_count() const {
    return static_cast<std::size_t>(
        std::ranges::count(games_, MatchOutcome::Cleared, &Game::outcome));
}

std::optional<Ticks> SeedBatch::median_clear_time() const {
    std::vector<Ticks> times;
    for (const Game& game : games_) {
        if (game.outcome == MatchOutcome::Cleared) times.push_back(game.length);
    }
    if (times.empty()) return std::nullopt;
    std::ranges::sort(times);
    return times[times.size() / 2];
}

}  // namespace toroids::editor
