// Readers that ship, squad and level files share: state machines, trees, conditions and scripts.
#pragma once

#include <memory>

#include "content/brains/vocabulary.hpp"
#include "content/toml/table_reader.hpp"
#include "toroids/ai/fsm/machine.hpp"
#include "toroids/ai/rules/rule.hpp"
#include "toroids/ai/staging/script.hpp"

namespace toroids {

/// The most characters in the name of a state, an action, a squad, a trigger, a team and so on.
inline constexpr std::size_t max_name_length = 100;
inline constexpr std::size_t max_machine_states = 255;
inline constexpr std::size_t max_state_transitions = 64;

/// Reads a file's `[global]` and `[[state]]`. `read_state` is called for each state, and reads the
/// keys that define the state's behaviour.
std::shared_ptr<const ai::Machine> read_state_machine(
    TableReader& file, const BrainVocabulary& vocabulary,
    const std::function<void(TableReader&, ai::StateId)>& read_state);

/// Reads the action that the table names under `key`, and its settings. The key is optional.
std::optional<ConfiguredAction> read_action_call(TableReader& table,
                                                 const BrainVocabulary& vocabulary,
                                                 std::string_view key = "action");

/// Reads a list entry's `name`. Throws ContentError if the name is empty or is in `taken`.
std::string read_unique_name(TableReader& table, std::span<const std::string> taken);

/// Reads a tree that is written as a flat list of named tables, which name their children.
class NamedTreeReader {
public:
    struct TreeNodeChildren {
        std::size_t kind = 0;  ///< the index in `keys` of the key that lists the children
        std::vector<std::size_t> children;
    };

    NamedTreeReader(const TomlNode& list, std::size_t max_count);

    std::size_t size() const { return names_.size(); }
    const std::string& name(std::size_t index) const { return names_[index]; }
    /// Reads the children that the table lists under one of `keys`, if any. A table that has an
    /// action may not have children.
    std::optional<TreeNodeChildren> read_children(TableReader& table,
                                                  std::span<const char* const> keys,
                                                  bool has_action_call) const;

private:
    std::vector<std::string> names_;
};

/// read_clauses() and read_condition() warn of a comparison that is always true or always false.
void read_clauses(const TomlNode& node, ai::Rule& rule, ai::Lexicon& lexicon);
ai::Condition read_condition(const TomlNode& node, const ai::Schema& facts);
/// Leaves `condition` unchanged if the table has no such key.
void read_condition(TableReader& table, std::string_view key, const ai::Schema& facts,
                    ai::Condition& condition);
[[noreturn]] void fail_in_text(const TomlNode& node, const ai::ConditionError& error);

/// Runs `read()`, which parses the node's text, and reports any ai::ConditionError at its line and
/// column in the file.
void with_text_location(const TomlNode& node, const std::function<void()>& read);

inline constexpr std::size_t max_script_steps = 200;

/// Reads a list of script steps. `read_action(TableReader&)` returns a step's action, if it has
/// one.
template <class Action, class ReadAction>
ai::Script<Action> read_script(const TomlNode& list, const ai::Schema& facts,
                               ReadAction read_action) {
    ai::Script<Action> script;
    for (const TomlNode& node : list.list(max_script_steps)) {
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
