#include "toroids/ai/core/action_binding.hpp"

#include <stdexcept>

#include "toroids/ai/core/names.hpp"
#include "toroids/ai/core/text.hpp"

namespace toroids::ai {

std::vector<std::size_t> match_action_names(std::span<const std::optional<std::string>> wanted,
                                            std::span<const std::string> bound) {
    const auto refusal = [](const std::string& why) {
        return std::invalid_argument(printable(why));
    };
    std::vector<std::string> actions;
    for (const std::optional<std::string>& name : wanted) {
        if (name && !find_name(actions, *name)) actions.push_back(*name);
    }
    for (std::size_t i = 0; i < bound.size(); ++i) {
        if (!find_name(actions, bound[i]))
            throw refusal("cannot bind " + unknown_name("action", bound[i], actions));
        if (find_name(bound, bound[i]) != i)
            throw refusal("action '" + bound[i] + "' is bound twice");
    }
    std::vector<std::size_t> indices(wanted.size());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (!wanted[i]) continue;
        const auto index = find_name(bound, *wanted[i]);
        if (!index) throw refusal("action '" + *wanted[i] + "' is not bound to a 'tick' function");
        indices[i] = *index;
    }
    return indices;
}

}  // namespace toroids::ai
