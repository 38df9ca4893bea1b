#include "expedition/region_map.hpp"

#include <algorithm>

#include "expedition/shuffle.hpp"

namespace toroids {
namespace {

// Deals definitions in a shuffled order, so that none repeats until all that fit have been used.
template <class Id>
class ShuffleBag {
public:
    template <class Definition>
    ShuffleBag(const DefinitionTable<Id, Definition>& table, Random& random) {
        for (std::size_t i = 0; i < table.all().size(); ++i) order_.push_back(static_cast<Id>(i));
        order_ = shuffled(std::move(order_), random);
    }

    // At least one definition must fit.
    template <class Predicate>
    Id deal(Predicate fits) {
        const auto found = std::ranges::find_if(order_, fits);
        std::rotate(found, found + 1, order_.end());
        return order_.back();
    }
    Id deal() {
        return deal([](Id) { return true; });
    }

private:
    std::vector<Id> order_;
};

// No boss ends two regions, unless a region has no other.
BossId boss_of(const ExpeditionDef& def, Random random, std::size_t region) {
    std::vector<BossId> met;
    for (const RegionDef& each : std::span(def.regions).first(region + 1)) {
        const std::vector<BossId> order = shuffled(each.bosses, random);
        const auto fresh = std::ranges::find_if(
            order, [&](BossId boss) { return std::ranges::count(met, boss) == 0; });
        met.push_back(fresh != order.end() ? *fresh : order.front());
    }
    return met.back();
}

// Walks down both columns at once, so every sector has a lane in and a lane out, and none cross.
void join_columns(std::vector<SectorPlan>& from, std::size_t next_rows, Random& random) {
    constexpr float diagonal_chance = 0.25f;
    std::size_t row = 0;
    std::size_t next = 0;
    from[0].next_rows.push_back(0);
    while (row + 1 < from.size() || next + 1 < next_rows) {
        // The walk steps down whichever column it is less far down, so that lanes stay short.
        const float lead = static_cast<float>(row + 1) / static_cast<float>(from.size()) -
                           static_cast<float>(next + 1) / static_cast<float>(next_rows);
        if (row + 1 < from.size() && next + 1 < next_rows && random.chance(diagonal_chance)) {
            ++row;
            ++next;
        } else if (lead < 0 || (lead == 0 && random.chance(0.5f))) {
            ++row;
        } else {
            ++next;
        }
        from[row].next_rows.push_back(next);
    }
}

class RegionMapGenerator {
public:
    RegionMapGenerator(const ExpeditionDef& def, std::size_t region, Random random,
                       Random event_random)
        : def_(def),
          region_(region),
          random_(random),
          arenas_(def.arenas, random_),
          garrisons_(def.garrisons, random_),
          hazards_(def.hazards, random_),
          events_(def.events, event_random),
          names_(shuffled(def.regions[region].places, random_)) {
        // All the regions deal from one order of events, so that a run sees few of them twice.
        for (const RegionDef& earlier : std::span(def.regions).first(region)) {
            for (const auto& column : earlier.columns) {
                for (auto count = std::ranges::count(column, SectorKind::RunEvent); count > 0;
                     --count)
                    events_.deal();
            }
        }
    }

    RegionMap generate(BossId boss) {
        const auto& columns = def_.regions[region_].columns;
        RegionMap map;
        for (const std::vector<SectorKind>& kinds : columns) {
            const float progress =
                static_cast<float>(map.size()) / static_cast<float>(columns.size());
            std::vector<SectorPlan>& column = map.emplace_back();
            for (const SectorKind kind : shuffled(kinds, random_))
                column.push_back(plan_sector(kind, progress, column));
        }
        map.push_back({plan_sector(SectorKind::Boss, 1, {})});
        SectorPlan& last = map.back().front();
        last.boss = boss;
        last.name = def_.bosses[boss].title;
        if (region_ + 1 == def_.regions.size()) last.reward = {};
        for (std::size_t column = 0; column + 1 < map.size(); ++column)
            join_columns(map[column], map[column + 1].size(), random_);
        return map;
    }

private:
    // Draws an index by its odds. One that is already in the column is unlikely, so that the
    // sectors between which a player chooses differ.
    template <class IsTaken>
    std::size_t draw_unlike(std::vector<float> odds, IsTaken is_taken) {
        constexpr float repeat_factor = 0.02f;
        for (std::size_t i = 0; i < odds.size(); ++i) odds[i] *= is_taken(i) ? repeat_factor : 1;
        return random_.weighted(odds, [](float weight) { return weight; });
    }

    void plan_battle(SectorPlan& sector, std::span<const SectorPlan> column) {
        const auto& objective_odds = def_.sectors.objective_odds;
        sector.objective = static_cast<SectorObjective>(
            draw_unlike({objective_odds.begin(), objective_odds.end()}, [&](std::size_t i) {
                return std::ranges::any_of(column, [&](const SectorPlan& other) {
                    return is_fight(other.kind) && index_of(other.objective) == i;
                });
            }));
        const std::vector<RewardDef>& rewards = def_.economy.battle_rewards;
        std::vector<float> reward_odds(rewards.size());
        std::ranges::transform(rewards, reward_odds.begin(), &RewardDef::odds);
        sector.reward =
            rewards[draw_unlike(reward_odds, [&](std::size_t i) {
                return std::ranges::any_of(column, [&](const SectorPlan& other) {
                    return is_fight(other.kind) && other.reward.offer == rewards[i].effects.offer;
                });
            })].effects;
    }

    SectorPlan plan_sector(SectorKind kind, float progress, std::span<const SectorPlan> column) {
        SectorPlan sector{.kind = kind,
                          .name = names_[named_++ % names_.size()],
                          .seed = random_.next(),
                          .region = region_,
                          .progress = progress};
        if (kind == SectorKind::RunEvent) sector.event = events_.deal();
        if (!is_fight(kind)) return sector;
        if (kind == SectorKind::Battle) {
            plan_battle(sector, column);
        } else {
            sector.objective =
                kind == SectorKind::Boss ? SectorObjective::Boss : SectorObjective::Clear;
            sector.reward =
                kind == SectorKind::Boss ? def_.economy.boss_reward : def_.economy.elite_reward;
        }
        const bool needs_room =
            kind == SectorKind::Boss || sector.objective == SectorObjective::Escort;
        sector.arena =
            arenas_.deal([&](ArenaId id) { return !needs_room || def_.arenas[id].is_open; });
        sector.garrison = garrisons_.deal([&](GarrisonId id) {
            return std::cmp_less_equal(def_.garrisons[id].from_region, region_ + 1);
        });
        // The first hazard is the mildest, and a boss is hazard enough.
        sector.hazard = kind == SectorKind::Boss ? HazardId{} : hazards_.deal();
        return sector;
    }

    const ExpeditionDef& def_;
    std::size_t region_;
    Random random_;
    ShuffleBag<ArenaId> arenas_;
    ShuffleBag<GarrisonId> garrisons_;
    ShuffleBag<HazardId> hazards_;
    ShuffleBag<RunEventId> events_;
    std::vector<std::string> names_;
    std::size_t named_ = 0;
};

}  // namespace

RegionMap generate_region_map(const ExpeditionDef& def, std::uint64_t run_seed,
                              std::size_t region) {
    Random random = Random{run_seed}.fork();
    const Random boss_random = random.fork();
    const Random event_random = random.fork();
    for (std::size_t i = 0; i < region; ++i) random.next();
    return RegionMapGenerator(def, region, random.fork(), event_random)
        .generate(boss_of(def, boss_random, region));
}

}  // namespace toroids
