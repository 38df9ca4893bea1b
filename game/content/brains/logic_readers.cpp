#include "content/brains/logic_readers.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "toroids/ai/knowledge/lint.hpp"

namespace toroids {
namespace {

SourceLocation location_in_text(const TomlNode& node, const ai::ConditionError& error) {
    SourceLocation location = node.location;
    // The 1 skips the opening quote.
    location.column += 1 + ai::count_characters(node.string_value.substr(0, error.offset()));
    return location;
}

void warn_in_text(const TomlNode& node, std::span<const ai::ConditionError> warnings) {
    for (const ai::ConditionError& warning : warnings)
        location_in_text(node, warning).warn(warning.what());
}

// Reads the states in two passes, so that a transition may name a state that is declared later.
class StateMachineReader {
public:
    StateMachineReader(const BrainVocabulary& vocabulary,
                       const std::function<void(TableReader&, ai::StateId)>& read_behaviour)
        : vocabulary_(vocabulary), read_behaviour_(read_behaviour) {
        builder_.limit_stack(state_stack_limit);
    }

    std::shared_ptr<const ai::Machine> read(const TomlNode* global, const TomlNode& states) {
        if (global)
            TableReader::open(*global, [&](TableReader& t) { read_state(t, ai::StateId::Global); });
        for (const TomlNode& state : states.list(max_machine_states))
            TableReader::open(state, [&](TableReader& t) { declare_state(t); });
        for (const auto& [state, node] : starts_) {
            with_location(*node, [&, parent = state, choices = node] {
                builder_.start(parent, read_target_states(*choices));
            });
        }
        for (const auto& [state, node] : transitions_) {
            with_location(*node, [&, from = state, table = node] {
                builder_.transition(read_transition(from, *table));
            });
        }
        std::shared_ptr<const ai::Machine> machine;
        with_location(states,
                      [&] { machine = std::make_shared<const ai::Machine>(builder_.build()); });
        for (const ai::StateId state : unreachable_states(*machine)) {
            const TomlNode& name = *states.children[index_of(state) - 1].peek("name");
            // A file cannot take out a state that it inherits. It can only leave it unused.
            if (name.location.file != states.location.file) continue;
            name.warn(fmt::format(
                "nothing leads to the state '{}'; add a transition to it, or take it out",
                machine->name(state)));
        }
        return machine;
    }

private:
    // Runs `step`, and adds the node's source location to any error that the AI library throws.
    template <class Step>
    static void with_location(const TomlNode& node, Step step) {
        try {
            step();
        } catch (const std::invalid_argument& error) {
            node.fail(error.what());
        }
    }

    void declare_state(TableReader& table) {
        const TomlNode& name = table.get("name");
        std::string text;
        table.read("name", text, max_name_length);
        const TomlNode* parent = table.find("parent");
        const ai::StateId parent_state =
            parent ? state_named(parent->text(), parent->location, "earlier state")
                   : ai::StateId::Global;
        with_location(name, [&] { builder_.state(text, parent_state); });
        names_.push_back(text);
        read_state(table, static_cast<ai::StateId>(names_.size()));
    }

    void read_state(TableReader& table, ai::StateId state) {
        read_behaviour_(table, state);
        if (const TomlNode* start = table.find("start")) starts_.emplace_back(state, start);
        if (const TomlNode* list = table.find("transitions")) {
            for (const TomlNode& transition : list->list(max_state_transitions))
                transitions_.emplace_back(state, &transition);
        }
    }

    ai::StateId state_named(const std::string& name, const SourceLocation& location,
                            std::string_view what = "state") const {
        if (const auto index = ai::find_name(names_, name))
            return static_cast<ai::StateId>(*index + 1);
        location.fail(ai::unknown_name(what, name, names_));
    }

    // Reads "Name", or { Name = weight, ... } for a weighted random choice.
    std::vector<ai::WeightedState> read_target_states(const TomlNode& node) const {
        if (node.kind != TomlNode::Kind::Table) return {{state_named(node.text(), node.location)}};
        std::vector<ai::WeightedState> choices;
        for (const TomlNode& entry : node.entries()) {
            choices.push_back(
                {state_named(entry.key, entry.key_location), entry.number({0.001f, 1000})});
        }
        return choices;
    }

    ai::Transition read_transition(ai::StateId from, const TomlNode& node) const {
        ai::Transition transition{.from = from};
        int moves = 0;
        TableReader::open(node, [&](TableReader& table) {
            for (const auto& [key, move] :
                 {std::pair("to", ai::Move::Go), std::pair("push", ai::Move::Push),
                  std::pair("pop", ai::Move::Pop), std::pair("back", ai::Move::Back)}) {
                const TomlNode* value = table.find(key);
                const bool has_target = move == ai::Move::Go || move == ai::Move::Push;
                if (!value || (!has_target && !value->boolean())) continue;
                ++moves;
                transition.move = move;
                if (has_target) transition.to = read_target_states(*value);
            }
            if (const TomlNode* on = table.find("on"))
                transition.on = static_cast<ai::EventId>(on->choice("event", vocabulary_.events));
            read_condition(table, "when", vocabulary_.facts, transition.when);
            table.read("after", transition.after, {0, 3600});
            table.read("why", transition.why, 80);
        });
        if (moves != 1)
            node.fail(
                "a transition needs exactly one of 'to', 'push', 'pop = true' and 'back = true'");
        if (transition.why.empty()) transition.why = transition.when.text();
        if (transition.why.empty())
            transition.why =
                transition.on ? vocabulary_.events[index_of(*transition.on)] : "time is up";
        return transition;
    }

    const BrainVocabulary& vocabulary_;
    const std::function<void(TableReader&, ai::StateId)>& read_behaviour_;
    ai::MachineBuilder builder_;
    std::vector<std::string> names_;
    std::vector<std::pair<ai::StateId, const TomlNode*>> starts_;
    std::vector<std::pair<ai::StateId, const TomlNode*>> transitions_;
};

}  // namespace

std::shared_ptr<const ai::Machine> read_state_machine(
    TableReader& file, const BrainVocabulary& vocabulary,
    const std::function<void(TableReader&, ai::StateId)>& read_state) {
    const TomlNode* global = file.find("global");
    return StateMachineReader(vocabulary, read_state).read(global, file.get("state"));
}

std::optional<ConfiguredAction> read_action_call(TableReader& table,
                                                 const BrainVocabulary& vocabulary,
                                                 std::string_view key) {
    const TomlNode* action = table.find(key);
    if (!action) return std::nullopt;
    ConfiguredAction call{vocabulary.actions.resolve(*action, "action")};
    for (const std::string_view name : vocabulary.actions[call.action].settings) {
        if (name == "speed") table.read(name, call.settings.speed, {0.01f, 1});
        if (name == "range") table.read(name, call.settings.range, {1, 5000});
        if (name == "budget") table.read(name, call.settings.budget, {24, 100000});
        if (name == "lookahead") table.read(name, call.settings.lookahead, {0.05f, 5});
        if (name == "clockwise") table.read(name, call.settings.clockwise);
        if (name == "course") table.read(name, call.settings.course, {-360, 360});
        if (name == "fire") table.read(name, call.settings.fire);
    }
    return call;
}

std::string read_unique_name(TableReader& table, std::span<const std::string> taken) {
    const TomlNode& node = table.get("name");
    std::string name;
    table.read("name", name, max_name_length);
    if (name.empty() || ai::find_name(taken, name))
        node.fail(
            fmt::format("each {} needs a name of its own; rename this one", table.node().key));
    return name;
}

NamedTreeReader::NamedTreeReader(const TomlNode& list, std::size_t max_count) {
    constexpr std::size_t max_entry_keys = 64;
    for (const TomlNode& entry : list.list(max_count)) {
        if (entry.entries().size() > max_entry_keys)
            entry.fail("this '" + list.key + "' has more keys than any can use; remove some");
        TableReader::open(entry, [&](TableReader& table) {
            names_.push_back(read_unique_name(table, names_));
            // The other keys are checked when the entry itself is read.
            for (const TomlNode& other : entry.entries()) table.find(other.key);
        });
    }
    if (names_.empty()) list.fail("'" + list.key + "' is empty; add one");
}

std::optional<NamedTreeReader::TreeNodeChildren> NamedTreeReader::read_children(
    TableReader& table, std::span<const char* const> keys, bool has_action_call) const {
    std::optional<TreeNodeChildren> child_list;
    for (std::size_t kind = 0; kind < keys.size(); ++kind) {
        const TomlNode* list = table.find(keys[kind]);
        if (!list) continue;
        if (child_list || has_action_call)
            list->key_location.fail("this has an action or children already; keep one of the two");
        child_list = TreeNodeChildren{kind};
        for (const TomlNode& child : list->list(names_.size()))
            child_list->children.push_back(child.choice(table.node().key, names_));
        if (child_list->children.empty()) list->fail("'" + list->key + "' is empty; name a child");
    }
    return child_list;
}

void read_clauses(const TomlNode& node, ai::Rule& rule, ai::Lexicon& lexicon) {
    with_text_location(node, [&] {
        ai::read_clauses(rule, node.text(), lexicon);
        warn_in_text(node, lint_clauses(node.text(), lexicon));
    });
}

ai::Condition read_condition(const TomlNode& node, const ai::Schema& facts) {
    try {
        ai::Condition condition(node.text(), facts);
        warn_in_text(node, lint_condition(node.text(), facts));
        return condition;
    } catch (const ai::ConditionError& error) {
        fail_in_text(node, error);
    }
}

void read_condition(TableReader& table, std::string_view key, const ai::Schema& facts,
                    ai::Condition& condition) {
    if (const TomlNode* node = table.find(key)) condition = read_condition(*node, facts);
}

void with_text_location(const TomlNode& node, const std::function<void()>& read) {
    try {
        read();
    } catch (const ai::ConditionError& error) {
        fail_in_text(node, error);
    }
}

void fail_in_text(const TomlNode& node, const ai::ConditionError& error) {
    location_in_text(node, error).fail(error.what());
}

}  // namespace toroids
