#include "brains/squads/squad_rules.hpp"

#include "toroids/ai/senses/stagger.hpp"

namespace toroids {
namespace {

constexpr Ticks rule_period{6};
constexpr std::size_t firings_kept = 3;

// Returns the member that `value` names, whether alive or just destroyed, or else null.
const Ship* member(const World& world, const SquadMind& squad, ai::Value value,
                   DestroyedShips fallen) {
    if (value.kind != ai::Value::Kind::Thing) return nullptr;
    const auto id = static_cast<ShipId>(value.bits);
    for (const event::ShipDestroyed* death : fallen) {
        if (death->wreck.id == id) return &death->wreck;
    }
    const Ship* ship = find_by_id(world.ships, id);
    return ship != nullptr && ship->squad == squad.id ? ship : nullptr;
}

void do_deed(const Ship& ship, SquadRuleAction verb, ShipId other, Ticks now,
             const SquadRules& rules, SquadMind& squad, std::vector<RelayCommand>& directives) {
    const auto direct = [&](RelayCommand::Kind kind) {
        directives.push_back({kind, squad.id, ship.id, ship.body.at});
    };
    const auto assign = [&](AssignmentKind duty, Ticks lasts) {
        std::erase_if(squad.chores,
                      [&](const RuleAssignment& chore) { return chore.ship == ship.id; });
        squad.chores.push_back({ship.id, other, now + lasts, {ship.id, duty}});
    };
    switch (verb) {
        case SquadRuleAction::GiveRelay: direct(RelayCommand::Kind::GiveRelay); break;
        case SquadRuleAction::DropRelay: direct(RelayCommand::Kind::DropRelay); break;
        case SquadRuleAction::CallForHelp: direct(RelayCommand::Kind::CallForHelp); break;
        case SquadRuleAction::Cover: assign(AssignmentKind::Cover, rules.cover); break;
        case SquadRuleAction::Fetch: assign(AssignmentKind::Fetch, rules.fetch); break;
        case SquadRuleAction::Avenge: assign(AssignmentKind::Avenge, rules.avenge); break;
    }
}

// Returns the position that the assignment sends its ship to, or nullopt if nothing is left to do.
std::optional<Mover> post_for(const World& world, const GameContent& content,
                              const SquadMind& squad, const RuleAssignment& chore, const Ship& ship,
                              const std::optional<Mover>& enemy) {
    constexpr float shield_gap = 85;
    constexpr float point_blank = 190;
    const auto short_of = [&](const Mover& from, Point towards, float distance) {
        const Vec2 way = unit(world.torus.displacement(from.at, towards), {1, 0}) * distance;
        const Vec2 arm =
            world.chart->terrain().reach({from.at, way}, mover_of(ship, content).radius);
        return Mover{world.torus.moved(from.at, arm), from.velocity};
    };
    if (chore.errand.duty == AssignmentKind::Fetch) {
        const Pickup* relay = loose_relay(world, squad.id);
        return relay ? std::optional(relay->mover) : std::nullopt;
    }
    const Ship* other = find_by_id(world.ships, chore.other);
    if (other == nullptr || !enemy) return std::nullopt;
    return chore.errand.duty == AssignmentKind::Cover
               ? short_of(mover_of(*other, content), enemy->at, shield_gap)
               : short_of(*enemy, ship.body.at, point_blank);
}

}  // namespace

void apply_rules(const World& world, const GameContent& content, const ShipIndex& census,
                 SquadMind& squad, DestroyedShips all_fallen, std::vector<RelayCommand>& directives,
                 std::vector<SquadEvent>& news) {
    SmallVector<const event::ShipDestroyed*, 8> fallen;
    for (const event::ShipDestroyed* death : all_fallen) {
        if (death->wreck.squad == squad.id) fallen.push_back(death);
    }
    if (fallen.empty() &&
        !ai::is_turn(world.now, rule_period, static_cast<std::uint32_t>(squad.id)))
        return;
    const SquadDef& plan = content.level.squads[squad.plan];
    if (!plan.drill.rulebook || !squad.formation || !find_by_id(world.squads, squad.id)) return;

    const SquadRulebook& book = content.assets.rulebooks[*plan.drill.rulebook];
    if (!squad.rules) squad.rules.emplace(*book.rules);
    if (squad.rules->memory.overflow()) return;
    sense(world, content, census, squad, fallen);
    const ai::RuleCycle cycle = run_rules(
        *book.rules, *squad.rules, plan.drill.choose.value_or(book.policy), squad.rule_random);

    for (const ai::RuleFiring& firing : cycle.firings) {
        const ai::Bindings& bindings = firing.match.bindings;
        for (const ai::RuleAction& deed : book.rules->rule(firing.match.rule).deeds) {
            if (const Ship* ship =
                    member(world, squad, bindings.of(deed.arguments.front()), fallen))
                do_deed(*ship, static_cast<SquadRuleAction>(deed.verb),
                        static_cast<ShipId>(bindings.of(deed.arguments.back()).bits), world.now,
                        content.assets.rules.squads, squad, directives);
        }
        news.emplace_back(firing);
        squad.firings.reserve(firings_kept);
        if (squad.firings.size() == firings_kept) squad.firings.erase(squad.firings.begin());
        squad.firings.emplace_back(world.now, firing);
    }
    if (cycle.runaway) news.emplace_back(squad_event::RuleStopped{*cycle.runaway});
    if (const auto rule = squad.rules->memory.overflow())
        news.emplace_back(squad_event::RuleStopped{*rule, true});
}

void run_chores(const World& world, const GameContent& content, SquadMind& squad,
                const std::optional<Mover>& enemy) {
    std::erase_if(squad.chores, [&](RuleAssignment& chore) {
        const Ship* ship = find_by_id(world.ships, chore.ship);
        if (ship == nullptr || world.now >= chore.until) return true;
        const auto post = post_for(world, content, squad, chore, *ship, enemy);
        if (!post) return true;
        chore.errand.way = world.torus.displacement(ship->body.at, post->at);
        chore.errand.velocity = post->velocity;
        chore.errand.fires = chore.errand.duty != AssignmentKind::Fetch;
        return false;
    });
}

const Pickup* loose_relay(const World& world, SquadId squad) {
    const auto found = std::ranges::find_if(world.pickups, [&](const Pickup& pickup) {
        return pickup.owner && pickup.owner->squad == squad;
    });
    return found != world.pickups.end() ? &*found : nullptr;
}

}  // namespace toroids
