// What a squad is told, and what it tells each of its ships.
#include "brains/squads/lead.hpp"

namespace toroids {

std::optional<SquadNews> receive(Squad& squad, const SquadPlan& plan,
                                 const ai::Letter<Message>& letter, Ticks now, bool may_escort) {
    const Message& message = letter.message;
    if (const auto* contact = std::get_if<message::Contact>(&message)) {
        if (learn(squad.enemy, contact->enemy)) squad.enemy_seat = contact->seat;
        squad.enemy.seen = std::max(squad.enemy.seen, contact->enemy.seen);
    } else if (const auto* call = std::get_if<message::NeedEscort>(&message)) {
        if (!plan.drill.escorts || !may_escort || squad.ward) return std::nullopt;
        squad.ward = call->ship;
        squad.ward_address = letter.from;
    } else if (const auto* told = std::get_if<message::Order>(&message)) {
        const bool names_the_enemy = told->order == SquadOrder::Attack;
        if (names_the_enemy && told->to)
            squad.enemy.heard_at(*told->to, now, Ticks{ticks_a_second});
        squad.order = *told;
        squad.last_order = now;
        return squad_news::Ordered{told->order};
    }
    return std::nullopt;
}

std::optional<Posting> posting_of(const Squad& squad, const Content& content, ShipId ship) {
    if (!squad.formation) return std::nullopt;
    const SquadPlan& plan = content.level.squads[squad.plan];
    const ai::Formation& formation = *squad.formation;
    const bool is_passing =
        formation.passing == ai::Passing::Nearing || formation.passing == ai::Passing::Rallying;
    // On its own way to the goal, nothing else would hold it to the squad's speed.
    const bool goes_alone = plan.drill.marching.movement == ai::Movement::Offsets &&
                            squad.orders.goal && !squad.orders.ward;
    Posting posting{
        .face = formation.heading,
        .top_speed = goes_alone ? squad.orders.speed : std::numeric_limits<float>::max(),
        .crossing = is_passing ? std::optional(formation.crossing) : std::nullopt,
        .leads = squad.is_led_by(ship),
        .prize = squad.prize,
        .collects = squad.collector == ship,
        .squad_saw = squad.enemy.seen,
        .squad_knew = squad.enemy.latest()};
    if (const ai::Formation::Post* post = formation.post_of(static_cast<std::uint32_t>(ship))) {
        posting.station = post->station;
        // In a column each faces along the trail, and a ring faces outwards.
        if (formation.bends && post->station.velocity != Vec2{})
            posting.face = angle_of(post->station.velocity);
        if (squad.orders.ward && squad.enemy.latest() && !squad.orders.face)
            posting.face = formation.heading + angle_of(post->offset);
    }
    if (const auto& leadership = squad.leadership; leadership && leadership->run.entry) {
        const auto* errand = std::ranges::find(leadership->errands, ship, &Errand::ship);
        if (errand != leadership->errands.end()) posting.errand = *errand;
        posting.quarry = leadership->quarry;
        posting.breakable =
            leadership->standing &&
            content.assets.playbooks[*plan.playbook].play(*leadership->standing).breakable;
        posting.prize.reset();
        posting.collects = false;
    }
    if (const auto chore = std::ranges::find(squad.chores, ship, &Chore::ship);
        chore != squad.chores.end()) {
        posting.errand = chore->errand;
        if (chore->errand.duty == Duty::Avenge) posting.quarry = chore->other;
    }
    return posting;
}

}  // namespace toroids
