#include "content/brains/state_inheritance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "content/brains/logic_readers.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// Removes the entry called `key` from the table, and returns it.
std::optional<TomlNode> take_entry(TomlNode& table, std::string_view key) {
    const TomlNode* found = table.peek(key);
    if (found == nullptr) return std::nullopt;
    TomlNode entry = *found;
    table.children.erase(table.children.begin() + (found - table.children.data()));
    return entry;
}

bool transition_leads_to(const TomlNode& transition, std::string_view state) {
    const TomlNode* target = transition.peek("to");
    if (target == nullptr) target = transition.peek("push");
    if (target == nullptr) return false;
    return target->kind == TomlNode::Kind::Table ? target->peek(state) != nullptr
                                                 : ai::same_name(target->text(), state);
}

// Returns the index in `inherited` before which the new transition goes, and removes the keys that
// say so.
std::size_t take_transition_place(TomlNode& transition, std::span<const TomlNode> inherited) {
    const auto ahead_of = take_entry(transition, "ahead_of");
    const auto last = take_entry(transition, "last");
    if (ahead_of && last)
        last->key_location.fail("a transition cannot have both 'ahead_of' and 'last'; keep one");
    if (!ahead_of) return last && last->boolean() ? inherited.size() : 0;
    const std::string& target = ahead_of->text();
    const auto found = std::ranges::find_if(
        inherited, [&](const TomlNode& other) { return transition_leads_to(other, target); });
    if (found == inherited.end())
        ahead_of->fail(fmt::format(
            "this state inherits no transition to '{}'; name the target of one that it does",
            target));
    return static_cast<std::size_t>(found - inherited.begin());
}

TomlNode merge_transitions(TomlNode own, std::span<const TomlNode> inherited) {
    if (own.list(max_state_transitions).size() + inherited.size() > max_state_transitions)
        own.fail(fmt::format(
            "with the {} that it inherits, this state has more than {} transitions; remove some",
            inherited.size(), max_state_transitions));
    std::vector<std::vector<TomlNode>> places(inherited.size() + 1);
    for (TomlNode& transition : own.children) {
        const std::size_t place = take_transition_place(transition, inherited);
        places[place].push_back(std::move(transition));
    }
    own.children.clear();
    for (std::size_t i = 0; i < places.size(); ++i) {
        own.children.insert(own.children.end(), places[i].begin(), places[i].end());
        if (i < inherited.size()) own.children.push_back(inherited[i]);
    }
    return own;
}

// Removes the inherited keys that cannot stand beside the action, script or `deliberates` of `own`.
void drop_replaced_behaviour(TomlNode& inherited, const TomlNode& own,
                             const BrainVocabulary& vocabulary) {
    const TomlNode* action = own.peek("action");
    const TomlNode* deliberates = own.peek("deliberates");
    const bool has_script = own.peek("script") != nullptr;
    if (has_script) take_entry(inherited, "deliberates");
    if (action != nullptr || (deliberates != nullptr && deliberates->boolean())) {
        take_entry(inherited, "script");
        take_entry(inherited, "loop");
    }
    const TomlNode* old_action = inherited.peek("action");
    if (old_action == nullptr) return;
    if (action != nullptr ? ai::same_name(action->text(), old_action->text()) : !has_script) return;
    const ActionId id = vocabulary.actions.resolve(*old_action, "action");
    for (const std::string_view setting : vocabulary.actions[id].settings)
        take_entry(inherited, setting);
    take_entry(inherited, "action");
}

// `inherited` is an empty table if the state is new.
TomlNode merge_state(TomlNode inherited, TomlNode own, const BrainVocabulary& vocabulary) {
    own.entries();  // This rejects a state that is not a table.
    drop_replaced_behaviour(inherited, own, vocabulary);
    if (const auto merges = take_entry(own, "merge_transitions"); merges && !merges->boolean())
        take_entry(inherited, "transitions");
    if (auto transitions = take_entry(own, "transitions")) {
        const TomlNode old = take_entry(inherited, "transitions").value_or(TomlNode{});
        own.children.push_back(merge_transitions(std::move(*transitions), old.children));
    }
    for (TomlNode& entry : inherited.children) {
        if (own.peek(entry.key) == nullptr) own.children.push_back(std::move(entry));
    }
    return own;
}

// Returns the index of the state that `name` names, or the number of states if there is none.
std::size_t index_of_state(std::span<const TomlNode> states, const TomlNode* name) {
    const auto found = std::ranges::find_if(states, [&](const TomlNode& state) {
        const TomlNode* other = state.peek("name");
        return name != nullptr && other != nullptr && ai::same_name(other->text(), name->text());
    });
    return static_cast<std::size_t>(found - states.begin());
}

// Moves each parent to just before its first child, if it comes later. An inherited state can then
// be put inside a new one, and the machine still starts where it did.
std::vector<TomlNode> with_parents_first(std::span<const TomlNode> states) {
    std::vector<TomlNode> ordered;
    std::vector<bool> is_placed(states.size());
    for (std::size_t first = 0; first < states.size(); ++first) {
        const auto place = std::ssize(ordered);
        for (std::size_t i = first; i < states.size() && !is_placed[i];
             i = index_of_state(states, states[i].peek("parent"))) {
            is_placed[i] = true;
            ordered.insert(ordered.begin() + place, states[i]);
        }
    }
    return ordered;
}

TomlNode merge_state_list(const TomlNode& inherited, TomlNode own,
                          const BrainVocabulary& vocabulary) {
    std::vector<TomlNode> states = inherited.children;
    std::vector<bool> is_merged(states.size());
    for (const TomlNode& state : own.list(max_machine_states)) {
        const std::size_t i = index_of_state(inherited.children, state.peek("name"));
        // A name that the file repeats is added, so that the machine's reader rejects it.
        if (i < is_merged.size() && !is_merged[i]) {
            states[i] = merge_state(states[i], state, vocabulary);
            is_merged[i] = true;
        } else {
            states.push_back(merge_state({}, state, vocabulary));
        }
    }
    own.children = with_parents_first(states);
    return own;
}

TomlNode merge_state_tables(const TomlNode& inherited, const TomlNode& own,
                            const BrainVocabulary& vocabulary) {
    TomlNode merged{.location = own.location};
    const TomlNode* old_global = inherited.peek("global");
    if (const TomlNode* global = own.peek("global")) {
        merged.children.push_back(
            merge_state(old_global != nullptr ? *old_global : TomlNode{}, *global, vocabulary));
    } else if (old_global != nullptr) {
        merged.children.push_back(*old_global);
    }
    const TomlNode no_states{
        .kind = TomlNode::Kind::List, .location = own.location, .key = "state"};
    const TomlNode* states = own.peek("state");
    merged.children.push_back(merge_state_list(
        *inherited.peek("state"), states != nullptr ? *states : no_states, vocabulary));
    return merged;
}

std::span<const TomlNode> transitions_of(const TomlNode* state) {
    const TomlNode* list = state != nullptr ? state->peek("transitions") : nullptr;
    return list != nullptr ? list->children : std::span<const TomlNode>{};
}

bool has_behaviour(const TomlNode& state) {
    return std::ranges::any_of(std::array{"action", "script", "deliberates"},
                               [&](const char* key) { return state.peek(key) != nullptr; });
}

// Whether a whole machine was probably meant as an addition: it has global transitions but only one
// state, or it starts in a state that returns to an earlier one, or it names an inherited state and
// gives it nothing to do.
bool looks_like_addition(const TomlNode& own, const TomlNode& inherited) {
    const std::vector<TomlNode>& states = own.peek("state")->children;
    const std::vector<TomlNode>& old_states = inherited.peek("state")->children;
    const auto returns = [](const TomlNode& transition) {
        return transition.peek("to") == nullptr && transition.peek("push") == nullptr;
    };
    const auto loses_behaviour = [&](const TomlNode& state) {
        const std::size_t i = index_of_state(old_states, state.peek("name"));
        return i < old_states.size() && has_behaviour(old_states[i]) && !has_behaviour(state);
    };
    return (states.size() == 1 && !transitions_of(own.peek("global")).empty()) ||
           std::ranges::any_of(transitions_of(&states.front()), returns) ||
           std::ranges::any_of(states, loses_behaviour);
}

void warn_of_replacement(const TomlNode& parent) {
    parent.warn(fmt::format(
        "this file's states make a whole machine, so they replace all those of '{}'; under this "
        "line, write 'merge_states = true' to add to them, or 'merge_states = false' to replace "
        "them",
        parent.text()));
}

// A whole machine is one that can be read with nothing inherited.
bool read_if_whole(const TomlNode& tables, const TableReader::TableReadCallback& read) {
    try {
        TableReader::open(tables, read);
        return true;
    } catch (const ContentError&) {
        return false;
    }
}

}  // namespace

std::shared_ptr<const TomlNode> read_state_tables(TableReader& file,
                                                  const std::shared_ptr<const TomlNode>& inherited,
                                                  const BrainVocabulary& vocabulary,
                                                  const TableReader::TableReadCallback& read) {
    const TomlNode* choice = inherited ? file.find("merge_states") : nullptr;
    const bool may_merge = inherited && (choice == nullptr || choice->boolean());
    TomlNode tables{.location = file.node().location};
    if (const TomlNode* global = file.find("global")) tables.children.push_back(*global);
    if (const TomlNode* states = may_merge ? file.find("state") : &file.get("state"))
        tables.children.push_back(*states);
    if (tables.children.empty()) return inherited;

    if (may_merge && choice == nullptr && read_if_whole(tables, read)) {
        if (looks_like_addition(tables, *inherited)) warn_of_replacement(file.get("extends"));
    } else {
        if (may_merge) tables = merge_state_tables(*inherited, tables, vocabulary);
        TableReader::open(tables, read);
    }
    return std::make_shared<const TomlNode>(std::move(tables));
}

void warn_of_lost_states(const TomlNode& file, const TomlNode& tables, const TomlNode& inherited) {
    const std::vector<TomlNode>& states = tables.peek("state")->children;
    const auto is_lost = [&](const TomlNode& state) {
        return index_of_state(states, state.peek("name")) == states.size();
    };
    if (std::ranges::any_of(inherited.peek("state")->children, is_lost))
        warn_of_replacement(*file.peek("extends"));
}

}  // namespace toroids
