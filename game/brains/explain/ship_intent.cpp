#include "brains/explain/ship_intent.hpp"

#include "brains/think.hpp"

namespace toroids {
namespace {

bool is_about_to_attack(const AgentContext& agent) {
    const Ship& ship = agent.ship;
    const ShipCommandAndRequests& output = agent.mind.output;
    return ship.gun.is_attacking() || agent.now < ship.ramming_until ||
           (ship.gadget_wind_up && is_attack(ship.gadget_wind_up->use.gadget)) ||
           (agent.coordination.holds_token && output.wants_token) ||
           (agent.coordination.shares_token && output.command.fire);
}

// A new action's destination and focus wait for its phrase, or they would contradict the label.
bool matches_phrase(const AgentContext& agent, const Intent& intent) {
    return intent.follows_squad || !agent.mind.decision.shown_intent.outdated_since;
}

IntendedPath intended_path(const AgentContext& agent, const Intent& intent) {
    const ai::Navigator& navigator = agent.mind.path.navigator;
    if (intent.destination && matches_phrase(agent, intent))
        return intent.travelling && !navigator.is_direct()
                   ? remaining_route(agent.space, navigator, agent.ship.body.at)
                   : IntendedPath{*intent.destination};
    // With no destination, the path is the ship's course, bent by its steering. Steering jumps
    // about as the ship avoids things, so only a share of it is used.
    constexpr float seconds_ahead = 0.9f;
    constexpr float steering_share = 0.4f;
    const Vec2 wanted_velocity =
        agent.ship.body.velocity + intent.steering * (steering_share * agent.limits(1).response);
    return {wanted_velocity * seconds_ahead};
}

// The running task's phrase, or that of a task that encloses it.
const IntentPhrase& task_phrase_of(const SquadPlaybook& playbook, const ai::HtnRun& run) {
    const auto& tree = run.plan.tree;
    const IntentPhrase* best = &playbook.task_def(*run.current()).intent;
    std::size_t inner = *run.entry;
    // The tasks are in pre-order, so a task's parent is the last shallower task before it.
    for (std::size_t i = inner; i-- > 0 && !best->is_authored;) {
        if (tree[i].depth >= tree[inner].depth) continue;
        const IntentPhrase& phrase = playbook.task_def(tree[i].task).intent;
        // With nothing authored, the outermost task under the root has the most telling name.
        if (tree[i].task == ai::TaskKey::Root) return phrase.is_authored ? phrase : *best;
        best = &phrase;
        inner = i;
    }
    return *best;
}

// A belief about a ship that is not a player has only a position, so this names the ship there.
std::string enemy_name(const World& world, const GameContent& content, const Ship& ship,
                       const std::optional<BelievedEnemy>& enemy) {
    constexpr float max_belief_error = 200;
    if (!enemy)
        return content.level.is_hostile(ship.team) && !world.players.empty() ? "you" : "an enemy";
    if (enemy->seat)
        return world.players.size() > 1 ? "player " + std::to_string(index_of(*enemy->seat) + 1)
                                        : "you";
    const Ship* nearest = nullptr;
    float least = max_belief_error;
    for (const Ship& other : world.ships) {
        const float distance = world.space.distance(other.body.at, enemy->mover.at);
        if (other.team != ship.team && !other.seat && distance < least)
            std::tie(nearest, least) = std::pair(&other, distance);
    }
    return nearest ? "the " + name_as_words(content.assets.ships.name(nearest->type)) : "an enemy";
}

}  // namespace

ShipIntent ship_intent_of(const World& world, const GameContent& content, const Ship& ship,
                          Mind mind, const SquadAndTokenGrants& coordination) {
    const BrainDef& brain = content.assets.brains[mind.brain];
    if (brain.senses.panorama)
        fill_full_arena_view(world, content, ship, mind.perception.full_arena_view.value);
    const ThinkContext agent = make_think_context(world, content, ship, mind, coordination);
    ShipIntent result{.ship = &ship,
                      .body = agent.self(),
                      .phrase = shown_intent_of(brain, mind),
                      .is_about_to_attack = is_about_to_attack(agent)};
    if (const auto enemy = agent.enemy()) result.enemy = {*enemy, mind.perception.enemy_seat};
    if (agent.assignment()) result.assignment = *agent.assignment();

    // During a reflex, the path is the one that the ship will go back to.
    const std::size_t depth = intent_stack_depth(brain, mind);
    while (mind.decision.run.stack.size() > depth) mind.decision.run.stack.pop_back();
    std::vector<MindEvent> ignored_events;
    const Intent intent = act(agent, ignored_events);
    result.path = intended_path(agent, intent);
    if (matches_phrase(agent, intent)) result.focus = intent.focus;
    result.follows_squad = intent.follows_squad;
    return result;
}

std::string_view squad_phrase_of(const GameContent& content, const SquadMind& squad) {
    const SquadDef& def = content.level.squads[squad.def_id];
    if (squad.leader_state && squad.leader_state->run.entry)
        return task_phrase_of(content.assets.playbooks[*def.playbook], squad.leader_state->run)
            .text;
    const SquadDoctrine& doctrine = content.assets.doctrines[def.doctrine];
    const IntentPhrase* best = &doctrine.behaviour(ai::StateId::Global).intent;
    if (squad.run.stack.empty()) return best->text;
    for (const ai::StateId state : doctrine.machine->path(squad.run.leaf())) {
        if (doctrine.behaviour(state).intent.overrides(*best))
            best = &doctrine.behaviour(state).intent;
    }
    return best->text;
}

std::string duty_phrase_of(SquadAssignmentKind duty) {
    if (duty == SquadAssignmentKind::Cover) return "covering an ally";
    if (duty == SquadAssignmentKind::Fetch) return "fetching the relay";
    if (duty == SquadAssignmentKind::Avenge) return "charging {enemy} in revenge";
    return name_as_activity(assignment_kind_names.at(index_of(duty)));
}

std::string with_enemy_named(std::string_view phrase, const World& world,
                             const GameContent& content, const Ship& ship,
                             const std::optional<BelievedEnemy>& enemy) {
    constexpr std::string_view placeholder = "{enemy}";
    std::string text;
    for (std::size_t at = 0; (at = phrase.find(placeholder)) != std::string_view::npos;
         phrase.remove_prefix(at + placeholder.size()))
        text.append(phrase.substr(0, at)).append(enemy_name(world, content, ship, enemy));
    return text.append(phrase);
}

IntendedPath remaining_route(const Space& space, const ai::Navigator& navigator, Point from) {
    const ai::Route& route = navigator.plan.route;
    IntendedPath path;
    for (std::size_t i = route.leg + 1U; i < route.points.size(); ++i)
        path.push_back(space.displacement(std::exchange(from, route.points[i]), route.points[i]));
    return path;
}

}  // namespace toroids
