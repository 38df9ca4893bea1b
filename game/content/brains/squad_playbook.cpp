#include "content/brains/squad_playbook.hpp"

#include "content/assets.hpp"
#include "content/brains/logic_readers.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_playbook_tasks = 500;
// An order's effect may come true before the order ends, as when a squad is together early in a
// rally. The leader then takes up a better play at once.
constexpr ai::HtnSettings playbook_settings{
    .budget = 2000, .max_depth = 32, .replans_on_own_effects = true};

SquadTaskDef read_squad_task_def(TableReader& table, const ConfiguredAction& call,
                                 const Assets& assets, const ai::Schema& facts) {
    SquadTaskDef task_def{call, read_end_conditions(table, facts)};
    table.read("token", task_def.takes_token);
    table.read("breakable", task_def.breakable);
    if (const TomlNode* sound = table.find("sound"))
        task_def.sound = assets.sounds.resolve(*sound, "sound");
    task_def.bark = read_bark_concept(table, assets);
    return task_def;
}

}  // namespace

SquadPlaybook read_playbook(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& vocabulary) {
    using Kind = ai::HtnTask::Kind;
    static constexpr std::array compounds{"selector", "sequence"};
    PlanningFacts planning_facts{vocabulary.facts};
    std::vector<ai::HtnTask> tasks;
    std::vector<SquadTaskDef> task_defs;
    TableReader::open_file(root, [&](TableReader& file) {
        read_planning_facts(file, planning_facts);
        const ai::Schema& facts = planning_facts.schema;
        const NamedTreeReader tree_reader(file.get("task"), max_playbook_tasks);
        std::vector<bool> is_used(tree_reader.size());
        is_used.front() = true;
        file.for_each_table("task", max_playbook_tasks, [&](TableReader& table) {
            ai::HtnTask task{.name = table.get("name").text()};
            read_condition(table, "when", facts, task.when);
            table.read("rest", task.rest, {0, 3600});
            const auto action_call = read_action_call(table, vocabulary, "does");
            if (const auto child_list =
                    tree_reader.read_children(table, compounds, action_call.has_value())) {
                task.kind = child_list->kind == 0 ? Kind::Selector : Kind::Sequence;
                for (const std::size_t child : child_list->children) {
                    task.children.push_back(static_cast<ai::TaskKey>(child));
                    is_used[child] = true;
                }
                task_defs.emplace_back();
            } else {
                table.get("does");
                task.effects = read_effects(table, "gives", facts);
                task_defs.push_back(read_squad_task_def(table, *action_call, assets, facts));
            }
            task_defs.back().intent = read_intent_phrase(table, name_as_words(task.name));
            tasks.push_back(task);
        });
        for (std::size_t i = 0; i < tree_reader.size(); ++i) {
            if (!is_used[i])
                file.get("task").children[i].fail(
                    "no task has this one as a child; name it in one, or take it out");
        }
    });
    try {
        return {planning_facts,
                {planning_facts.schema, std::move(tasks), playbook_settings},
                std::move(task_defs)};
    } catch (const std::invalid_argument& error) {
        root.peek("task")->fail(error.what());
    }
}

}  // namespace toroids
