#include "support/fairness_metrics.hpp"

#include <map>
#include <set>

namespace toroids::test {
namespace {

constexpr Ticks second{ticks_per_second};

// Accumulates FairnessMetrics from the simulation's events alone.
class FairnessMonitor {
public:
    FairnessMonitor(const World& world, const GameRules& rules, FairnessMetrics& sum)
        : world_(world), rules_(rules), sum_(sum) {}

    FairnessMetrics::HitsAndDeathsOverTime& current_period() const {
        const bool is_just_after = shield_ends_ && world_.now < *shield_ends_ + second;
        return is_just_after ? sum_.after_shield : sum_.other_times;
    }

    bool is_under_spawn_shield() const { return shield_ends_ && world_.now < *shield_ends_; }

    void operator()(const event::SpawnWarningShown& e) { marks_.emplace_back(e.at, world_.now); }

    void operator()(const event::ShipSpawned& e) {
        if (e.ship.seat) shield_ends_ = world_.now + rules_.pacing.spawn_shield;
        // A turret spawns inside its carrier's spawn mark, and has no mark of its own.
        const Ship* ship = find_by_id(world_.ships, e.ship.ship);
        const bool was_marked =
            ship != nullptr && ship->mount
                ? marked_.contains(ship->mount->carrier)
                : std::ranges::any_of(marks_, [&](const auto& mark) {
                      return mark.first == e.at && world_.now - mark.second >= second;
                  });
        if (was_marked) marked_.insert(e.ship.ship);
    }

    void operator()(const event::WindUpStarted& e) {
        first_wind_up_.try_emplace(e.ship.ship, world_.now);
    }

    void operator()(const event::PickupCollected& e) {
        if (e.item == PickupKind::Bomb) first_fuse_.try_emplace(e.ship.ship, world_.now);
    }

    void operator()(const event::ShipHit& e) {
        if (!e.ship.seat) return;
        ++current_period().hits;
        if (e.health == 0) ++current_period().deaths;
        if (!e.damage.source || e.damage.source->team == e.ship.team) return;
        ++sum_.enemy_hits;
        const ShipId source = e.damage.source->ship;
        const auto gave_time = [&](const std::map<ShipId, Ticks>& warnings) {
            return warnings.contains(source) && world_.now - warnings.at(source) >= to_ticks(0.3f);
        };
        const bool was_warned = gave_time(first_wind_up_) ||
                                (e.damage.cause == DamageCause::Blast && gave_time(first_fuse_));
        if (!marked_.contains(source) || !was_warned) ++sum_.unwarned_hits;
    }

    void operator()(const auto& /*harmless*/) {}

private:
    const World& world_;
    const GameRules& rules_;
    FairnessMetrics& sum_;
    std::optional<Ticks> shield_ends_;
    std::vector<std::pair<Point, Ticks>> marks_;
    std::set<ShipId> marked_;
    std::map<ShipId, Ticks> first_wind_up_;
    std::map<ShipId, Ticks> first_fuse_;
};

}  // namespace

void measure_fairness(const std::shared_ptr<const GameContent>& level, const MatchSetup& setup,
                      const std::string& pilot, FairnessMetrics& sum) {
    TestMatch game(level, setup, pilot);
    const World& world = game.world();
    FairnessMonitor monitor(world, level->assets.rules, sum);
    while (!world.progress.outcome && world.now < to_ticks(300)) {
        game.tick();
        for (const Event& event : game.report.events) std::visit(monitor, event);
        if (world.any_player() != nullptr && !monitor.is_under_spawn_shield())
            monitor.current_period().time += Ticks{1};
    }
}

}  // namespace toroids::test
