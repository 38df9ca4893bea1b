#include "content/brains/squad_playbook.hpp"

#include "content/assets.hpp"
#include "content/brains/state_machine_reader.hpp"

namespace toroids {
namespace {

SquadTaskDef read_play(TableReader& table, const ActionCall& task, const Assets& assets,
                       const ai::Schema& facts) {
    SquadTaskDef play{task, read_endings(table, facts)};
    table.read("token", play.takes_token);
    table.read("breakable", play.breakable);
    if (const TomlNode* sound = table.find("sound"))
        play.sound = assets.sounds.resolve(*sound, "sound");
    play.bark = read_bark(table, assets);
    return play;
}

}  // namespace

SquadPlaybook read_playbook(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& words) {
    using Kind = ai::HtnTask::Kind;
    static constexpr std::array compounds{"selector", "sequence"};
    SquadPlaybook book{.terms = {words.facts}};
    TableReader::open_file(root, [&](TableReader& file) {
        read_terms(file, book.terms);
        const ai::Schema& facts = book.terms.schema;
        const NamedTreeReader family(file.get("task"), ai::max_tasks);
        std::vector<bool> is_used(family.size());
        is_used.front() = true;
        file.each("task", ai::max_tasks, [&](TableReader& table) {
            ai::HtnTask task{.name = table.get("name").text()};
            read_condition(table, "when", facts, task.when);
            table.read("rest", task.rest, {0, 3600});
            const auto does = read_task(table, words, "does");
            if (const auto brood = family.read_brood(table, compounds, does.has_value())) {
                task.kind = brood->kind == 0 ? Kind::Selector : Kind::Sequence;
                for (const std::size_t child : brood->children) {
                    task.children.push_back(static_cast<ai::TaskKey>(child));
                    is_used[child] = true;
                }
                book.plays.emplace_back();
            } else {
                table.get("does");
                task.gives = read_literals(table, "gives", facts);
                book.plays.push_back(read_play(table, *does, assets, facts));
            }
            book.network.tasks.push_back(task);
        });
        for (std::size_t i = 0; i < family.size(); ++i) {
            if (!is_used[i])
                file.get("task").children[i].fail(
                    "no task has this one as a child; name it in one, or take it out");
        }
    });
    return book;
}

}  // namespace toroids
