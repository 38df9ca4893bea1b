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
using Found = std::optional<TimelineEvent>;

Found changed(TrackId track, const ai::StateChange& change, const ai::Machine& machine,
              const ai::Schema& facts) {
    if (change.to == ai::StateId::Global) return {};
    const std::string reasons = evidence(change, machine, facts);
    return TimelineEvent{
        Kind::State, track, machine.path_name(change.to),
        reason_for(change, machine) + (reasons.empty() ? "" : " (" + reasons + ")"),
        change.from == ai::StateId::Global ? "" : machine.path_name(change.from)};
}

Found planned(TrackId track, const ai::GoapDomain& agenda, const ai::PlanDecision& decision) {
    if (!decision.goal)
        return TimelineEvent{Kind::Plan, track, "no plan",
                             std::string(reason_for(decision.prompt))};
    std::vector<std::string_view> steps;
    for (const ai::ActionKey step : decision.steps) steps.emplace_back(agenda.action(step).name);
    return TimelineEvent{
        Kind::Plan, track, agenda.goal(*decision.goal).name,
        fmt::format("{} ({})", fmt::join(steps, ", "), reason_for(decision.prompt))};
}

Found happening_of(const Match& match, const StateTrace& trace) {
    return changed(track_of(trace.ship.ship), trace.change,
                   *match.content->assets.brains[trace.brain].machine, vocabulary().ships.facts);
}

Found happening_of(const Match& match, const MindTrace& trace) {
    const auto& decider = match.content->assets.brains[trace.brain].decider;
    const TrackId track = track_of(trace.ship.ship);
    if (const auto* record = std::get_if<PlanRecord>(&trace.news))
        return planned(track, std::get<GoapDef>(*decider).agenda, record->decision);
    if (const auto* began = std::get_if<mind_event::BehaviourStarted>(&trace.news))
        return TimelineEvent{Kind::Step, track, name_of(*decider, began->index)};
    return {};
}

Found happening_of(const Match& match, const SquadTrace& trace) {
    const Assets& assets = match.content->assets;
    const SquadDef& plan = match.content->level.squads[trace.plan];
    const TrackId track = track_of(trace.squad);
    const auto state = [&](const ai::StateChange& change) {
        return changed(track, change, *assets.doctrines[plan.doctrine].machine,
                       vocabulary().squads.facts);
    };
    const auto decomposed = [&](const ai::Decomposition& found) -> Found {
        if (found.tree.empty()) return {};
        return TimelineEvent{
            Kind::Plan, track,
            play_of(assets.playbooks[*plan.playbook], found, found.tree.size() - 1)};
    };
    const auto commanded = [&](const squad_event::TaskAssigned& order) -> Found {
        const ai::TaskNetwork& network = assets.playbooks[*plan.playbook].network;
        return TimelineEvent{Kind::Ordered, track,
                             network.task(order.plan.tree[order.entry].task).name,
                             "from its leader"};
    };
    const auto ordered = [&](squad_event::OrderReceived news) -> Found {
        return TimelineEvent{Kind::Ordered, track, order_names.at(index_of(news.order))};
    };
    const auto fired = [&](const ai::RuleFiring& firing) -> Found {
        const SquadRulebook& book = assets.rulebooks[*plan.drill.rulebook];
        return TimelineEvent{Kind::Rule, track, book.rules->rule(firing.match.rule).name};
    };
    using Unmarked = IgnoreAs<Found, squad_event::FormationChanged, squad_event::LeaderPromoted,
                              squad_event::OrderAnnounced, squad_event::RuleStopped>;
    return std::visit(Overloaded{state, decomposed, commanded, ordered, fired, Unmarked{}},
                      trace.news);
}

Found happening_of(const Match& match, const RadioTrace& trace) {
    const auto& concepts = match.content->assets.radio.concepts;
    const TrackId track = trace.speaker ? track_of(trace.speaker->ship) : TrackId::Level;
    if (const auto* line = std::get_if<ai::Utterance>(&trace.news))
        return TimelineEvent{Kind::Bark, track, concepts.name(line->request.topic), line->text};
    const auto& unsaid = std::get<ai::Suppression>(trace.news);
    return TimelineEvent{Kind::Unsaid, track, concepts.name(unsaid.topic),
                         suppression_names.at(index_of(unsaid.why))};
}

Found happening_of(const Match& match, const Event& event) {
    const LevelDef& level = match.content->level;
    const auto struck = [](Kind kind, ShipId ship, const char* how,
                           const DamageInfo& blow) -> Found {
        return TimelineEvent{kind, track_of(ship),
                             fmt::format("{} by a {}", how, cause_names.at(index_of(blow.cause)))};
    };
    using Unmarked = IgnoreAs<
        Found, event::SpawnMarked, event::ShipSpawned, event::RockSpawned, event::WindUpStarted,
        event::WeaponFired, event::HitDeflected, event::RockDestroyed, event::BodiesBumped,
        event::PickupCollected, event::ShieldRaised, event::HyperspaceJumped, event::BombExploded,
        event::SquadOrdered, event::ScriptLineSaid, event::RelayChanged, event::TargetCalledOut,
        event::PointsScored, event::GadgetUsed, event::PacingChanged, event::SortieScored,
        event::StalemateBegan, event::ShotGrazed, event::MultiplierChanged, event::LifeWon,
        event::UpgradesOffered, event::UpgradeFitted, event::QuotaAdvanced, event::LevelEnded>;
    return std::visit(
        Overloaded{
            [&](const event::ShipHit& e) { return struck(Kind::Hit, e.ship.ship, "hit", e.blow); },
            [&](const event::ShipDestroyed& e) {
                return struck(Kind::Exit, e.wreck.id, "destroyed", e.blow);
            },
            [](const event::ShipLeft& e) -> Found {
                return TimelineEvent{Kind::Exit, track_of(e.ship.id), "left"};
            },
            [&](const event::TriggerFired& e) -> Found {
                return TimelineEvent{Kind::Trigger, TrackId::Level,
                                     level.encounters.triggers.name(e.trigger)};
            },
            [](const event::WaveStarted& e) -> Found {
                return TimelineEvent{Kind::Ordered, TrackId::Level,
                                     fmt::format("wave {}", e.number)};
            },
            [&](const event::SortieSent& e) -> Found {
                return TimelineEvent{Kind::Ordered, TrackId::Level, level.tactics.name(e.tactic),
                                     "sent by the director"};
            },
            Unmarked{}},
        event);
}

}  // namespace

std::vector<TimelineEvent> happenings_in(const Match& match, const TickReport& report) {
    std::vector<TimelineEvent> all;
    const auto add = [&](const auto& records) {
        for (const auto& record : records) {
            if (Found found = happening_of(match, record))
                all.emplace_back(std::move(*found)).at = match.world.now;
        }
    };
    add(report.squad_traces);
    add(report.traces);
    add(report.mind_traces);
    add(report.events);
    add(report.radio);
    return all;
}

}  // namespace toroids
