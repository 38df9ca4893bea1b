// Handles the messages that a squad receives, and builds the SquadRole that it gives each member.
#include "brains/squads/squad_think.hpp"

namespace toroids {

std::optional<SquadEvent> receive(SquadMind& squad, const SquadDef& plan,
                                  const ai::Envelope<Message>& letter, Ticks now, bool may_escort) {
    std::optional<SquadEvent> news;
    const auto reported = [&](const message::EnemyReport& contact) {
        if (learn(squad.enemy, contact.enemy)) squad.enemy_seat = contact.seat;
        squad.enemy.seen = std::max(squad.enemy.seen, contact.enemy.seen);
    };
    const auto asked_to_escort = [&](const message::NeedEscort& call) {
        if (!plan.drill.escorts || !may_escort || squad.ward) return;
        squad.ward = call.ship;
        squad.ward_address = letter.from;
    };
    const auto ordered = [&](const message::LevelOrder& told) {
        const bool names_the_enemy = told.order == SquadOrder::Attack;
        if (names_the_enemy && told.to) squad.enemy.heard_at(*told.to, now, Ticks{ticks_a_second});
        squad.order = told;
        squad.last_order = now;
        news = squad_event::OrderReceived{told.order};
    };
    std::visit(Overloaded{reported, asked_to_escort, ordered,
                          Ignore<message::StanceChange, message::MakeWay, message::EscortAccepted,
                                 message::OpenFire>{}},
               letter.message);
    return news;
}

std::optional<SquadRole> posting_of(const SquadMind& squad, const GameContent& content,
                                    ShipId ship) {
    if (!squad.formation) return std::nullopt;
    const SquadDef& plan = content.level.squads[squad.plan];
    const ai::Formation& formation = *squad.formation;
    const bool is_passing = formation.passing == ai::ChokepointPhase::Nearing ||
                            formation.passing == ai::ChokepointPhase::Rallying;
    // A ship that finds its own path to the goal needs an explicit limit to keep the squad's speed.
    const bool goes_alone = plan.drill.marching.movement == ai::MovementPolicy::Offsets &&
                            squad.orders.goal && !squad.orders.ward;
    SquadRole posting{
        .face = formation.heading,
        .top_speed = goes_alone ? squad.orders.speed : std::numeric_limits<float>::max(),
        .crossing = is_passing ? std::optional(formation.crossing) : std::nullopt,
        .leads = squad.is_led_by(ship),
        .prize = squad.prize,
        .collects = squad.collector == ship,
        .squad_saw = squad.enemy.seen,
        .squad_knew = squad.enemy.latest()};
    if (const ai::Formation::SlotAssignment* post =
            formation.post_of(static_cast<std::uint32_t>(ship))) {
        posting.station = post->station;
        // In a column each ship faces along the trail, and in a ring each faces outwards.
        if (formation.bends && post->station.velocity != Vec2{})
            posting.face = angle_of(post->station.velocity);
        if (squad.orders.ward && squad.enemy.latest() && !squad.orders.face)
            posting.face = formation.heading + angle_of(post->offset);
    }
    if (const auto& leadership = squad.leadership; leadership && leadership->run.entry) {
        const auto* errand = std::ranges::find(leadership->errands, ship, &Assignment::ship);
        if (errand != leadership->errands.end()) posting.errand = *errand;
        posting.quarry = leadership->quarry;
        posting.breakable =
            leadership->standing &&
            content.assets.playbooks[*plan.playbook].play(*leadership->standing).breakable;
        posting.prize.reset();
        posting.collects = false;
    }
    if (const auto chore = std::ranges::find(squad.chores, ship, &RuleAssignment::ship);
        chore != squad.chores.end()) {
        posting.errand = chore->errand;
        if (chore->errand.duty == AssignmentKind::Avenge) posting.quarry = chore->other;
    }
    return posting;
}

}  // namespace toroids
