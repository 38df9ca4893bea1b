// The event log's records of AI decisions: state changes, plans, squad orders, rules and barks.
#include "brains/explain/mind_overlay.hpp"
#include "brains/explain/trace_text.hpp"
#include "brains/think.hpp"
#include "match/event_log_json.hpp"
#include "match/radio.hpp"

namespace toroids::records {
namespace {

Json changed(Json json, const ai::StateChange& change, const ai::Machine& machine,
             const BrainVocabulary& words) {
    const auto name = [&](ai::StateId state) {
        return state == ai::StateId::Global ? "None" : machine.path_name(state);
    };
    json["from"] = name(change.from);
    json["to"] = name(change.to);
    json["why"] = reason_for(change, machine);
    json["facts"] = evidence(change, machine, words.facts);
    return json;
}

Json reasons(const std::vector<RejectedChoice>& passed) {
    Json json = Json::object();
    for (const auto& [name, why] : passed) json[name] = why;
    return json;
}

Json planned(Json json, const GoapDef& repertoire, const PlanRecord& record) {
    const ai::PlanDecision& decision = record.decision;
    if (decision.goal) {
        json["goal"] = repertoire.agenda.goal(*decision.goal).name;
        json["steps"] = Json::array();
        for (const ai::ActionKey step : decision.steps)
            json["steps"].push_back(repertoire.agenda.action(step).name);
        json["cost"] = rounded(decision.cost);
        json["other_plans"] = reasons(plans_passed_over(repertoire, record));
    }
    json["other_goals"] = reasons(goals_passed_over(repertoire, decision));
    json["why"] = reason_for(decision.prompt);
    json["expanded"] = decision.expanded;
    return json;
}

Json begun(Json json, const World& world, const DecisionMakerDef& decider,
           const mind_event::BehaviourStarted& began) {
    json["name"] = name_of(decider, began.index);
    json = aimed(std::move(json), world, began.target);
    for (std::size_t i = 0; i < began.scores.size(); ++i)
        json["scores"][name_of(decider, i)] = rounded(began.scores[i]);
    return json;
}

Json decomposed(Json json, const SquadPlaybook& book, const ai::Decomposition& plan) {
    json["steps"] = Json::array();
    for (const ai::Decomposition::ChosenTask& entry : plan.tree) {
        const ai::HtnTask& task = book.network.task(entry.task);
        if (task.kind == ai::HtnTask::Kind::Primitive) json["steps"].push_back(task.name);
    }
    return with(std::move(json), "other_tasks", reasons(tasks_passed_over(book, plan)));
}

std::string commanded(const Json& json, const SquadPlaybook& book,
                      const squad_event::TaskAssigned& order) {
    const ai::TaskKey task = order.plan.tree[order.entry].task;
    const std::string& play = play_of(book, order.plan, order.entry);
    Json record = with(with(json, "name", play), "step", book.network.task(task).name);
    for (const Assignment& errand : order.errands)
        record["duties"][duty_names.at(index_of(errand.duty))].push_back(errand.ship);
    return line_of(record);
}

Json fired(Json json, const Match& match, const SquadTrace& trace, const ai::RuleFiring& firing) {
    const SquadRulebook& book =
        match.content->assets.rulebooks[*match.content->level.squads[trace.plan].drill.rulebook];
    const auto name_of = namer_for(match, find_by_id(match.squads, trace.squad));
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

std::string lines_of(const Match& match, const StateTrace& trace, bool destroyed) {
    Json json = changed(about(*match.content, trace.change.at, "state", trace.ship), trace.change,
                        *match.content->assets.brains[trace.brain].machine, vocabulary().ships);
    if (destroyed && trace.change.to == ai::StateId::Global) {
        json["to"] = "Dead";
        json["why"] = "destroyed";
    }
    return line_of(json);
}

std::string lines_of(const Match& match, const MindTrace& trace) {
    // By DecisionMakerDef index.
    static constexpr std::array beginnings{"step", "branch", "option"};
    const auto& decider = match.content->assets.brains[trace.brain].decider;
    const auto record = [&](const char* type) {
        return about(*match.content, trace.at, type, trace.ship);
    };
    return line_of(
        std::visit(Overloaded{[&](const PlanRecord& plan) {
                                  return planned(record(plan.decision.goal ? "plan" : "no_plan"),
                                                 std::get<GoapDef>(*decider), plan);
                              },
                              [&](const mind_event::BehaviourStarted& began) {
                                  return begun(record(beginnings.at(decider->index())), match.world,
                                               *decider, began);
                              },
                              [&](mind_event::EnemySighted seen) {
                                  return with(record("sighted"), "target", seen.enemy);
                              },
                              [&](const mind_event::PlanTargetLost& loss) {
                                  return aimed(record("thwarted"), match.world, loss.target);
                              },
                              [&](mind_event::NoRouteFound) { return record("no_route"); },
                              [&](const mind_event::CallOutAnswered& call) {
                                  return aimed(record("answer"), match.world, call.target);
                              }},
                   trace.news));
}

std::string lines_of(const Match& match, const RadioTrace& trace) {
    const RadioDef& radio = match.content->assets.radio;
    const auto record = [&](const char* type, Ticks at, ai::ConceptKey topic) {
        Json json{{"tick", at.count}, {"type", type}};
        if (trace.speaker)
            json = with(about(*match.content, at, type, *trace.speaker), "call_sign",
                        airwaves_of(match).call_sign(*trace.speaker));
        return with(std::move(json), "concept", radio.concepts.name(topic));
    };
    if (const auto* unsaid = std::get_if<ai::Suppression>(&trace.news))
        return line_of(
            with(record(unsaid->was_on_air ? "cut_off" : "unsaid", unsaid->at, unsaid->topic),
                 "why", suppression_names.at(index_of(unsaid->why))));
    const auto& line = std::get<ai::Utterance>(trace.news);
    Json json = with(record("bark", line.began, line.request.topic), "text", line.text);
    json["priority"] = radio.concepts[line.request.topic].priority;
    json["until"] = line.ends.count;
    if (line.bark) json["rule"] = radio.book->bark(*line.bark).rule.name;
    return line_of(json);
}

std::string lines_of(const Match& match, const SquadTrace& trace) {
    const Assets& assets = match.content->assets;
    const SquadDef& plan = match.content->level.squads[trace.plan];
    const auto record = [&](const char* type) {
        return Json{{"tick", trace.at.count},
                    {"type", type},
                    {"squad", match.content->level.squads.name(trace.plan)},
                    {"squad_id", trace.squad}};
    };

    return std::visit(
        Overloaded{[&](const ai::StateChange& change) {
                       return line_of(changed(record("squad_state"), change,
                                              *assets.doctrines[plan.doctrine].machine,
                                              vocabulary().squads));
                   },
                   [&](squad_event::FormationChanged news) {
                       return line_of(
                           with(record("formation"), "name", assets.formations.name(news.shape)));
                   },
                   [&](squad_event::LeaderPromoted news) {
                       return line_of(with(record("leader"), "leader", news.leader));
                   },
                   [&](squad_event::OrderReceived news) {
                       return line_of(
                           with(record("order"), "name", order_names.at(index_of(news.order))));
                   },
                   [&](const ai::Decomposition& news) {
                       return line_of(decomposed(record("squad_plan"),
                                                 assets.playbooks[*plan.playbook], news));
                   },
                   [&](squad_event::OrderAnnounced) {
                       return std::string();
                   },  // logged as a bark when the order is spoken
                   [&](const ai::RuleFiring& firing) {
                       return line_of(fired(record("rule"), match, trace, firing));
                   },
                   [&](squad_event::RuleStopped news) {
                       const SquadRulebook& book = assets.rulebooks[*plan.drill.rulebook];
                       return line_of(
                           with(with(record("runaway"), "name", book.rules->rule(news.rule).name),
                                "bound", news.overflowed ? ai::max_matches : ai::max_firings));
                   },
                   [&](const squad_event::TaskAssigned& news) {
                       return commanded(record("order"), assets.playbooks[*plan.playbook], news);
                   }},
        trace.news);
}

}  // namespace toroids::records
