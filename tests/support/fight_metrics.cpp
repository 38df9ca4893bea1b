#include "support/fight_metrics.hpp"

#include <fmt/format.h>

#include "brains/think.hpp"
#include "match/ploy_statistics.hpp"

namespace toroids::test {
namespace {

const Assets& assets_with_plain_brains() {
    static const Assets assets =
        load_assets(source_dir() / "tests/data/plain", source_dir() / "assets", vocabulary());
    return assets;
}

// Draws places in the arena that are clear of each other.
class LayoutPlaces {
public:
    explicit LayoutPlaces(Random& random) : random_(&random) {}

    Vec2 next(float radius) {
        while (true) {
            const float x = random_->between(0, space_.size().x);
            const Vec2 at{x, random_->between(0, space_.size().y)};
            const bool is_clear = std::ranges::all_of(taken_, [&](const Mover& other) {
                return space_.distance(other.at, space_.point(at)) > other.radius + radius;
            });
            if (!is_clear) continue;
            taken_.push_back({space_.point(at), {}, radius});
            return at;
        }
    }

private:
    Random* random_;
    Space space_{{1920, 1080}, Wrap::Both};
    std::vector<Mover> taken_;
};

std::string toml_pair(Vec2 at) { return fmt::format("[{:.0f}, {:.0f}]", at.x, at.y); }

std::string ship_table(std::string_view type, Vec2 at, std::string_view brain = "") {
    return fmt::format("[[ship]]\ntype = '{}'\nat = {}\n{}", type, toml_pair(at),
                       brain.empty() ? "" : fmt::format("brain = '{}'\n", brain));
}

std::string force_tables(const FightSetup& setup, std::uint64_t seed, LayoutPlaces& places) {
    const auto extra = static_cast<int>(seed % 3);
    std::string toml;
    if (setup.force == EnemyForce::Hunters) {
        for (int i = 0; i <= extra; ++i)
            toml +=
                ship_table("hunter", places.next(90), setup.has_plain_brains ? "plain_hunter" : "");
        return seed % 2 == 0 ? toml + ship_table("depot", places.next(100)) : toml;
    }
    const Vec2 at = places.next(230);
    if (!setup.has_plain_brains)
        return fmt::format(
            "[[squad]]\nname = 'led'\nships = {{ leader = 1, raider = {} }}\nat = {}\n", 3 + extra,
            toml_pair(at));
    toml = ship_table("leader", at, "plain_raider");
    for (int i = 0; i < 3 + extra; ++i) {
        const Vec2 place = at + direction(degrees(72) * static_cast<float>(i)) * 90;
        toml += ship_table("raider",
                           {std::fmod(place.x + 1920, 1920.0f), std::fmod(place.y + 1080, 1080.0f)},
                           "plain_raider");
    }
    return toml;
}

bool has_enemy(const Match& match) {
    return std::ranges::any_of(match.world.ships, [&](const Ship& ship) {
        return match.content->level.is_hostile(ship.team) && is_combatant(ship, *match.content);
    });
}

template <class Predicate>
void play_until(const std::shared_ptr<const GameContent>& level, const MatchSetup& setup,
                const std::string& pilot, FightTotals& totals, Predicate is_over) {
    TickReport report;
    Match match = start_match(level, setup, {level->assets.brains.find(pilot)}, report);
    PloyStatistics statistics;
    while (!match.world.progress.outcome && !is_over(match)) {
        report.clear();
        tick(match, {}, report);
        statistics.record(match, report);
        totals.seconds += tick_seconds;
        if (!has_enemy(match)) totals.empty_seconds += tick_seconds;
        totals.hits +=
            static_cast<int>(std::ranges::count_if(report.events, [](const Event& event) {
                const auto* hit = std::get_if<event::ShipHit>(&event);
                return hit != nullptr && hit->ship.seat && hit->damage.source;
            }));
    }
    if (match.world.progress.outcome == MatchOutcome::Cleared) ++totals.cleared;
    for (const auto& tally : statistics.ranked(level->assets.ploys)) {
        PloyOutcomes& outcomes = totals.ploys[level->assets.ploys.name(tally.ploy)];
        outcomes = {outcomes.tries + tally.tries, outcomes.landed + tally.landed};
    }
}

}  // namespace

std::shared_ptr<const GameContent> fight_level(const FightSetup& setup, std::uint64_t seed) {
    Random random{seed};
    LayoutPlaces places(random);
    std::string toml = fmt::format(
        "format = 1\nobjective = 'survive'\ntime_limit = 60\n"
        "rules.ships.player.hull.health = 1000\n{}[player]\nat = {}\n",
        setup.has_shield ? "" : "rules.ships.player.abilities.shield = 0\n",
        toml_pair(places.next(330)));
    toml += force_tables(setup, seed, places);
    for (auto rocks = static_cast<int>(random.between(2, 8)); rocks > 0; --rocks) {
        const Vec2 at = places.next(110);
        const Vec2 course = direction(random.angle());
        toml += fmt::format("[[rock]]\nsize = {}\nat = {}\nvelocity = {}\n", 2 + rocks % 3,
                            toml_pair(at), toml_pair(course * random.between(10, 70)));
    }
    return std::make_shared<const GameContent>(
        read_level(parse_toml(toml, "fight.toml"), assets_with_plain_brains()));
}

FightTotals measure_fights(const FightSetup& setup, std::span<const std::uint64_t> fight_seeds) {
    constexpr Ticks time_to_spawn{3 * ticks_per_second};
    FightTotals totals;
    for (const std::uint64_t seed : fight_seeds)
        play_until(fight_level(setup, seed), {.seed = seed}, setup.pilot, totals,
                   [&](const Match& match) {
                       return match.world.now > time_to_spawn && !has_enemy(match);
                   });
    return totals;
}

void measure_level(const std::shared_ptr<const GameContent>& level, const MatchSetup& setup,
                   const std::string& pilot, FightTotals& totals) {
    play_until(level, setup, pilot, totals,
               [](const Match& match) { return match.world.now >= to_ticks(300); });
}

}  // namespace toroids::test
