#include "brains/barks/bark_triggers.hpp"

#include "brains/senses/tactical_scan.hpp"
#include "sim/combat/call_outs.hpp"
#include "sim/combat/gadgets.hpp"

namespace toroids {

void BarkTriggers::request_bark(const Ship* ship, ai::ConceptKey topic, BarkStillTrueCheck validity,
                                BarkFacts facts, Ticks delay) const {
    if (ship == nullptr || !type_of(*ship, context_.content).persona.speaks) return;
    const auto speaker = static_cast<std::uint32_t>(ship->id);
    // A new request replaces any waiting one with the same speaker and concept.
    std::erase_if(channel_.waiting, [&](const ai::BarkRequest& earlier) {
        return earlier.speaker == speaker && earlier.topic == topic;
    });
    channel_.waiting.push_back({topic, speaker, static_cast<std::uint8_t>(ship->team),
                                context_.world.now + delay, static_cast<std::uint8_t>(validity),
                                std::move(facts)});
}

void BarkTriggers::request_bark(const Ship* ship, BuiltInConcept built_in, BarkFacts facts,
                                BarkStillTrueCheck validity) const {
    // A player's ship only makes call-outs and reports lost allies, even when an AI is flying it.
    if (ship != nullptr && ship->seat && built_in != BuiltInConcept::CallOut &&
        built_in != BuiltInConcept::MateDown)
        return;
    request_bark(ship, static_cast<ai::ConceptKey>(built_in), validity, std::move(facts));
}

ai::QueryFact BarkTriggers::about_fact(const ShipIdentity& ship) const {
    // Every hull is spoken of as the player's ship, and its drones as any others.
    const Assets& assets = context_.content.assets;
    if (ship.type == assets.drone_ship) return context_.about_fact("drone");
    return context_.about_fact(assets.ships.name(ship.seat ? assets.player_ship : ship.type));
}

template <class Predicate>
const Ship* BarkTriggers::nearest_speaker(Point at, Predicate is_suitable) const {
    const Ship* best = nullptr;
    float best_distance = std::numeric_limits<float>::infinity();
    for (const Ship& ship : context_.world.ships) {
        const float distance = context_.world.space.distance(at, ship.body.at);
        if (distance < best_distance && !ship.seat &&
            type_of(ship, context_.content).persona.speaks && is_suitable(ship)) {
            best = &ship;
            best_distance = distance;
        }
    }
    return best;
}

const Ship* BarkTriggers::nearest_observer_of(const ShipIdentity& ship, Point at) const {
    return nearest_speaker(at, [&](const Ship& other) {
        const Mind* mind = find_by_id(context_.minds, other.id);
        return mind != nullptr && mind->perception.percept.enemy &&
               mind->perception.percept.enemy->id == ship.ship;
    });
}

const Ship* BarkTriggers::nearest_ally_of(const ShipIdentity& ship, Point at) const {
    return nearest_speaker(
        at, [&](const Ship& other) { return other.team == ship.team && other.id != ship.ship; });
}

const Ship* BarkTriggers::squad_speaker(SquadId id) const {
    const SquadMind* squad = find_by_id(context_.squads, id);
    if (squad != nullptr && squad->formation && squad->formation->leader) {
        if (const Ship* leader = find_ship(static_cast<ShipId>(*squad->formation->leader)))
            return leader;
    }
    const auto any = std::ranges::find(context_.world.ships, std::optional(id), &Ship::squad);
    return any != context_.world.ships.end() ? &*any : nullptr;
}

BarkTriggers::BarkFacts BarkTriggers::call_out_facts(const Target& target) const {
    static constexpr std::array kinds{"nothing", "rock", "enemy", "pickup",
                                      "nothing"};  // Indexed by Target's alternatives.
    return {context_.about_fact(target), context_.cause_fact(kinds.at(target.index()))};
}

void BarkTriggers::on_event(const Ship& ship, const BrainDef& brain,
                            const ai::StateChange& change) const {
    for (const ai::StateId state : ai::newly_entered(*brain.machine, change)) {
        if (const auto bark = brain.behaviour(state).bark)
            request_bark(&ship, *bark, BarkStillTrueCheck::BehaviourActive);
    }
}

void BarkTriggers::on_event(const Ship& ship, const BrainDef& brain, const MindEvent& event) const {
    const auto on_behaviour_started = [&](const mind_event::BehaviourStarted& step) {
        const auto bark = behaviour_at(*brain.decision_maker, step.index).bark;
        // The ship may have set out for a target that it does not yet know is gone.
        if (!bark || (step.target != Target{} &&
                      !locate_target(context_.world, context_.content, step.target)))
            return;
        BarkFacts facts{context_.about_fact(step.target)};
        const auto* ally = std::get_if<ShipId>(&step.target);
        if (const Ship* other = ally ? find_ship(*ally) : nullptr)
            facts.push_back(context_.other_fact(other->identity()));
        request_bark(&ship, *bark, BarkStillTrueCheck::BehaviourActive, facts);
    };
    const auto on_plan = [&](const GoapPlanRecord& record) {
        const ai::ReplanTrace& decision = record.decision;
        const bool has_unplannable_goal =
            std::ranges::count(decision.verdicts, ai::Verdict::Kind::NoPlan, &ai::Verdict::kind) >
            0;
        if (!decision.goal && has_unplannable_goal) {
            request_bark(&ship, BuiltInConcept::NoPlan);
        } else if (decision.goal && (decision.reason == ai::ReplanReason::Failed ||
                                     decision.reason == ai::ReplanReason::Stalled)) {
            request_bark(&ship, BuiltInConcept::NewPlan);
        }
    };
    // A target that still exists, and that the ship has only lost track of, is not reported as
    // gone.
    const auto on_target_lost = [&](const mind_event::PlanTargetLost& loss) {
        if (locate_target(context_.world, context_.content, loss.target)) return;
        // The only ships that plans have as targets are depots.
        const bool is_ship = std::holds_alternative<ShipId>(loss.target);
        request_bark(&ship, BuiltInConcept::TargetGone,
                     {is_ship ? context_.about_fact("depot") : context_.about_fact(loss.target)});
    };
    std::visit(
        Overloaded{on_behaviour_started, on_plan, on_target_lost,
                   [&](mind_event::EnemySighted) {
                       request_bark(&ship, BuiltInConcept::Contact, {},
                                    BarkStillTrueCheck::EnemyVisible);
                   },
                   [&](mind_event::NoRouteFound) { request_bark(&ship, BuiltInConcept::NoWay); },
                   [&](const mind_event::CallOutAnswered& call) {
                       request_bark(&ship, BuiltInConcept::Wilco, call_out_facts(call.target),
                                    BarkStillTrueCheck::CallOutActive);
                   }},
        event);
}

void BarkTriggers::on_rule_fired(const SquadMind& squad, const ai::RuleMatch& match) const {
    const SquadRulebook& rulebook =
        context_.content.assets
            .rulebooks[*context_.content.level.squads[squad.def_id].params.rulebook];
    const auto& rule_bark = rulebook.barks[index_of(match.rule)];
    if (!rule_bark) return;
    const auto ship_at = [&](ai::Variable variable) {
        const ai::Value value = match.bindings.of(variable);
        return value.kind == ai::Value::Kind::Thing ? static_cast<ShipId>(value.bits) : ShipId{};
    };
    BarkFacts facts;
    if (const ShipIdentity* other =
            rule_bark->other ? squad.find_in_roster(ship_at(*rule_bark->other)) : nullptr)
        facts.push_back(context_.other_fact(*other));
    // Another member speaks for a dead ship. The request waits one step, until the rule's actions
    // have taken effect.
    const Ship* speaker = find_ship(ship_at(rule_bark->speaker));
    request_bark(
        speaker != nullptr && speaker->squad == squad.id ? speaker : squad_speaker(squad.id),
        rule_bark->topic, BarkStillTrueCheck::Always, facts, Ticks{1});
}

void BarkTriggers::on_event(const SquadMind& squad, const SquadEvent& event) const {
    const auto on_state_change = [&](const ai::StateChange& change) {
        const SquadDoctrine& doctrine =
            context_.content.assets.doctrines[context_.content.level.squads[squad.def_id].doctrine];
        BarkFacts facts;
        if (const Ship* escortee = squad.escortee ? find_ship(*squad.escortee) : nullptr)
            facts = {context_.other_fact(escortee->identity())};
        for (const ai::StateId state : ai::newly_entered(*doctrine.machine, change)) {
            if (const auto bark = doctrine.behaviour(state).bark)
                request_bark(squad_speaker(squad.id), *bark, BarkStillTrueCheck::SquadStateActive,
                             facts);
        }
    };
    const auto on_order_announced = [&](const squad_event::OrderAnnounced& order) {
        request_bark(find_ship(squad.leader_state->leader), order.topic,
                     BarkStillTrueCheck::OrderCurrent);
    };
    const auto on_promotion = [&](const squad_event::LeaderPromoted& promotion) {
        request_bark(find_ship(promotion.leader), BuiltInConcept::Promoted);
    };
    const auto on_firing = [&](const ai::RuleFiring& firing) {
        on_rule_fired(squad, firing.match);
    };
    std::visit(
        Overloaded{
            on_state_change, on_order_announced, on_promotion, on_firing,
            Ignore<squad_event::FormationChanged, squad_event::OrderReceived, ai::Decomposition,
                   squad_event::TaskAssigned, squad_event::RunawayRuleStopped>{}},
        event);
}

void BarkTriggers::on_ship_hit(const event::ShipHit& e) const {
    const Ship* victim = find_ship(e.ship.ship);
    if (!victim) return;
    const ai::QueryFact cause =
        context_.cause_fact(damage_cause_names.at(index_of(e.damage.cause)));
    request_bark(victim, BuiltInConcept::Hurt, {cause});
    if (e.health == 1)
        request_bark(nearest_ally_of(e.ship, e.damage.at), BuiltInConcept::MateHurt,
                     {about_fact(e.ship), context_.other_fact(e.ship)});
    if (e.damage.source && e.damage.source->team != e.ship.team)
        request_bark(find_ship(e.damage.source->ship), BuiltInConcept::Hit,
                     {about_fact(e.ship), cause});
}

void BarkTriggers::on_ship_destroyed(const event::ShipDestroyed& e) const {
    const ShipIdentity dead = e.wreck.identity();
    const BarkFacts facts{about_fact(dead), context_.other_fact(dead),
                          context_.cause_fact(damage_cause_names.at(index_of(e.damage.cause)))};
    const Ship* leader = wingman_leader(context_.world, context_.content, e.wreck);
    request_bark(leader ? leader : nearest_ally_of(dead, e.wreck.body.at), BuiltInConcept::MateDown,
                 facts);
    if (e.damage.source && e.damage.source->team != dead.team)
        request_bark(find_ship(e.damage.source->ship), BuiltInConcept::Kill, facts);
}

// A Wingman warns its player of an attack that is coming from behind.
void BarkTriggers::on_wind_up(const event::WindUpStarted& e) const {
    const Mind* attacker = find_by_id(context_.minds, e.ship.ship);
    if (attacker == nullptr || !attacker->perception.enemy_seat ||
        (e.gadget && !is_attack(*e.gadget)))
        return;
    const Ship* player = context_.world.player_ship(*attacker->perception.enemy_seat);
    if (player == nullptr || within_angle(context_.world.space.displacement(player->body.at, e.at),
                                          player->body.angle, degrees(120)))
        return;
    request_bark(nearest_speaker(e.at,
                                 [&](const Ship& ship) {
                                     return wingman_leader(context_.world, context_.content,
                                                           ship) == player;
                                 }),
                 BuiltInConcept::Threat, {about_fact(e.ship)});
}

void BarkTriggers::on_relay_changed(const event::RelayChanged& e) const {
    using RelayChangeKind = event::RelayChanged::Kind;
    if (e.what == RelayChangeKind::Recovered)
        request_bark(find_ship(*find_by_id(context_.world.squads, e.squad)->relay.holder),
                     BuiltInConcept::RelayBack);
    if (e.what == RelayChangeKind::Stolen || e.what == RelayChangeKind::Destroyed ||
        e.what == RelayChangeKind::Faded)
        request_bark(squad_speaker(e.squad), BuiltInConcept::RelayLost,
                     {context_.cause_fact(relay_change_names.at(index_of(e.what)))});
}

void BarkTriggers::on_event(const Event& event) const {
    using EventsWithoutBarks =
        Ignore<event::SpawnWarningShown, event::RockSpawned, event::WeaponFired,
               event::RockDestroyed, event::BodiesBumped, event::ShieldRaised, event::BombExploded,
               event::ShipLeft, event::TriggerFired, event::DoorMoved, event::WallPanelHit,
               event::PointsScored, event::WaveStarted, event::GadgetUsed, event::PacingChanged,
               event::SortieSent, event::SortieScored, event::ShotGrazed, event::PerkUsed,
               event::MultiplierChanged, event::LifeWon, event::UpgradesOffered,
               event::UpgradeFitted, event::ObjectiveQuotaAdvanced, event::LevelEnded,
               event::SafeZoneClosing>;
    const World& world = context_.world;
    const auto on_spawned = [&](const event::ShipSpawned& e) {
        const Ship* ship = find_ship(e.ship.ship);
        const SquadState* squad =
            ship != nullptr && ship->squad ? find_by_id(world.squads, *ship->squad) : nullptr;
        request_bark(
            ship, squad != nullptr && squad->relay.state == SquadRadioRelay::RelayPossession::Spent
                      ? BuiltInConcept::Reinforced
                      : BuiltInConcept::Arrived);
    };
    const auto on_collected = [&](const event::PickupCollected& e) {
        if (e.item == PickupKind::Relay) return;  // on_relay_changed() handles relays.
        const BarkFacts facts{context_.about_fact(pickup_names.at(index_of(e.item)))};
        request_bark(find_ship(e.ship.ship), BuiltInConcept::Collected, facts);
        if (e.ship.seat)
            request_bark(nearest_observer_of(e.ship, e.at), BuiltInConcept::EnemyArmed, facts);
    };
    const auto on_deflected = [&](const event::HitDeflected& e) {
        if (e.damage.source && e.damage.source->team != e.ship.team)
            request_bark(find_ship(e.damage.source->ship), BuiltInConcept::Deflected,
                         {about_fact(e.ship)});
    };
    const auto on_stalemate = [&](event::StalemateBegan) {
        if (const Ship* player = world.any_player())
            request_bark(
                nearest_speaker(player->body.at,
                                [&](const Ship& ship) { return ship.team != player->team; }),
                BuiltInConcept::Restless);
    };
    std::visit(Overloaded{on_spawned, on_collected, on_deflected, on_stalemate,
                          [&](const event::ShipHit& e) { on_ship_hit(e); },
                          [&](const event::ShipDestroyed& e) { on_ship_destroyed(e); },
                          [&](const event::WindUpStarted& e) { on_wind_up(e); },
                          [&](const event::RelayChanged& e) { on_relay_changed(e); },
                          [&](const event::HyperspaceJumped& e) {
                              request_bark(nearest_observer_of(e.ship, e.from),
                                           BuiltInConcept::EnemyJumped);
                          },
                          [&](const event::TargetCalledOut& e) {
                              request_bark(find_ship(e.ship.ship), BuiltInConcept::CallOut,
                                           call_out_facts(e.target));
                          },
                          [&](const event::SquadOrdered& e) {
                              request_bark(
                                  squad_speaker(e.squad.id), BuiltInConcept::Ordered,
                                  {context_.cause_fact(order_names.at(index_of(e.order)))});
                          },
                          [&](const event::ScriptLineSaid& e) {
                              channel_.waiting.push_back(
                                  {.topic = static_cast<ai::ConceptKey>(BuiltInConcept::Script),
                                   .at = world.now,
                                   .text = e.text});
                          },
                          EventsWithoutBarks{}},
               event);
    on_boss_event(event);
}

void BarkTriggers::break_long_silence() const {
    const Ticks overdue =
        context_.world.now - channel_.silent_since - context_.content.assets.radio.dead_air;
    if (channel_.on_air || !channel_.waiting.empty() || overdue < Ticks{} ||
        overdue.count % ticks_per_second != 0 || context_.world.progress.outcome)
        return;
    std::vector<const Ship*> enemies;
    for (const Ship& ship : context_.world.ships) {
        if (context_.content.level.is_hostile(ship.team) &&
            type_of(ship, context_.content).persona.speaks)
            enemies.push_back(&ship);
    }
    if (!enemies.empty())
        request_bark(enemies[channel_.random.below(enemies.size())], BuiltInConcept::Status);
}

}  // namespace toroids
