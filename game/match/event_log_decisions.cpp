// The event log's records of AI decisions: state changes, plans, squad orders, rules and barks.
#include "brains/explain/mind_overlay.hpp"
#include "brains/explain/trace_text.hpp"
#include "brains/think.hpp"
#include "match/event_log_json.hpp"
#include "match/radio.hpp"

namespace toroids::records {
namespace {

Json with_state_change(Json json, const ai::StateChange& change, const ai::Machine& machine,
                       const BrainVocabulary& vocabulary) {
    const auto name = [&](ai::StateId state) {
        return state == ai::StateId::Global ? "None" : machine.path_name(state);
    };
    json["from"] = name(change.from);
    json["to"] = name(change.to);
    json["why"] = reason_for(change, machine);
    json["facts"] = evidence(change, machine, vocabulary.facts);
    return json;
}

Json reasons_to_json(const std::vector<RejectedPlanReason>& rejected) {
    Json json = Json::object();
    for (const auto& [name, why] : rejected) json[name] = why;
    return json;
}

Json with_plan(Json json, const GoapDef& goap, const GoapPlanRecord& record) {
    const ai::ReplanTrace& decision = record.decision;
    if (decision.goal) {
        json["goal"] = goap.domain.goal(*decision.goal).name;
        json["steps"] = Json::array();
        for (const ai::ActionKey step : decision.steps)
            json["steps"].push_back(goap.domain.action(step).name);
        json["cost"] = rounded(decision.cost);
        json["other_plans"] = reasons_to_json(rejected_plans(goap, record));
    }
    json["other_goals"] = reasons_to_json(rejected_goals(goap, decision));
    json["why"] = reason_for(goap, record);
    json["expanded"] = decision.expanded;
    return json;
}

Json with_behaviour_start(Json json, const World& world, const DecisionMakerDef& decision_maker,
                          const mind_event::BehaviourStarted& started) {
    json["name"] = name_of(decision_maker, started.index);
    json = with_target(std::move(json), world, started.target);
    for (std::size_t i = 0; i < started.scores.size(); ++i)
        json["scores"][name_of(decision_maker, i)] = rounded(started.scores[i]);
    return json;
}

Json with_decomposition(Json json, const SquadPlaybook& book, const ai::Decomposition& plan) {
    json["steps"] = Json::array();
    for (const ai::Decomposition::ChosenTask& entry : plan.tree) {
        const ai::HtnTask& task = book.network.task(entry.task);
        if (task.kind == ai::HtnTask::Kind::Primitive) json["steps"].push_back(task.name);
    }
    return with(std::move(json), "other_tasks", reasons_to_json(rejected_tasks(book, plan)));
}

std::string task_assignment_line(const Json& json, const SquadPlaybook& book,
                                 const squad_event::TaskAssigned& order) {
    const ai::TaskKey task = order.plan.tree[order.entry].task;
    const std::string& task_name = top_level_task_name(book, order.plan, order.entry);
    Json record = with(with(json, "name", task_name), "step", book.network.task(task).name);
    for (const SquadMemberAssignment& assignment : order.assignments)
        record["duties"][assignment_kind_names.at(index_of(assignment.kind))].push_back(
            assignment.ship);
    return to_json_line(record);
}

Json with_rule_firing(Json json, const Match& match, const SquadTrace& trace,
                      const ai::RuleFiring& firing) {
    const SquadRulebook& book =
        match.content->assets.rulebooks[*match.content->level.squads[trace.def_id].params.rulebook];
    const auto name_of = call_sign_lookup(match, find_by_id(match.squads, trace.squad));
    const ai::Rule& rule = book.rules->rule(firing.match.rule);
    json["name"] = rule.name;
    json["bindings"] = Json::object();
    for (std::size_t i = 0; i < rule.variables.size(); ++i) {
        const ai::Value value = firing.match.bindings[i];
        Json& entry = json["bindings"][rule.variables[i].substr(1)];
        entry = book.lexicon.describe(value, name_of);
        if (value.kind == ai::Value::Kind::Thing) entry = value.bits;
        if (value.kind == ai::Value::Kind::Number) entry = rounded(value.as_number());
    }
    json["other_rules"] = Json::array();
    for (const ai::RuleMatch& rival : firing.rivals)
        json["other_rules"].push_back(
            describe(book.rules->rule(rival.rule), rival.bindings, book.lexicon, name_of));
    return json;
}

}  // namespace

std::string trace_lines(const Match& match, const StateTrace& trace, bool destroyed) {
    Json json = with_state_change(ship_record(*match.content, trace.change.at, "state", trace.ship),
                                  trace.change, *match.content->assets.brains[trace.brain].machine,
                                  vocabulary().ships);
    if (destroyed && trace.change.to == ai::StateId::Global) {
        json["to"] = "Dead";
        json["why"] = "destroyed";
    }
    return to_json_line(json);
}

std::string trace_lines(const Match& match, const LabelTrace& trace) {
    Json json = ship_record(*match.content, trace.at, "state", trace.ship);
    json["from"] = trace.from.empty() ? "None" : trace.from;
    json["to"] = trace.to.empty() ? "None" : trace.to;
    json["why"] = "its program's label";
    json["facts"] = "";
    return to_json_line(json);
}

std::string trace_lines(const Match& match, const MindTrace& trace) {
    // By DecisionMakerDef index.
    static constexpr std::array record_types{"step", "branch", "option"};
    const auto& decision_maker = match.content->assets.brains[trace.brain].decision_maker;
    const auto record = [&](const char* type) {
        return ship_record(*match.content, trace.at, type, trace.ship);
    };
    return to_json_line(std::visit(
        Overloaded{[&](const GoapPlanRecord& plan) {
                       return with_plan(record(plan.decision.goal ? "plan" : "no_plan"),
                                        std::get<GoapDef>(*decision_maker), plan);
                   },
                   [&](const mind_event::BehaviourStarted& started) {
                       return with_behaviour_start(record(record_types.at(decision_maker->index())),
                                                   match.world, *decision_maker, started);
                   },
                   [&](mind_event::EnemySighted seen) {
                       return with(record("sighted"), "target", seen.enemy);
                   },
                   [&](const mind_event::PlanTargetLost& loss) {
                       return with_target(record("thwarted"), match.world, loss.target);
                   },
                   [&](mind_event::NoRouteFound) { return record("no_route"); },
                   [&](const mind_event::CallOutAnswered& call) {
                       return with_target(record("answer"), match.world, call.target);
                   }},
        trace.event));
}

std::string trace_lines(const Match& match, const RadioTrace& trace) {
    const RadioChatterDef& radio = match.content->assets.radio;
    const auto record = [&](const char* type, Ticks at, ai::ConceptKey topic) {
        Json json{{"tick", at.count}, {"type", type}};
        if (trace.speaker)
            json = with(ship_record(*match.content, at, type, *trace.speaker), "call_sign",
                        bark_context_of(match).call_sign(*trace.speaker));
        return with(std::move(json), "concept", radio.concepts.name(topic));
    };
    if (const auto* suppression = std::get_if<ai::Suppression>(&trace.event))
        return to_json_line(with(record(suppression->was_on_air ? "cut_off" : "unsaid",
                                        suppression->at, suppression->topic),
                                 "why", suppression_names.at(index_of(suppression->why))));
    const auto& line = std::get<ai::Utterance>(trace.event);
    Json json = with(record("bark", line.began, line.request.topic), "text", line.text);
    json["priority"] = radio.concepts[line.request.topic].priority;
    json["until"] = line.ends.count;
    if (line.bark) json["rule"] = radio.book->bark(*line.bark).rule.name;
    return to_json_line(json);
}

std::string trace_lines(const Match& match, const SquadTrace& trace) {
    const Assets& assets = match.content->assets;
    const SquadDef& def = match.content->level.squads[trace.def_id];
    const auto record = [&](const char* type) {
        return Json{{"tick", trace.at.count},
                    {"type", type},
                    {"squad", match.content->level.squads.name(trace.def_id)},
                    {"squad_id", trace.squad}};
    };

    return std::visit(
        Overloaded{[&](const ai::StateChange& change) {
                       return to_json_line(with_state_change(
                           record("squad_state"), change, *assets.doctrines[def.doctrine].machine,
                           vocabulary().squads));
                   },
                   [&](squad_event::FormationChanged event) {
                       return to_json_line(
                           with(record("formation"), "name", assets.formations.name(event.shape)));
                   },
                   [&](squad_event::LeaderPromoted event) {
                       return to_json_line(with(record("leader"), "leader", event.leader));
                   },
                   [&](squad_event::OrderReceived event) {
                       return to_json_line(
                           with(record("order"), "name", order_names.at(index_of(event.order))));
                   },
                   [&](const ai::Decomposition& event) {
                       return to_json_line(with_decomposition(
                           record("squad_plan"), assets.playbooks[*def.playbook], event));
                   },
                   [&](squad_event::OrderAnnounced) {
                       return std::string();
                   },  // logged as a bark when the order is spoken
                   [&](const ai::RuleFiring& firing) {
                       return to_json_line(with_rule_firing(record("rule"), match, trace, firing));
                   },
                   [&](squad_event::RunawayRuleStopped event) {
                       const SquadRulebook& book = assets.rulebooks[*def.params.rulebook];
                       return to_json_line(
                           with(with(record("runaway"), "name", book.rules->rule(event.rule).name),
                                "bound", event.overflowed ? ai::max_matches : ai::max_firings));
                   },
                   [&](const squad_event::TaskAssigned& event) {
                       return task_assignment_line(record("order"), assets.playbooks[*def.playbook],
                                                   event);
                   }},
        trace.event);
}

}  // namespace toroids::records
