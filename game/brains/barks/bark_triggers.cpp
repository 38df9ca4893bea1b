#include "brains/barks/bark_triggers.hpp"

#include "brains/senses/tactical_scan.hpp"
#include "sim/combat/call_outs.hpp"
#include "sim/combat/gadgets.hpp"

namespace toroids {

void BarkTriggers::ask(const Ship* ship, ai::ConceptKey topic, BarkValidity grounds,
                       BarkFacts facts, Ticks delay) const {
    if (ship == nullptr || !type_of(*ship, air_.content).persona.speaks) return;
    const auto speaker = static_cast<std::uint32_t>(ship->id);
    // A new request replaces any waiting one with the same speaker and concept.
    std::erase_if(channel_.waiting, [&](const ai::BarkRequest& earlier) {
        return earlier.speaker == speaker && earlier.topic == topic;
    });
    channel_.waiting.push_back({topic, speaker, static_cast<std::uint8_t>(ship->team),
                                air_.world.now + delay, static_cast<std::uint8_t>(grounds),
                                std::move(facts)});
}

void BarkTriggers::ask(const Ship* ship, BuiltInConcept occasion, BarkFacts facts,
                       BarkValidity grounds) const {
    // A player's ship only makes call-outs and reports lost allies, even when an AI is flying it.
    if (ship != nullptr && ship->seat && occasion != BuiltInConcept::CallOut &&
        occasion != BuiltInConcept::MateDown)
        return;
    ask(ship, static_cast<ai::ConceptKey>(occasion), grounds, std::move(facts));
}

ai::QueryFact BarkTriggers::about(const ShipIdentity& ship) const {
    return air_.about(air_.content.assets.ships.name(ship.type));
}

template <class Suits>
const Ship* BarkTriggers::nearest(Point at, Suits suits) const {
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

const Ship* BarkTriggers::watcher_of(const ShipIdentity& ship, Point at) const {
    return nearest(at, [&](const Ship& other) {
        const Mind* mind = find_by_id(air_.minds, other.id);
        return mind != nullptr && mind->perception.percept.enemy &&
               mind->perception.percept.enemy->id == ship.ship;
    });
}

const Ship* BarkTriggers::ally_of(const ShipIdentity& ship, Point at) const {
    return nearest(
        at, [&](const Ship& other) { return other.team == ship.team && other.id != ship.ship; });
}

const Ship* BarkTriggers::voice_of(SquadId id) const {
    const SquadMind* squad = find_by_id(air_.squads, id);
    if (squad != nullptr && squad->formation && squad->formation->leader) {
        if (const Ship* leader = find(static_cast<ShipId>(*squad->formation->leader)))
            return leader;
    }
    const auto any = std::ranges::find(air_.world.ships, std::optional(id), &Ship::squad);
    return any != air_.world.ships.end() ? &*any : nullptr;
}

BarkTriggers::BarkFacts BarkTriggers::facts_of_call(const Target& target) const {
    static constexpr std::array kinds{"nothing", "rock", "enemy", "pickup",
                                      "nothing"};  // Indexed by Target's alternatives.
    return {air_.about(target), air_.cause(kinds.at(target.index()))};
}

void BarkTriggers::note(const Ship& ship, const BrainDef& brain,
                        const ai::StateChange& change) const {
    for (const ai::StateId state : ai::newly_entered(*brain.machine, change)) {
        if (const auto bark = brain.behaviour(state).bark) ask(&ship, *bark, BarkValidity::Conduct);
    }
}

void BarkTriggers::note(const Ship& ship, const BrainDef& brain, const MindEvent& news) const {
    const auto began = [&](const mind_event::BehaviourStarted& step) {
        const auto bark = conduct_of(*brain.decider, step.index).bark;
        // The ship may have set out for a target that it does not yet know is gone.
        if (!bark || (step.target != Target{} && !locate(air_.world, air_.content, step.target)))
            return;
        BarkFacts facts{air_.about(step.target)};
        const auto* ally = std::get_if<ShipId>(&step.target);
        if (const Ship* other = ally ? find(*ally) : nullptr)
            facts.push_back(air_.other(other->owner()));
        ask(&ship, *bark, BarkValidity::Conduct, facts);
    };
    const auto planned = [&](const PlanRecord& record) {
        const ai::PlanDecision& decision = record.decision;
        const bool is_stumped = std::ranges::count(decision.verdicts, ai::GoalVerdict::Kind::NoPlan,
                                                   &ai::GoalVerdict::kind) > 0;
        if (!decision.goal && is_stumped) {
            ask(&ship, BuiltInConcept::NoPlan);
        } else if (decision.goal && (decision.prompt == ai::ReplanReason::Failed ||
                                     decision.prompt == ai::ReplanReason::Stalled)) {
            ask(&ship, BuiltInConcept::NewPlan);
        }
    };
    // A target that still exists, and that the ship has only lost track of, is not reported as
    // gone.
    const auto thwarted = [&](const mind_event::PlanTargetLost& loss) {
        if (locate(air_.world, air_.content, loss.target)) return;
        // The only ships that plans have as targets are depots.
        const bool is_ship = std::holds_alternative<ShipId>(loss.target);
        ask(&ship, BuiltInConcept::TargetGone,
            {is_ship ? air_.about("depot") : air_.about(loss.target)});
    };
    std::visit(Overloaded{began, planned, thwarted,
                          [&](mind_event::EnemySighted) {
                              ask(&ship, BuiltInConcept::Contact, {}, BarkValidity::Sight);
                          },
                          [&](mind_event::NoRouteFound) { ask(&ship, BuiltInConcept::NoWay); },
                          [&](const mind_event::CallOutAnswered& call) {
                              ask(&ship, BuiltInConcept::Wilco, facts_of_call(call.target),
                                  BarkValidity::Call);
                          }},
               news);
}

void BarkTriggers::remark(const SquadMind& squad, const ai::RuleMatch& match) const {
    const SquadRulebook& book =
        air_.content.assets.rulebooks[*air_.content.level.squads[squad.plan].drill.rulebook];
    const auto& remark = book.remarks[index_of(match.rule)];
    if (!remark) return;
    const auto ship_at = [&](ai::Variable variable) {
        const ai::Value value = match.bindings.of(variable);
        return value.kind == ai::Value::Kind::Thing ? static_cast<ShipId>(value.bits) : ShipId{};
    };
    BarkFacts facts;
    if (const ShipIdentity* other =
            remark->other ? squad.acquaintance(ship_at(*remark->other)) : nullptr)
        facts.push_back(air_.other(*other));
    // Another member speaks for a dead ship. The request waits one step, until the rule's actions
    // have taken effect.
    const Ship* speaker = find(ship_at(remark->speaker));
    ask(speaker != nullptr && speaker->squad == squad.id ? speaker : voice_of(squad.id),
        remark->topic, BarkValidity::Happened, facts, Ticks{1});
}

void BarkTriggers::note(const SquadMind& squad, const SquadEvent& news) const {
    const auto changed = [&](const ai::StateChange& change) {
        const SquadDoctrine& doctrine =
            air_.content.assets.doctrines[air_.content.level.squads[squad.plan].doctrine];
        BarkFacts facts;
        if (const Ship* ward = squad.ward ? find(*squad.ward) : nullptr)
            facts = {air_.other(ward->owner())};
        for (const ai::StateId state : ai::newly_entered(*doctrine.machine, change)) {
            if (const auto bark = doctrine.behaviour(state).bark)
                ask(voice_of(squad.id), *bark, BarkValidity::SquadState, facts);
        }
    };
    const auto announced = [&](const squad_event::OrderAnnounced& order) {
        ask(find(squad.leadership->leader), order.topic, BarkValidity::Play);
    };
    const auto promoted = [&](const squad_event::LeaderPromoted& promotion) {
        ask(find(promotion.leader), BuiltInConcept::Promoted);
    };
    const auto fired = [&](const ai::RuleFiring& firing) { remark(squad, firing.match); };
    std::visit(
        Overloaded{
            changed, announced, promoted, fired,
            Ignore<squad_event::FormationChanged, squad_event::OrderReceived, ai::Decomposition,
                   squad_event::TaskAssigned, squad_event::RuleStopped>{}},
        news);
}

void BarkTriggers::hit(const event::ShipHit& e) const {
    const Ship* victim = find(e.ship.ship);
    if (!victim) return;
    const ai::QueryFact cause = air_.cause(cause_names.at(index_of(e.blow.cause)));
    ask(victim, BuiltInConcept::Hurt, {cause});
    if (e.health == 1)
        ask(ally_of(e.ship, e.blow.at), BuiltInConcept::MateHurt,
            {about(e.ship), air_.other(e.ship)});
    if (e.blow.source && e.blow.source->team != e.ship.team)
        ask(find(e.blow.source->ship), BuiltInConcept::Hit, {about(e.ship), cause});
}

void BarkTriggers::destroyed(const event::ShipDestroyed& e) const {
    const ShipIdentity dead = e.wreck.owner();
    const BarkFacts facts{about(dead), air_.other(dead),
                          air_.cause(cause_names.at(index_of(e.blow.cause)))};
    const Ship* lead = lead_of(air_.world, air_.content, e.wreck);
    ask(lead ? lead : ally_of(dead, e.wreck.body.at), BuiltInConcept::MateDown, facts);
    if (e.blow.source && e.blow.source->team != dead.team)
        ask(find(e.blow.source->ship), BuiltInConcept::Kill, facts);
}

// A Wingman warns its player of an attack that is coming from behind.
void BarkTriggers::wound_up(const event::WindUpStarted& e) const {
    const Mind* attacker = find_by_id(air_.minds, e.ship.ship);
    if (attacker == nullptr || !attacker->perception.enemy_seat ||
        (e.gadget && !is_attack(*e.gadget)))
        return;
    const Ship* player = air_.world.ship_in(*attacker->perception.enemy_seat);
    if (player == nullptr || within_angle(air_.world.torus.displacement(player->body.at, e.at),
                                          player->body.angle, degrees(120)))
        return;
    ask(nearest(
            e.at,
            [&](const Ship& ship) { return lead_of(air_.world, air_.content, ship) == player; }),
        BuiltInConcept::Threat, {about(e.ship)});
}

void BarkTriggers::relayed(const event::RelayChanged& e) const {
    using What = event::RelayChanged::Kind;
    if (e.what == What::Recovered)
        ask(find(*find_by_id(air_.world.squads, e.squad)->relay.holder), BuiltInConcept::RelayBack);
    if (e.what == What::Stolen || e.what == What::Destroyed || e.what == What::Faded)
        ask(voice_of(e.squad), BuiltInConcept::RelayLost,
            {air_.cause(relay_names.at(index_of(e.what)))});
}

void BarkTriggers::note(const Event& event) const {
    using EventsWithoutBarks =
        Ignore<event::SpawnMarked, event::RockSpawned, event::WeaponFired, event::RockDestroyed,
               event::BodiesBumped, event::ShieldRaised, event::BombExploded, event::ShipLeft,
               event::TriggerFired, event::PointsScored, event::WaveStarted, event::GadgetUsed,
               event::PacingChanged, event::SortieSent, event::SortieScored, event::ShotGrazed,
               event::MultiplierChanged, event::LifeWon, event::UpgradesOffered,
               event::UpgradeFitted, event::QuotaAdvanced, event::LevelEnded>;
    const World& world = air_.world;
    const auto spawned = [&](const event::ShipSpawned& e) {
        const Ship* ship = find(e.ship.ship);
        const SquadState* squad =
            ship != nullptr && ship->squad ? find_by_id(world.squads, *ship->squad) : nullptr;
        ask(ship, squad != nullptr && squad->relay.state == SquadRelay::RelayState::Spent
                      ? BuiltInConcept::Reinforced
                      : BuiltInConcept::Arrived);
    };
    const auto collected = [&](const event::PickupCollected& e) {
        if (e.item == PickupKind::Relay) return;  // on_relay_changed() handles relays.
        const BarkFacts facts{air_.about(item_names.at(index_of(e.item)))};
        ask(find(e.ship.ship), BuiltInConcept::Collected, facts);
        if (e.ship.seat) ask(watcher_of(e.ship, e.at), BuiltInConcept::EnemyArmed, facts);
    };
    const auto deflected = [&](const event::HitDeflected& e) {
        if (e.blow.source && e.blow.source->team != e.ship.team)
            ask(find(e.blow.source->ship), BuiltInConcept::Deflected, {about(e.ship)});
    };
    const auto restless = [&](event::StalemateBegan) {
        if (const Ship* player = world.any_player())
            ask(nearest(player->body.at,
                        [&](const Ship& ship) { return ship.team != player->team; }),
                BuiltInConcept::Restless);
    };
    std::visit(Overloaded{spawned, collected, deflected, restless,
                          [&](const event::ShipHit& e) { hit(e); },
                          [&](const event::ShipDestroyed& e) { destroyed(e); },
                          [&](const event::WindUpStarted& e) { wound_up(e); },
                          [&](const event::RelayChanged& e) { relayed(e); },
                          [&](const event::HyperspaceJumped& e) {
                              ask(watcher_of(e.ship, e.from), BuiltInConcept::EnemyJumped);
                          },
                          [&](const event::TargetCalledOut& e) {
                              ask(find(e.ship.ship), BuiltInConcept::CallOut,
                                  facts_of_call(e.target));
                          },
                          [&](const event::SquadOrdered& e) {
                              ask(voice_of(e.squad.id), BuiltInConcept::Ordered,
                                  {air_.cause(order_names.at(index_of(e.order)))});
                          },
                          [&](const event::ScriptLineSaid& e) {
                              channel_.waiting.push_back(
                                  {.topic = static_cast<ai::ConceptKey>(BuiltInConcept::Script),
                                   .at = world.now,
                                   .text = e.text});
                          },
                          EventsWithoutBarks{}},
               event);
}

void BarkTriggers::fill_dead_air() const {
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
    if (!enemies.empty())
        ask(enemies[channel_.random.below(enemies.size())], BuiltInConcept::Status);
}

}  // namespace toroids
