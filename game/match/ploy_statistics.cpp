#include "match/ploy_statistics.hpp"

#include <algorithm>

namespace toroids {
namespace {

std::optional<PloyId> find_ploy(const EnemyPloys& ploys, ShipTypeId type,
                                const std::optional<std::string>& step) {
    const auto all = ploys.all();
    const auto found = std::ranges::find_if(all, [&](const EnemyPloy& ploy) {
        return ploy.step == step && std::ranges::count(ploy.ships, type) > 0;
    });
    return found != all.end() ? std::optional(static_cast<PloyId>(found - all.begin()))
                              : std::nullopt;
}

}  // namespace

PloyStatistics::PloyTally& PloyStatistics::tally(PloyId ploy) {
    const auto found = std::ranges::find(tallies_, ploy, &PloyTally::ploy);
    return found != tallies_.end() ? *found : tallies_.emplace_back(PloyTally{ploy});
}

void PloyStatistics::begin(const EnemyPloys& ploys, ShipTypeId type, const std::string& step,
                           std::span<const ShipId> ships, Ticks now) {
    const auto ploy = find_ploy(ploys, type, step);
    if (!ploy) return;
    ++tally(*ploy).tries;
    for (const ShipId ship : ships) under_way_[ship] = {*ploy, now + ploys[*ploy].lasts};
}

void PloyStatistics::note_event(const Match& match, const Event& event) {
    const GameContent& content = *match.content;
    const auto plain_attack = [&](const ShipIdentity& ship) {
        return content.level.is_hostile(ship.team)
                   ? find_ploy(content.assets.ploys, ship.type, std::nullopt)
                   : std::nullopt;
    };
    if (const auto* attack = std::get_if<event::WindUpStarted>(&event); attack && !attack->gadget) {
        if (const auto ploy = plain_attack(attack->ship)) ++tally(*ploy).tries;
    }
    if (const auto* use = std::get_if<event::GadgetUsed>(&event);
        use != nullptr && use->gadget == Gadget::Mine && under_way_.contains(use->ship.ship))
        mined_[use->ship.ship] = under_way_[use->ship.ship].first;
    const auto* hit = std::get_if<event::ShipHit>(&event);
    if (hit == nullptr || !hit->ship.seat) return;
    std::optional<PloyId> ploy;
    if (const auto& source = hit->blow.source) {
        const auto set_piece = under_way_.find(source->ship);
        ploy = set_piece != under_way_.end() ? set_piece->second.first : plain_attack(*source);
        if (hit->blow.cause == DamageCause::Mine && mined_.contains(source->ship))
            ploy = mined_[source->ship];
    }
    ++(ploy && tally(*ploy).tries > 0 ? tally(*ploy).hits : accidents_);
}

void PloyStatistics::note(const Match& match, const TickReport& report) {
    const GameContent& content = *match.content;
    const Assets& assets = content.assets;
    const Ticks now = match.world.now;
    std::erase_if(under_way_, [&](const auto& entry) { return entry.second.second < now; });
    for (const MindTrace& trace : report.mind_traces) {
        const auto* began = std::get_if<mind_event::BehaviourStarted>(&trace.news);
        if (began != nullptr && content.level.is_hostile(trace.ship.team))
            begin(assets.ploys, trace.ship.type,
                  name_of(*assets.brains[trace.brain].decider, began->index),
                  std::span(&trace.ship.ship, 1), now);
    }
    for (const SquadTrace& trace : report.squad_traces) {
        const auto* order = std::get_if<squad_event::TaskAssigned>(&trace.news);
        const SquadDef& plan = content.level.squads[trace.plan];
        if (order == nullptr || !content.level.is_hostile(plan.team)) continue;
        std::vector<ShipId> ships(order->errands.size());
        std::ranges::transform(order->errands, ships.begin(), &Assignment::ship);
        const ai::TaskNetwork& plays = assets.playbooks[*plan.playbook].network;
        begin(assets.ploys, plan.ships.front(),
              plays.task(order->plan.tree[order->entry].task).name, ships, now);
    }
    for (const Event& event : report.events) note_event(match, event);
}

std::vector<PloyStatistics::PloyTally> PloyStatistics::ranked(const EnemyPloys& ploys) const {
    std::vector<PloyTally> tried = tallies_;
    std::erase_if(tried, [](const PloyTally& each) { return each.tries == 0; });
    std::ranges::stable_sort(tried, std::greater(), [&](const PloyTally& each) {
        return std::tuple(each.hits, ploys[each.ploy].step.has_value(), each.tries);
    });
    return tried;
}

std::vector<PloyStatistics::PloyTally> PloyStatistics::to_come(const GameContent& next,
                                                               Difficulty difficulty) const {
    const EnemyPloys& ploys = next.assets.ploys;
    const std::vector<ShipTypeId> cast = cast_of(next);
    const auto can_try = [&](PloyId ploy) {
        return ploys[ploy].cunning <=
                   next.assets.rules.difficulty.at(index_of(difficulty)).cunning &&
               std::ranges::find_first_of(ploys[ploy].ships, cast) != ploys[ploy].ships.end();
    };
    const std::vector<PloyTally> tried = ranked(ploys);
    std::vector<PloyTally> coming;
    const auto again =
        std::ranges::find_if(tried, [&](const PloyTally& each) { return can_try(each.ploy); });
    if (again != tried.end()) coming.push_back(*again);
    // The file lists ploys from the simplest to the most elaborate, so search from the end.
    for (std::size_t i = ploys.all().size(); i-- > 0 && coming.size() < 2;) {
        const auto ploy = static_cast<PloyId>(i);
        if (can_try(ploy) && std::ranges::count(tried, ploy, &PloyTally::ploy) == 0)
            coming.push_back({ploy});
    }
    return coming;
}

std::optional<TacticId> favourite_tactic(const World& world) {
    const auto& arms = world.director.bandit.arms;
    const auto mean = [](const ai::Bandit::Arm& arm) {
        return arm.pulls > 0 ? arm.rewards / arm.pulls : 0;
    };
    const auto best = std::ranges::max_element(arms, {}, mean);
    if (best == arms.end() || mean(*best) == 0) return std::nullopt;
    return static_cast<TacticId>(best - arms.begin());
}

}  // namespace toroids
