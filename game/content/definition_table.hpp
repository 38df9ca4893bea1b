// A table of named definitions of one kind. Names are resolved to typed ids at load time, and the
// running game uses only the ids.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "content/toml/toml_node.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {

template <class Id, class Definition>
class DefinitionTable {
public:
    /// Adds a definition, or replaces the definition with the same name.
    Id put(std::string_view name, Definition definition) {
        if (const auto id = find(name)) {
            (*this)[*id] = std::move(definition);
            return *id;
        }
        names_.push_back(ai::fold_case(name));
        definitions_.push_back(std::move(definition));
        return static_cast<Id>(names_.size() - 1);
    }

    std::optional<Id> find(std::string_view name) const {
        const auto index = ai::find_name(names_, name);
        return index ? std::optional(static_cast<Id>(*index)) : std::nullopt;
    }

    /// Returns the id of the definition that a file names, or throws ContentError. `what` is the
    /// kind of definition, for the error message.
    Id resolve(const TomlNode& name, std::string_view what) const {
        return static_cast<Id>(name.choice(what, names_));
    }

    const Definition& operator[](Id id) const { return definitions_[index_of(id)]; }
    Definition& operator[](Id id) { return definitions_[index_of(id)]; }
    const std::string& name(Id id) const { return names_[index_of(id)]; }
    std::span<const std::string> names() const { return names_; }
    std::span<const Definition> all() const { return definitions_; }

private:
    std::vector<std::string> names_;
    std::vector<Definition> definitions_;
};

}  // namespace toroids
