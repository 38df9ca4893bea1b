// Converts a tick's report to timeline events.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "brains/explain/mind_overlay.hpp"
#include "brains/think.hpp"
#include "history/timeline.hpp"
#include "match/radio.hpp"

namespace toroids {
namespace {

using Kind = TimelineEvent::Kind;
using OptionalTimelineEvent = std::optional<TimelineEvent>;

OptionalTimelineEvent state_change_event(TimelineTrackId track, const ai::StateChange& change,
                                         const ai::Machine& machine, const ai::Schema& facts) {
    if (change.to == ai::StateId::Global) return {};
    const std::string reasons = evidence(change, machine, facts);
    return TimelineEvent{
        Kind::State, track, machine.path_name(change.to),
        reason_for(change, machine) + (reasons.empty() ? "" : " (" + reasons + ")"),
        change.from == ai::StateId::Global ? "" : machine.path_name(change.from)};
}

OptionalTimelineEvent plan_event(TimelineTrackId track, const GoapDef& goap,
                                 const GoapPlanRecord& record) {
    const ai::GoapDomain& domain = goap.domain;
    const ai::ReplanTrace& decision = record.decision;
    if (!decision.goal)
        return TimelineEvent{Kind::Plan, track, "no plan", reason_for(goap, record)};
    std::vector<std::string_view> steps;
    for (const ai::ActionKey step : decision.steps) steps.emplace_back(domain.action(step).name);
    return TimelineEvent{Kind::Plan, track, domain.goal(*decision.goal).name,
                         fmt::format("{} ({})", fmt::join(steps, ", "), reason_for(goap, record))};
}

OptionalTimelineEvent to_timeline_event(const Match& match, const StateTrace& trace) {
    return state_change_event(track_of(trace.ship.ship), trace.change,
                              *match.content->assets.brains[trace.brain].machine,
                              vocabulary().ships.facts);
}

OptionalTimelineEvent to_timeline_event(const Match& /*match*/, const LabelTrace& trace) {
    return TimelineEvent{Kind::State, track_of(trace.ship.ship),
                         trace.to.empty() ? "None" : trace.to, "", trace.from};
}

OptionalTimelineEvent to_timeline_event(const Match& match, const MindTrace& trace) {
    const auto& decision_maker = match.content->assets.brains[trace.brain].decision_maker;
    const TimelineTrackId track = track_of(trace.ship.ship);
    if (const auto* record = std::get_if<GoapPlanRecord>(&trace.event))
        return plan_event(track, std::get<GoapDef>(*decision_maker), *record);
    if (const auto* started = std::get_if<mind_event::BehaviourStarted>(&trace.event))
        return TimelineEvent{Kind::Step, track, name_of(*decision_maker, started->index)};
    return {};
}

OptionalTimelineEvent to_timeline_event(const Match& match, const SquadTrace& trace) {
    const Assets& assets = match.content->assets;
    const SquadDef& def = match.content->level.squads[trace.def_id];
    const TimelineTrackId track = track_of(trace.squad);
    const auto state = [&](const ai::StateChange& change) {
        return state_change_event(track, change, *assets.doctrines[def.doctrine].machine,
                                  vocabulary().squads.facts);
    };
    const auto decomposed = [&](const ai::Decomposition& found) -> OptionalTimelineEvent {
        if (found.tree.empty()) return {};
        return TimelineEvent{
            Kind::Plan, track,
            top_level_task_name(assets.playbooks[*def.playbook], found, found.tree.size() - 1)};
    };
    const auto commanded = [&](const squad_event::TaskAssigned& order) -> OptionalTimelineEvent {
        const ai::TaskNetwork& network = assets.playbooks[*def.playbook].network;
        return TimelineEvent{Kind::Ordered, track,
                             network.task(order.plan.tree[order.entry].task).name,
                             "from its leader"};
    };
    const auto ordered = [&](squad_event::OrderReceived event) -> OptionalTimelineEvent {
        return TimelineEvent{Kind::Ordered, track, order_names.at(index_of(event.order))};
    };
    const auto fired = [&](const ai::RuleFiring& firing) -> OptionalTimelineEvent {
        const SquadRulebook& book = assets.rulebooks[*def.params.rulebook];
        return TimelineEvent{Kind::Rule, track, book.rules->rule(firing.match.rule).name};
    };
    using SquadEventsOffTimeline =
        IgnoreAs<OptionalTimelineEvent, squad_event::FormationChanged, squad_event::LeaderPromoted,
                 squad_event::OrderAnnounced, squad_event::RunawayRuleStopped>;
    return std::visit(
        Overloaded{state, decomposed, commanded, ordered, fired, SquadEventsOffTimeline{}},
        trace.event);
}

OptionalTimelineEvent to_timeline_event(const Match& match, const RadioTrace& trace) {
    const auto& concepts = match.content->assets.radio.concepts;
    const TimelineTrackId track =
        trace.speaker ? track_of(trace.speaker->ship) : TimelineTrackId::Level;
    if (const auto* line = std::get_if<ai::Utterance>(&trace.event))
        return TimelineEvent{Kind::Bark, track, concepts.name(line->request.topic), line->text};
    const auto& suppression = std::get<ai::Suppression>(trace.event);
    return TimelineEvent{Kind::SuppressedBark, track, concepts.name(suppression.topic),
                         suppression_names.at(index_of(suppression.why))};
}

OptionalTimelineEvent to_timeline_event(const Match& match, const Event& event) {
    const LevelDef& level = match.content->level;
    const auto damage_event = [](Kind kind, ShipId ship, const char* how,
                                 const DamageInfo& damage) -> OptionalTimelineEvent {
        return TimelineEvent{
            kind, track_of(ship),
            fmt::format("{} by a {}", how, damage_cause_names.at(index_of(damage.cause)))};
    };
    using EventsOffTimeline =
        IgnoreAs<OptionalTimelineEvent, event::SpawnWarningShown, event::ShipSpawned,
                 event::RockSpawned, event::WindUpStarted, event::WeaponFired, event::HitDeflected,
                 event::RockDestroyed, event::BodiesBumped, event::PickupCollected,
                 event::ShieldRaised, event::HyperspaceJumped, event::BombExploded,
                 event::SquadOrdered, event::ScriptLineSaid, event::RelayChanged,
                 event::TargetCalledOut, event::PointsScored, event::GadgetUsed,
                 event::PacingChanged, event::SortieScored, event::StalemateBegan,
                 event::ShotGrazed, event::PerkUsed, event::MultiplierChanged, event::LifeWon,
                 event::WallPanelHit, event::UpgradesOffered, event::UpgradeFitted,
                 event::ObjectiveQuotaAdvanced, event::LevelEnded, event::SafeZoneClosing>;
    return std::visit(
        Overloaded{[&](const event::ShipHit& e) {
                       return damage_event(Kind::Hit, e.ship.ship, "hit", e.damage);
                   },
                   [&](const event::ShipDestroyed& e) {
                       return damage_event(Kind::Exit, e.wreck.id, "destroyed", e.damage);
                   },
                   [](const event::ShipLeft& e) -> OptionalTimelineEvent {
                       return TimelineEvent{Kind::Exit, track_of(e.ship.id), "left"};
                   },
                   [&](const event::TriggerFired& e) -> OptionalTimelineEvent {
                       return TimelineEvent{Kind::Trigger, TimelineTrackId::Level,
                                            level.scripting.triggers.name(e.trigger)};
                   },
                   [&](const event::DoorMoved& e) -> OptionalTimelineEvent {
                       return TimelineEvent{Kind::Trigger, TimelineTrackId::Level,
                                            level.map.doors.name(e.door),
                                            e.is_closed ? "the door closed" : "the door opened"};
                   },
                   [](const event::WaveStarted& e) -> OptionalTimelineEvent {
                       return TimelineEvent{Kind::Ordered, TimelineTrackId::Level,
                                            fmt::format("wave {}", e.number)};
                   },
                   [&](const event::SortieSent& e) -> OptionalTimelineEvent {
                       return TimelineEvent{Kind::Ordered, TimelineTrackId::Level,
                                            level.tactics.name(e.tactic), "sent by the director"};
                   },
                   EventsOffTimeline{}},
        event);
}

}  // namespace

std::vector<TimelineEvent> timeline_events_in(const Match& match, const TickReport& report) {
    std::vector<TimelineEvent> all;
    const auto add = [&](const auto& records) {
        for (const auto& record : records) {
            if (OptionalTimelineEvent found = to_timeline_event(match, record))
                all.emplace_back(std::move(*found)).at = match.world.now;
        }
    };
    add(report.squad_traces);
    add(report.state_traces);
    add(report.label_traces);
    add(report.mind_traces);
    add(report.events);
    add(report.radio_traces);
    return all;
}

}  // namespace toroids
