#include "brains/accounts.hpp"
#include "brains/explain.hpp"
#include "brains/think.hpp"
#include "match/records.hpp"

namespace toroids::records {
namespace {

Json changed(Json json, const ai::StateChange& change, const ai::Machine& machine,
             const Words& words) {
    const auto name = [&](ai::StateId state) {
        return state == ai::StateId::Global ? "None" : machine.path_name(state);
    };
    json["from"] = name(change.from);
    json["to"] = name(change.to);
    json["why"] = reason_for(change, machine);
    json["facts"] = evidence(change, machine, words.facts);
    return json;
}

Json reasons(const std::vector<PassedOver>& passed) {
    Json json = Json::object();
    for (const auto& [name, why] : passed) json[name] = why;
    return json;
}

std::string bark(Json json, const std::string& concept_name, const std::string& text) {
    json["type"] = "bark";
    return line_of(with(with(std::move(json), "concept", concept_name), "text", text));
}

Json planned(Json json, const Repertoire& repertoire, const PlanRecord& record) {
    const ai::Decision& decision = record.decision;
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

Json begun(Json json, const World& world, const Decider& decider, const mind_news::Began& began) {
    json["name"] = name_of(decider, began.index);
    std::visit(
        Overloaded{[](std::monostate) {}, [&](Point at) { json["at"] = position(world, at); },
                   [&](auto id) { json["target"] = id; }},
        began.target);
    for (std::size_t i = 0; i < began.scores.size(); ++i)
        json["scores"][name_of(decider, i)] = rounded(began.scores[i]);
    return json;
}

Json decomposed(Json json, const Playbook& book, const ai::Decomposition& plan) {
    json["steps"] = Json::array();
    for (const ai::Decomposition::Entry& entry : plan.tree) {
        const ai::HtnTask& task = book.network.task(entry.task);
        if (task.kind == ai::HtnTask::Kind::Primitive) json["steps"].push_back(task.name);
    }
    return with(std::move(json), "other_tasks", reasons(tasks_passed_over(book, plan)));
}

std::string commanded(const Json& json, const Playbook& book, const squad_news::Commanded& order) {
    const ai::TaskKey task = order.plan.tree[order.entry].task;
    const std::string& play = play_of(book, order.plan, order.entry);
    Json record = with(with(json, "name", play), "step", book.network.task(task).name);
    for (const Errand& errand : order.errands)
        record["duties"][duty_names.at(index_of(errand.duty))].push_back(errand.ship);
    return line_of(record) + (order.aloud ? bark(json, play, book.play(task).say) : "");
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
    static constexpr std::array beginnings{"step", "branch", "option"};  // by kind of Decider
    const Decider& decider = *match.content->assets.brains[trace.brain].decider;
    const auto record = [&](const char* type) {
        return about(*match.content, trace.at, type, trace.ship);
    };
    if (const auto* plan = std::get_if<PlanRecord>(&trace.news))
        return line_of(planned(record(plan->decision.goal ? "plan" : "no_plan"),
                               std::get<Repertoire>(decider), *plan));
    const auto& began = std::get<mind_news::Began>(trace.news);
    const Json json = record(beginnings.at(decider.index()));
    return line_of(begun(json, match.world, decider, began)) +
           (began.aloud
                ? bark(json, name_of(decider, began.index), conduct_of(decider, began.index).say)
                : "");
}

std::string lines_of(const Match& match, const SquadTrace& trace) {
    const Assets& assets = match.content->assets;
    const SquadPlan& plan = match.content->level.squads[trace.plan];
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
                   [&](squad_news::Reshaped news) {
                       return line_of(
                           with(record("formation"), "name", assets.formations.name(news.shape)));
                   },
                   [&](squad_news::Promoted news) {
                       return line_of(with(record("leader"), "leader", news.leader));
                   },
                   [&](squad_news::Ordered news) {
                       return line_of(
                           with(record("order"), "name", order_names.at(index_of(news.order))));
                   },
                   [&](const ai::Decomposition& news) {
                       return line_of(decomposed(record("squad_plan"),
                                                 assets.playbooks[*plan.playbook], news));
                   },
                   [&](const squad_news::Commanded& news) {
                       return commanded(record("order"), assets.playbooks[*plan.playbook], news);
                   }},
        trace.news);
}

}  // namespace toroids::records
