#include "brains/barks/occasions.hpp"

#include "brains/survey.hpp"
#include "sim/call_outs.hpp"
#include "sim/gadgets.hpp"

namespace toroids {

void Prompter::ask(const Ship* ship, ai::ConceptKey topic, Grounds grounds, Facts facts,
                   Ticks delay) const {
    if (ship == nullptr || !type_of(*ship, air_.content).persona.speaks) return;
    const auto speaker = static_cast<std::uint32_t>(ship->id);
    // The later word on a subject is the true one.
    std::erase_if(channel_.waiting, [&](const ai::BarkRequest& earlier) {
        return earlier.speaker == speaker && earlier.topic == topic;
    });
    channel_.waiting.push_back({topic, speaker, static_cast<std::uint8_t>(ship->team),
                                air_.world.now + delay, static_cast<std::uint8_t>(grounds),
                                std::move(facts)});
}

void Prompter::ask(const Ship* ship, Occasion occasion, Facts facts, Grounds grounds) const {
    // A player's ship says what the player makes it say, whoever is flying.
    if (ship != nullptr && ship->seat && occasion != Occasion::CallOut &&
        occasion != Occasion::MateDown)
        return;
    ask(ship, static_cast<ai::ConceptKey>(occasion), grounds, std::move(facts));
}

ai::Particular Prompter::about(const Owner& ship) const {
    return air_.about(air_.content.assets.ships.name(ship.type));
}

template <class Suits>
const Ship* Prompter::nearest(Point at, Suits suits) const {
    const Ship* best = nullptr;
    float least = std::numeric_limits<float>::infinity();
    for (const Ship& ship : air_.world.ships) {
        const float distance = air_.world.torus.distance(at, ship.body.at);
        if (distance < least && !ship.seat && type_of(ship, air_.content).persona.speaks &&
            suits(ship)) {
            best = &ship;
            least = distance;
        }
    }
    return best;
}

const Ship* Prompter::watcher_of(const Owner& ship, Point at) const {
    return nearest(at, [&](const Ship& other) {
        const Mind* mind = find_by_id(air_.minds, other.id);
        return mind != nullptr && mind->percept.enemy && mind->percept.enemy->id == ship.ship;
    });
}

const Ship* Prompter::ally_of(const Owner& ship, Point at) const {
    return nearest(
        at, [&](const Ship& other) { return other.team == ship.team && other.id != ship.ship; });
}

const Ship* Prompter::voice_of(SquadId id) const {
    const Squad* squad = find_by_id(air_.squads, id);
    if (squad != nullptr && squad->formation && squad->formation->leader) {
        if (const Ship* leader = find(static_cast<ShipId>(*squad->formation->leader)))
            return leader;
    }
    const auto any = std::ranges::find(air_.world.ships, std::optional(id), &Ship::squad);
    return any != air_.world.ships.end() ? &*any : nullptr;
}

Prompter::Facts Prompter::facts_of_call(const Target& target) const {
    static constexpr std::array kinds{"nothing", "rock", "enemy", "pickup",
                                      "nothing"};  // by Target
    return {air_.about(target), air_.cause(kinds.at(target.index()))};
}

void Prompter::note(const Ship& ship, const Brain& brain, const ai::StateChange& change) const {
    for (const ai::StateId state : ai::newly_entered(*brain.machine, change)) {
        if (const auto bark = brain.behaviour(state).bark) ask(&ship, *bark, Grounds::Conduct);
    }
}

void Prompter::note(const Ship& ship, const Brain& brain, const MindNews& news) const {
    const auto began = [&](const mind_news::Began& step) {
        const auto bark = conduct_of(*brain.decider, step.index).bark;
        // It may have set out for a thing that it does not yet know is gone.
        if (!bark || (step.target != Target{} && !locate(air_.world, air_.content, step.target)))
            return;
        Facts facts{air_.about(step.target)};
        const auto* ally = std::get_if<ShipId>(&step.target);
        if (const Ship* other = ally ? find(*ally) : nullptr)
            facts.push_back(air_.other(other->owner()));
        ask(&ship, *bark, Grounds::Conduct, facts);
    };
    const auto planned = [&](const PlanRecord& record) {
        const ai::Decision& decision = record.decision;
        const bool is_stumped = std::ranges::count(decision.verdicts, ai::Verdict::Kind::NoPlan,
                                                   &ai::Verdict::kind) > 0;
        if (!decision.goal && is_stumped) {
            ask(&ship, Occasion::NoPlan);
        } else if (decision.goal && (decision.prompt == ai::Prompt::Failed ||
                                     decision.prompt == ai::Prompt::Stalled)) {
            ask(&ship, Occasion::NewPlan);
        }
    };
    // One that has only passed out of its ken is not spoken of as gone.
    const auto thwarted = [&](const mind_news::Thwarted& loss) {
        if (locate(air_.world, air_.content, loss.target)) return;
        // The only ships that plans have as targets are depots.
        const bool is_ship = std::holds_alternative<ShipId>(loss.target);
        ask(&ship, Occasion::TargetGone, {is_ship ? air_.about("depot") : air_.about(loss.target)});
    };
    std::visit(
        Overloaded{began, planned, thwarted,
                   [&](mind_news::Sighted) { ask(&ship, Occasion::Contact, {}, Grounds::Sight); },
                   [&](mind_news::Lost) { ask(&ship, Occasion::NoWay); },
                   [&](const mind_news::Answered& call) {
                       ask(&ship, Occasion::Wilco, facts_of_call(call.target), Grounds::Call);
                   }},
        news);
}

void Prompter::remark(const Squad& squad, const ai::RuleMatch& match) const {
    const Rulebook& book =
        air_.content.assets.rulebooks[*air_.content.level.squads[squad.plan].drill.rulebook];
    const auto& remark = book.remarks[index_of(match.rule)];
    if (!remark) return;
    const auto ship_at = [&](ai::Variable variable) {
        const ai::Value value = match.bindings.of(variable);
        return value.kind == ai::Value::Kind::Thing ? static_cast<ShipId>(value.bits) : ShipId{};
    };
    Facts facts;
    if (const Owner* other = remark->other ? squad.acquaintance(ship_at(*remark->other)) : nullptr)
        facts.push_back(air_.other(*other));
    // A squad-mate speaks for the dead. It waits for the next step, when the rule's deeds are done.
    const Ship* speaker = find(ship_at(remark->speaker));
    ask(speaker != nullptr && speaker->squad == squad.id ? speaker : voice_of(squad.id),
        remark->topic, Grounds::Happened, facts, Ticks{1});
}

void Prompter::note(const Squad& squad, const SquadNews& news) const {
    if (const auto* change = std::get_if<ai::StateChange>(&news)) {
        const Doctrine& doctrine =
            air_.content.assets.doctrines[air_.content.level.squads[squad.plan].doctrine];
        Facts facts;
        if (const Ship* ward = squad.ward ? find(*squad.ward) : nullptr)
            facts = {air_.other(ward->owner())};
        for (const ai::StateId state : ai::newly_entered(*doctrine.machine, *change)) {
            if (const auto bark = doctrine.behaviour(state).bark)
                ask(voice_of(squad.id), *bark, Grounds::SquadState, facts);
        }
    } else if (const auto* order = std::get_if<squad_news::Announced>(&news)) {
        ask(find(squad.leadership->leader), order->topic, Grounds::Play);
    } else if (const auto* promotion = std::get_if<squad_news::Promoted>(&news)) {
        ask(find(promotion->leader), Occasion::Promoted);
    } else if (const auto* firing = std::get_if<ai::Firing>(&news)) {
        remark(squad, firing->match);
    }
}

void Prompter::hit(const event::ShipHit& e) const {
    const Ship* victim = find(e.ship.ship);
    if (!victim) return;
    const ai::Particular cause = air_.cause(cause_names.at(index_of(e.blow.cause)));
    ask(victim, Occasion::Hurt, {cause});
    if (e.health == 1)
        ask(ally_of(e.ship, e.blow.at), Occasion::MateHurt, {about(e.ship), air_.other(e.ship)});
    if (e.blow.source && e.blow.source->team != e.ship.team)
        ask(find(e.blow.source->ship), Occasion::Hit, {about(e.ship), cause});
}

void Prompter::destroyed(const event::ShipDestroyed& e) const {
    const Owner dead = e.wreck.owner();
    const Facts facts{about(dead), air_.other(dead),
                      air_.cause(cause_names.at(index_of(e.blow.cause)))};
    const Ship* lead = lead_of(air_.world, air_.content, e.wreck);
    ask(lead ? lead : ally_of(dead, e.wreck.body.at), Occasion::MateDown, facts);
    if (e.blow.source && e.blow.source->team != dead.team)
        ask(find(e.blow.source->ship), Occasion::Kill, facts);
}

// A Wingman warns of an attack that its player has its back to.
void Prompter::wound_up(const event::WoundUp& e) const {
    const Mind* attacker = find_by_id(air_.minds, e.ship.ship);
    if (attacker == nullptr || !attacker->enemy_seat || (e.gadget && !is_attack(*e.gadget))) return;
    const Ship* player = air_.world.ship_in(*attacker->enemy_seat);
    if (player == nullptr || within_angle(air_.world.torus.displacement(player->body.at, e.at),
                                          player->body.angle, degrees(120)))
        return;
    ask(nearest(
            e.at,
            [&](const Ship& ship) { return lead_of(air_.world, air_.content, ship) == player; }),
        Occasion::Threat, {about(e.ship)});
}

void Prompter::relayed(const event::Relayed& e) const {
    using What = event::Relayed::What;
    if (e.what == What::Recovered)
        ask(find(*find_by_id(air_.world.squads, e.squad)->relay.holder), Occasion::RelayBack);
    if (e.what == What::Stolen || e.what == What::Destroyed || e.what == What::Faded)
        ask(voice_of(e.squad), Occasion::RelayLost, {air_.cause(relay_names.at(index_of(e.what)))});
}

void Prompter::note(const Event& event) const {
    const World& world = air_.world;
    const auto spawned = [&](const event::ShipSpawned& e) {
        const Ship* ship = find(e.ship.ship);
        const Muster* squad =
            ship != nullptr && ship->squad ? find_by_id(world.squads, *ship->squad) : nullptr;
        ask(ship, squad != nullptr && squad->relay.state == Relay::State::Spent
                      ? Occasion::Reinforced
                      : Occasion::Arrived);
    };
    const auto collected = [&](const event::Collected& e) {
        if (e.item == Item::Relay) return;  // relayed() has that
        const Facts facts{air_.about(item_names.at(index_of(e.item)))};
        ask(find(e.ship.ship), Occasion::Collected, facts);
        if (e.ship.seat) ask(watcher_of(e.ship, e.at), Occasion::EnemyArmed, facts);
    };
    const auto deflected = [&](const event::Deflected& e) {
        if (e.blow.source && e.blow.source->team != e.ship.team)
            ask(find(e.blow.source->ship), Occasion::Deflected, {about(e.ship)});
    };
    const auto restless = [&](event::GrewRestless) {
        if (const Ship* player = world.any_player())
            ask(nearest(player->body.at,
                        [&](const Ship& ship) { return ship.team != player->team; }),
                Occasion::Restless);
    };
    std::visit(
        Overloaded{
            spawned, collected, deflected, restless, [&](const event::ShipHit& e) { hit(e); },
            [&](const event::ShipDestroyed& e) { destroyed(e); },
            [&](const event::WoundUp& e) { wound_up(e); },
            [&](const event::Relayed& e) { relayed(e); },
            [&](const event::Jumped& e) { ask(watcher_of(e.ship, e.from), Occasion::EnemyJumped); },
            [&](const event::CalledOut& e) {
                ask(find(e.ship.ship), Occasion::CallOut, facts_of_call(e.target));
            },
            [&](const event::Told& e) {
                ask(voice_of(e.squad.id), Occasion::Ordered,
                    {air_.cause(order_names.at(index_of(e.order)))});
            },
            [&](const event::Barked& e) {
                channel_.waiting.push_back({.topic = static_cast<ai::ConceptKey>(Occasion::Script),
                                            .at = world.now,
                                            .text = e.text});
            },
            [](const auto& /*nothing to talk about*/) {}},
        event);
}

void Prompter::fill_dead_air() const {
    const Ticks overdue =
        air_.world.now - channel_.silent_since - air_.content.assets.radio.dead_air;
    if (channel_.on_air || !channel_.waiting.empty() || overdue < Ticks{} ||
        overdue.count % ticks_a_second != 0 || air_.world.progress.outcome)
        return;
    std::vector<const Ship*> enemies;
    for (const Ship& ship : air_.world.ships) {
        if (air_.content.level.is_hostile(ship.team) && type_of(ship, air_.content).persona.speaks)
            enemies.push_back(&ship);
    }
    if (!enemies.empty()) ask(enemies[channel_.random.below(enemies.size())], Occasion::Status);
}

}  // namespace toroids
