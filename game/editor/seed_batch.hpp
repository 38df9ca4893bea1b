// Plays a level with a bot on a run of seeds, as `sim --runs` does. It works in slices, so that the
// editor stays responsive with no thread.
#pragma once

#include "match/match.hpp"

namespace toroids::editor {

class SeedBatch {
public:
    static constexpr std::size_t seed_count = 20;
    /// A game with no outcome by now is stopped, unless the level has a longer limit of its own.
    static constexpr Ticks max_length{300 * ticks_per_second};

    struct Game {
        std::uint64_t seed = 0;
        MatchOutcome outcome{};
        Ticks length;
    };
    /// The loss of one of the pilot's ships.
    struct Death {
        std::uint64_t seed = 0;
        Ticks time;
        Vec2 at;
        std::string cause;  ///< Such as "rock" or "raider shot".
    };

    /// `level` must have a player, and the first of `pilots` must be a brain.
    SeedBatch(std::shared_ptr<const GameContent> level, Difficulty difficulty,
              const AutopilotsBySeat& pilots);

    /// Plays up to `count` more ticks.
    void advance(int count);
    bool is_done() const { return games_.size() == seed_count; }

    const std::shared_ptr<const GameContent>& level() const { return level_; }
    const std::string& pilot_name() const {
        return level_->assets.brains.name(*brain_of(pilots_[0]));
    }
    /// The games that have ended, from seed 1.
    std::span<const Game> games() const { return games_; }
    std::span<const Death> deaths() const { return deaths_; }
    std::size_t cleared_count() const;
    std::optional<Ticks> median_clear_time() const;

private:
    void record_deaths();

    std::shared_ptr<const GameContent> level_;
    Difficulty difficulty_;
    AutopilotsBySeat pilots_;
    std::optional<Match> match_;
    TickReport report_;
    std::vector<Game> games_;
    std::vector<Death> deaths_;
};

}  // namespace toroids::editor
