#include "brains/squads/squad_rules.hpp"

#include "toroids/ai/senses/stagger.hpp"

namespace toroids {
namespace {

constexpr Ticks rule_period{6};
constexpr std::size_t max_recent_firings = 3;

// Returns the member that `value` names, whether alive or just destroyed, or else null.
const Ship* find_member(const World& world, const SquadMind& squad, ai::Value value,
                        DestroyedShips destroyed) {
    if (value.kind != ai::Value::Kind::Thing) return nullptr;
    const auto id = static_cast<ShipId>(value.bits);
    for (const event::ShipDestroyed* death : destroyed) {
        if (death->wreck.id == id) return &death->wreck;
    }
    const Ship* ship = find_by_id(world.ships, id);
    return ship != nullptr && ship->squad == squad.id ? ship : nullptr;
}

void run_rule_action(const Ship& ship, SquadRuleAction action, ShipId other, Ticks now,
                     const SquadTimingRules& rules, SquadMind& squad,
                     std::vector<RelayCommand>& relay_commands) {
    const auto send_command = [&](RelayCommand::Kind kind) {
        relay_commands.push_back({kind, squad.id, ship.id, ship.body.at});
    };
    const auto assign = [&](SquadAssignmentKind assignment_kind, Ticks duration) {
        std::erase_if(squad.rule_assignments, [&](const RuleGivenAssignment& assignment) {
            return assignment.ship == ship.id;
        });
        squad.rule_assignments.push_back(
            {ship.id, other, now + duration, {ship.id, assignment_kind}});
    };
    switch (action) {
        case SquadRuleAction::GiveRelay: send_command(RelayCommand::Kind::GiveRelay); break;
        case SquadRuleAction::DropRelay: send_command(RelayCommand::Kind::DropRelay); break;
        case SquadRuleAction::CallForHelp: send_command(RelayCommand::Kind::CallForHelp); break;
        case SquadRuleAction::Cover: assign(SquadAssignmentKind::Cover, rules.cover); break;
        case SquadRuleAction::Fetch: assign(SquadAssignmentKind::Fetch, rules.fetch); break;
        case SquadRuleAction::Avenge: assign(SquadAssignmentKind::Avenge, rules.avenge); break;
    }
}

// Returns the position that the assignment sends its ship to, or nullopt if nothing is left to do.
std::optional<Mover> rule_assignment_post(const World& world, const GameContent& content,
                                          const SquadMind& squad,
                                          const RuleGivenAssignment& assignment, const Ship& ship,
                                          const std::optional<Mover>& enemy) {
    constexpr float cover_distance = 85;
    constexpr float avenge_distance = 190;
    const auto point_towards = [&](const Mover& from, Point towards, float distance) {
        const Vec2 offset = unit(world.space.displacement(from.at, towards), {1, 0}) * distance;
        const Vec2 reachable_offset =
            world.level_map->terrain().reach({from.at, offset}, mover_of(ship, content).radius);
        return Mover{world.space.moved(from.at, reachable_offset), from.velocity};
    };
    if (assignment.assignment.kind == SquadAssignmentKind::Fetch) {
        const Pickup* relay = loose_relay(world, squad.id);
        return relay ? std::optional(relay->mover) : std::nullopt;
    }
    const Ship* other = find_by_id(world.ships, assignment.other);
    if (other == nullptr || !enemy) return std::nullopt;
    return assignment.assignment.kind == SquadAssignmentKind::Cover
               ? point_towards(mover_of(*other, content), enemy->at, cover_distance)
               : point_towards(*enemy, ship.body.at, avenge_distance);
}

}  // namespace

void apply_rules(const World& world, const GameContent& content, const ShipSpatialIndex& index,
                 SquadMind& squad, DestroyedShips all_destroyed,
                 std::vector<RelayCommand>& relay_commands, std::vector<SquadEvent>& events) {
    SmallVector<const event::ShipDestroyed*, 8> destroyed;
    for (const event::ShipDestroyed* death : all_destroyed) {
        if (death->wreck.squad == squad.id) destroyed.push_back(death);
    }
    if (destroyed.empty() &&
        !ai::is_update_tick(world.now, rule_period, static_cast<std::uint32_t>(squad.id)))
        return;
    const SquadDef& def = content.level.squads[squad.def_id];
    if (!def.params.rulebook || !squad.formation || !find_by_id(world.squads, squad.id)) return;

    const SquadRulebook& rulebook = content.assets.rulebooks[*def.params.rulebook];
    if (!squad.rules) squad.rules.emplace(*rulebook.rules);
    if (squad.rules->memory.overflow()) return;
    update_rule_facts(world, content, index, squad, destroyed);
    const ai::RecogniseActCycle cycle =
        run_rules(*rulebook.rules, *squad.rules, def.params.choose.value_or(rulebook.policy),
                  squad.rule_random);

    for (const ai::RuleFiring& firing : cycle.firings) {
        const ai::Bindings& bindings = firing.match.bindings;
        for (const ai::RuleAction& action : rulebook.rules->rule(firing.match.rule).actions) {
            if (const Ship* ship =
                    find_member(world, squad, bindings.of(action.arguments.front()), destroyed))
                run_rule_action(*ship, static_cast<SquadRuleAction>(action.key),
                                static_cast<ShipId>(bindings.of(action.arguments.back()).bits),
                                world.now, content.assets.rules.squads, squad, relay_commands);
        }
        events.emplace_back(firing);
        squad.recent_firings.reserve(max_recent_firings);
        if (squad.recent_firings.size() == max_recent_firings)
            squad.recent_firings.erase(squad.recent_firings.begin());
        squad.recent_firings.emplace_back(world.now, firing);
    }
    if (cycle.runaway) events.emplace_back(squad_event::RunawayRuleStopped{*cycle.runaway});
    if (const auto rule = squad.rules->memory.overflow())
        events.emplace_back(squad_event::RunawayRuleStopped{*rule, true});
}

void update_rule_assignments(const World& world, const GameContent& content, SquadMind& squad,
                             const std::optional<Mover>& enemy) {
    std::erase_if(squad.rule_assignments, [&](RuleGivenAssignment& assignment) {
        const Ship* ship = find_by_id(world.ships, assignment.ship);
        if (ship == nullptr || world.now >= assignment.until) return true;
        const auto post = rule_assignment_post(world, content, squad, assignment, *ship, enemy);
        if (!post) return true;
        assignment.assignment.to_post = world.space.displacement(ship->body.at, post->at);
        assignment.assignment.post_velocity = post->velocity;
        assignment.assignment.may_fire = assignment.assignment.kind != SquadAssignmentKind::Fetch;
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
