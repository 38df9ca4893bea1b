// Reads what ships, squads and levels have in common: machines, trees, conditions and scripts.
#pragma once

#include <memory>

#include "content/brains/vocabulary.hpp"
#include "content/toml/table_reader.hpp"
#include "toroids/ai/fsm/machine.hpp"
#include "toroids/ai/rules/rule.hpp"
#include "toroids/ai/staging/script.hpp"

namespace toroids {

/// In characters: of a state, an action, a squad, a trigger or a team, say.
inline constexpr std::size_t longest_name = 100;

/// Reads a file's `[global]` and `[[state]]`. `read_state` is called for each state, and takes the
/// keys that say what it does.
std::shared_ptr<const ai::Machine> read_machine(
    TableReader& file, const BrainVocabulary& words,
    const std::function<void(TableReader&, ai::StateId)>& read_state);

/// The action that the table names under `key`, if it does, with that action's settings.
std::optional<ActionCall> read_task(TableReader& table, const BrainVocabulary& words,
                                    std::string_view key = "action");

/// The `name` of a list's entry, which none of `taken` has.
std::string read_new_name(TableReader& table, std::span<const std::string> taken);

/// A list of named tables that have each other as children.
class NamedTreeReader {
public:
    struct ChildList {
        std::size_t kind = 0;  ///< which of the keys lists them
        std::vector<std::size_t> children;
    };

    NamedTreeReader(const TomlNode& list, std::size_t most);

    std::size_t size() const { return names_.size(); }
    const std::string& name(std::size_t index) const { return names_[index]; }
    /// The table's children, under one of `keys`. One that `acts` may not have any.
    std::optional<ChildList> read_brood(TableReader& table, std::span<const char* const> keys,
                                        bool acts) const;

private:
    std::vector<std::string> names_;
};

/// These warn of a comparison that is always true or always false.
void read_clauses(const TomlNode& node, ai::Rule& rule, ai::Lexicon& lexicon);
ai::Condition read_condition(const TomlNode& node, const ai::Schema& facts);
/// Leaves `condition` alone if the table has no such key.
void read_condition(TableReader& table, std::string_view key, const ai::Schema& facts,
                    ai::Condition& condition);
[[noreturn]] void fail_in_text(const TomlNode& node, const ai::ConditionError& error);

/// Runs `read()`, which parses the node's text, and gives any fault in that its place in the file.
void in_text(const TomlNode& node, const std::function<void()>& read);

inline constexpr std::size_t max_steps = 200;

/// A list of steps. `read_action(Table&)` gives a step's action, if it has one.
template <class Action, class ReadAction>
ai::Script<Action> read_script(const TomlNode& list, const ai::Schema& facts,
                               ReadAction read_action) {
    ai::Script<Action> script;
    for (const TomlNode& node : list.list(max_steps)) {
        if (node.entries().empty()) node.fail("this step does nothing; take it out");
        TableReader::open(node, [&](TableReader& table) {
            auto& step = script.steps.emplace_back();
            step.action = read_action(table);
            table.read("wait", step.wait, {0, 3600});
            read_condition(table, "until", facts, step.until);
        });
    }
    if (script.steps.empty()) list.fail("'" + list.key + "' has no steps; add one");
    return script;
}

}  // namespace toroids
