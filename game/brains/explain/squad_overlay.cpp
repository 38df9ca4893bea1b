#include "brains/explain/squad_overlay.hpp"

#include <fmt/format.h>

#include <set>

#include "brains/explain/mind_overlay.hpp"
#include "brains/think.hpp"
#include "sim/combat/perks.hpp"

namespace toroids {
namespace {

using ai::Layer;
using ai::Tone;

void show_state(const GameContent& content, const SquadMind& squad, Ticks now,
                ai::DebugSink debug) {
    static constexpr std::array passings{"", ", at a gate", ", giving way",
                                         ", waiting beyond a gate"};
    const SquadDef& plan = content.level.squads[squad.plan];
    const ai::Machine& machine = *content.assets.doctrines[plan.doctrine].machine;
    const ai::Formation& formation = *squad.formation;
    const std::string text =
        fmt::format("{}: {}\n{}, moving by {}{}{}{}", content.level.squads.name(squad.plan),
                    machine.path_name(squad.run.leaf()),
                    squad.stance == FireStance::Free ? "no shape"
                                                     : content.assets.formations.name(*squad.shape),
                    movement_names.at(index_of(plan.drill.marching.movement)),
                    passings.at(index_of(formation.passing)), squad.leaderless ? ", no leader" : "",
                    account_of(squad.last_change, machine, vocabulary().squads.facts, now));
    debug.label(Layer::Formations, Tone::Strong, formation.anchor.at, 44, text);
}

void show_slots(const World& world, const SquadMind& squad, ai::DebugSink debug) {
    constexpr float anchor_size = 16;
    const ai::Formation& formation = *squad.formation;
    debug.cross(Layer::Formations, Tone::Strong, formation.anchor.at, anchor_size);
    debug.arrow(Layer::Formations, Tone::Strong, formation.anchor.at,
                direction(formation.heading) * (5 * anchor_size));
    for (const ai::Formation::SlotAssignment& post : formation.posts) {
        debug.circle(Layer::Formations, Tone::Normal, post.station.at, post.station.radius + 6);
        if (const Ship* ship = find_by_id(world.ships, static_cast<ShipId>(post.agent)))
            debug.line(Layer::Formations, Tone::Alarm, ship->body.at,
                       world.torus.displacement(ship->body.at, post.station.at));
    }
}

// Draws the leader's HTN plan as a tree, and marks the position that each ship is assigned.
void show_plan(const World& world, const SquadPlaybook& book, const LeaderState& leadership,
               ai::DebugSink debug) {
    constexpr std::size_t most_passed_over = 3;
    const ai::HtnRun& run = leadership.run;
    std::string text = "leader's plan";
    for (std::size_t i = 1; i < run.plan.tree.size(); ++i) {
        const ai::Decomposition::ChosenTask& entry = run.plan.tree[i];
        text += fmt::format("\n{}{}{}", std::string(std::size_t{2} * (entry.depth - 1U), ' '),
                            i == run.entry ? "> " : "", book.network.task(entry.task).name);
    }
    text += account_of(tasks_passed_over(book, run.plan), most_passed_over);
    if (const Ship* leader = find_by_id(world.ships, leadership.leader))
        debug.label(Layer::Plans, Tone::Strong, leader->body.at, 44, text);

    std::set<AssignmentKind> named;
    for (const Assignment& errand : leadership.errands) {
        const Ship* ship = find_by_id(world.ships, errand.ship);
        if (ship == nullptr || !errand.way) continue;
        const Point post = world.torus.moved(ship->body.at, *errand.way);
        debug.cross(Layer::Plans, Tone::Strong, post, 10);
        if (named.insert(errand.duty).second)
            debug.label(Layer::Plans, Tone::Normal, post, 0, duty_names.at(index_of(errand.duty)));
    }
}

}  // namespace

void explain(const World& world, const GameContent& content, const SquadMind& squad,
             ai::DebugSink debug) {
    if (!squad.formation) return;
    const bool is_led = squad.leadership && squad.leadership->run.entry;
    if (is_led && debug.wants(Layer::Plans))
        show_plan(world, content.assets.playbooks[*content.level.squads[squad.plan].playbook],
                  *squad.leadership, debug);
    const Ship* leader =
        squad.leadership ? find_by_id(world.ships, squad.leadership->leader) : nullptr;
    if (leader != nullptr && debug.wants(Layer::Plans) && is_jammed(world, content, *leader))
        debug.label(Layer::Plans, Tone::Alarm, leader->body.at, 44,
                    "jammed: it can give no orders");
    // While the leader has a plan, the squad's state machine is paused and there is no formation.
    if (is_led) return;
    if (debug.wants(Layer::Formations)) {
        show_state(content, squad, world.now, debug);
        if (squad.stance != FireStance::Free) show_slots(world, squad, debug);
    }
    show_route(world.torus, squad.formation->navigator,
               content.level.squads[squad.plan].drill.marching.wayfinding, true, debug);
}

}  // namespace toroids
