#include "brains/squads/squad_leader.hpp"

namespace toroids {
namespace {

// A focus target that no member has seen for this long is replaced by a visible enemy.
constexpr Ticks quarry_lost{45};
// A player is a better target than a Wingman, so the squad waits longer before making that switch.
constexpr Ticks player_lost{4 * ticks_a_second};

// Refreshes the leader's facts, and replans if necessary. Returns true if there is a new plan.
bool plan(const SquadContext& c, const SquadPlaybook& book, LeaderState& leadership,
          SquadThinkResult& thought) {
    update_facts(c);
    leadership.facts = c.squad.facts;
    book.terms.derive(leadership.facts);
    if (!replan(book.network, leadership.run, leadership.facts, c.now)) return false;

    thought.news.emplace_back(leadership.run.plan);
    return true;
}

ai::Status give_orders(const SquadContext& c, const SquadTaskDef& play, LeaderState& leadership) {
    leadership.errands.clear();
    const ai::Status status = manoeuvre(play.task.action).update(c, play.task.settings, leadership);
    return status == ai::Status::Running
               ? play.endings.status(leadership.facts, c.now - leadership.run.began)
               : status;
}

// Returns true if the ships are already carrying out `task`, so that it needs no announcement.
bool is_standing(const SquadPlaybook& book, const LeaderState& leadership, ai::TaskKey task) {
    if (!leadership.standing) return false;
    const SquadTaskDef& play = book.play(task);
    return task == leadership.standing ||
           (!play.bark && play.task.action == book.play(*leadership.standing).task.action);
}

// Makes the ships stop, and fire if they can, while they wait for a plan's first order.
void stand_by(const SquadContext& c, LeaderState& leadership) {
    leadership.errands.clear();
    for (const ai::Member& ship : c.ships)
        leadership.errands.push_back(
            {static_cast<ShipId>(ship.agent), AssignmentKind::Rally, Vec2{}, {}, true});
}

// Makes the pending order the active one. Returns true if it differs from what the ships were
// doing.
bool land_order(const SquadContext& c, const SquadPlaybook& book, LeaderState& leadership) {
    const ai::TaskKey task = *leadership.run.current();
    const bool is_news = !is_standing(book, leadership, task);
    leadership.pending.reset();
    leadership.standing = task;
    leadership.run.began = c.now;
    if (const auto enter = manoeuvre(book.play(task).task.action).enter) enter(c, leadership);
    return is_news;
}

}  // namespace

void pool_sightings(SquadMind& squad, std::span<const ai::Member> ships, const MindStore& minds,
                    const Torus& torus, Ticks now) {
    LeaderState& leadership = *squad.leadership;
    const Percept* of_quarry = nullptr;
    const Percept* of_weakest = nullptr;
    const auto rank = [&](const Percept& percept) {
        return std::tuple(!percept.enemy_seat, percept.enemy_health,
                          torus.distance(squad.formation->anchor.at, percept.enemy->mover.at));
    };
    for (const ai::Member& ship : ships) {
        const Percept& percept =
            find_by_id(minds, static_cast<ShipId>(ship.agent))->perception.percept;
        if (!percept.enemy) continue;
        if (percept.enemy->id == leadership.quarry &&
            (of_quarry == nullptr || percept.taken > of_quarry->taken))
            of_quarry = &percept;
        if (of_weakest == nullptr || rank(percept) < rank(*of_weakest)) of_weakest = &percept;
    }
    const bool gives_up_player =
        squad.enemy_seat && of_weakest != nullptr && !of_weakest->enemy_seat;
    if (of_quarry == nullptr &&
        now - leadership.quarry_seen >= (gives_up_player ? player_lost : quarry_lost))
        of_quarry = of_weakest;
    if (!of_quarry) return;
    leadership.quarry = of_quarry->enemy->id;
    leadership.quarry_seen = of_quarry->taken;
    squad.enemy.saw(of_quarry->enemy->mover, of_quarry->taken);
    squad.enemy_seat = of_quarry->enemy_seat;
}

bool command(const SquadContext& c, const SquadPlaybook& book, bool turn,
             SquadThinkResult& thought) {
    LeaderState& leadership = *c.squad.leadership;
    ai::HtnRun& run = leadership.run;
    // An order from the level overrides the leader's plan. A plan also needs a follower, and no
    // jamming.
    const bool can_lead = !c.squad.order && c.ships.size() > 1 && !c.jammed;
    if (!can_lead) conclude(book.network, run, ai::Status::Failure, c.now);

    const auto before = run.entry;
    conclude(book.network, run, std::exchange(leadership.status, ai::Status::Running), c.now);
    const bool has_ended = before && !run.entry;
    const bool is_new = (turn || has_ended) && can_lead && plan(c, book, leadership, thought);
    if (!run.entry) {
        leadership.errands.clear();
        leadership.standing.reset();
        leadership.pending.reset();
        return false;
    }

    if (is_new || run.entry != before) {
        const auto bark = book.play(*run.current()).bark;
        const bool needs_saying = bark && !is_standing(book, leadership, *run.current());
        leadership.pending = {needs_saying ? std::nullopt : std::optional(c.now)};
        if (needs_saying) thought.news.emplace_back(squad_event::OrderAnnounced{*bark});
    }
    const auto lands = leadership.pending ? leadership.pending->lands : std::nullopt;
    const bool is_news = lands && c.now >= *lands && land_order(c, book, leadership);
    if (!leadership.standing) {
        stand_by(c, leadership);
        return true;
    }

    // Until a new order takes effect, the ships continue with the old one, whatever its status.
    const SquadTaskDef& play = book.play(*leadership.standing);
    const ai::Status status = give_orders(c, play, leadership);
    if (!leadership.pending) leadership.status = status;
    if (is_news)
        thought.news.emplace_back(
            squad_event::TaskAssigned{run.plan, *run.entry, leadership.errands});
    if (play.takes_token) c.squad.wants_token = c.squad.enemy_seat;
    return true;
}

}  // namespace toroids
