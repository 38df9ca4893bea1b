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

// Returns the ploy that stands for an enemy's ordinary attack.
std::optional<PloyId> plain_attack(const GameContent& content, const ShipIdentity& ship) {
    return content.level.is_hostile(ship.team)
               ? find_ploy(content.assets.ploys, ship.type, std::nullopt)
               : std::nullopt;
}

}  // namespace

PloyStatistics::PloyTally& PloyStatistics::tally(PloyId ploy) {
    const auto found = std::ranges::find(tallies_, ploy, &PloyTally::ploy);
    return found != tallies_.end() ? *found : tallies_.emplace_back(PloyTally{ploy});
}

void PloyStatistics::record_attempt(const EnemyPloys& ploys, ShipTypeId type,
                                    const std::string& step, std::span<const ShipId> ships,
                                    Ticks now) {
    const auto ploy = find_ploy(ploys, type, step);
    if (!ploy) return;
    ++tally(*ploy).tries;
    attempts_.push_back({*ploy, {ships.begin(), ships.end()}, now + ploys[*ploy].lasts});
}

// A ploy with `breakable` steps ends early, once they are over and its last shots have landed.
void PloyStatistics::end_finished_attempts(const World& world) {
    constexpr Ticks last_shots_in_flight{ticks_per_second};
    const auto is_in_manoeuvre = [&](ShipId id) {
        const Ship* ship = find_by_id(world.ships, id);
        return ship != nullptr && ship->in_manoeuvre;
    };
    for (PloyAttempt& attempt : attempts_) {
        if (std::ranges::any_of(attempt.ships, is_in_manoeuvre))
            attempt.last_in_manoeuvre = world.now;
    }
    std::erase_if(attempts_, [&](const PloyAttempt& attempt) {
        const bool is_over =
            world.now > attempt.ends_at ||
            world.now > attempt.last_in_manoeuvre.value_or(world.now) + last_shots_in_flight;
        if (is_over && attempt.was_struck && !attempt.has_landed) ++tally(attempt.ploy).countered;
        return is_over;
    });
}

PloyStatistics::PloyAttempt* PloyStatistics::attempt_of(ShipId ship) {
    const auto found = std::find_if(
        attempts_.rbegin(), attempts_.rend(),
        [&](const PloyAttempt& attempt) { return std::ranges::count(attempt.ships, ship) > 0; });
    return found != attempts_.rend() ? &*found : nullptr;
}

void PloyStatistics::record_event(const Match& match, const Event& event) {
    const GameContent& content = *match.content;
    if (const auto* attack = std::get_if<event::WindUpStarted>(&event); attack && !attack->gadget) {
        if (const auto ploy = plain_attack(content, attack->ship)) ++tally(*ploy).tries;
    }
    if (const auto* use = std::get_if<event::GadgetUsed>(&event);
        use != nullptr && use->gadget == Gadget::Mine && attempt_of(use->ship.ship) != nullptr)
        mine_ploys_[use->ship.ship] = attempt_of(use->ship.ship)->ploy;
    if (const auto* spawn = std::get_if<event::ShipSpawned>(&event);
        spawn != nullptr && content.level.is_hostile(spawn->ship.team))
        enemies_met_.insert(spawn->ship.type);
    const auto* hit = std::get_if<event::ShipHit>(&event);
    if (hit != nullptr && hit->damage.source && hit->damage.source->seat) {
        if (PloyAttempt* attempt = attempt_of(hit->ship.ship)) attempt->was_struck = true;
    }
    if (hit == nullptr || !hit->ship.seat) return;
    std::optional<PloyId> ploy;
    if (const auto& source = hit->damage.source) {
        PloyAttempt* attempt = attempt_of(source->ship);
        ploy = attempt ? attempt->ploy : plain_attack(content, *source);
        if (attempt != nullptr && !std::exchange(attempt->has_landed, true))
            ++tally(attempt->ploy).landed;
        if (hit->damage.cause == DamageCause::Mine && mine_ploys_.contains(source->ship))
            ploy = mine_ploys_[source->ship];
    }
    ++(ploy && tally(*ploy).tries > 0 ? tally(*ploy).hits : accidental_hits_);
}

void PloyStatistics::record(const Match& match, const TickReport& report) {
    const GameContent& content = *match.content;
    const Assets& assets = content.assets;
    const Ticks now = match.world.now;
    end_finished_attempts(match.world);
    for (const MindTrace& trace : report.mind_traces) {
        const auto* started = std::get_if<mind_event::BehaviourStarted>(&trace.event);
        if (started != nullptr && content.level.is_hostile(trace.ship.team))
            record_attempt(assets.ploys, trace.ship.type,
                           name_of(*assets.brains[trace.brain].decision_maker, started->index),
                           std::span(&trace.ship.ship, 1), now);
    }
    for (const SquadTrace& trace : report.squad_traces) {
        const auto* order = std::get_if<squad_event::TaskAssigned>(&trace.event);
        const SquadDef& def = content.level.squads[trace.def_id];
        if (order == nullptr || !content.level.is_hostile(def.team)) continue;
        std::vector<ShipId> ships(order->assignments.size());
        std::ranges::transform(order->assignments, ships.begin(), &SquadMemberAssignment::ship);
        const ai::TaskNetwork& network = assets.playbooks[*def.playbook].network;
        record_attempt(assets.ploys, def.ships.front(),
                       network.task(order->plan.tree[order->entry].task).name, ships, now);
    }
    for (const Event& event : report.events) record_event(match, event);
}

std::vector<PloyStatistics::PloyTally> PloyStatistics::ranked(const EnemyPloys& ploys) const {
    std::vector<PloyTally> tried = tallies_;
    std::erase_if(tried, [](const PloyTally& each) { return each.tries == 0; });
    std::ranges::stable_sort(tried, std::greater(), [&](const PloyTally& each) {
        return std::tuple(each.hits, ploys[each.ploy].step.has_value(), each.tries);
    });
    return tried;
}

std::vector<PloyStatistics::PloyTally> PloyStatistics::upcoming(const GameContent& next,
                                                                Difficulty difficulty) const {
    const EnemyPloys& ploys = next.assets.ploys;
    const std::vector<ShipTypeId> ship_types = ship_types_in_level(next);
    const auto can_try = [&](PloyId ploy) {
        return ploys[ploy].cunning <=
                   next.assets.rules.difficulty.at(index_of(difficulty)).cunning &&
               std::ranges::find_first_of(ploys[ploy].ships, ship_types) != ploys[ploy].ships.end();
    };
    const std::vector<PloyTally> tried = ranked(ploys);
    std::vector<PloyTally> result;
    const auto best_tried =
        std::ranges::find_if(tried, [&](const PloyTally& each) { return can_try(each.ploy); });
    if (best_tried != tried.end()) result.push_back(*best_tried);
    // The file lists ploys from the simplest to the most elaborate, so search from the end.
    for (std::size_t i = ploys.all().size(); i-- > 0 && result.size() < 2;) {
        const auto ploy = static_cast<PloyId>(i);
        if (can_try(ploy) && std::ranges::count(tried, ploy, &PloyTally::ploy) == 0)
            result.push_back({ploy});
    }
    return result;
}

std::optional<TacticId> best_tactic(const World& world) {
    const auto& arms = world.director.bandit.arms;
    const auto mean = [](const ai::Bandit::Arm& arm) {
        return arm.pulls > 0 ? arm.rewards / arm.pulls : 0;
    };
    const auto best = std::ranges::max_element(arms, {}, mean);
    if (best == arms.end() || mean(*best) == 0) return std::nullopt;
    return static_cast<TacticId>(best - arms.begin());
}

}  // namespace toroids
