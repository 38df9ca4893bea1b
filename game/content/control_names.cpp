#include "content/control_names.hpp"

#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// Replaces each `{name}` in `text` with `replace(name)`.
template <class Replace>
std::string substitute_placeholders(std::string_view text, Replace replace) {
    std::string result;
    while (true) {
        const std::size_t open = text.find('{');
        const std::size_t close = text.find('}', open);
        if (close == std::string_view::npos) return result.append(text);
        result.append(text.substr(0, open))
            .append(replace(std::string(text.substr(open + 1, close - open - 1))));
        text.remove_prefix(close + 1);
    }
}

}  // namespace

std::string substitute_keys(std::string_view prompt, const PerShipControl<std::string>& keys) {
    return substitute_placeholders(prompt, [&](const std::string& name) {
        const auto control = ai::find_name(control_names, name);
        return control ? keys.at(*control) : name;
    });
}

void check_prompt(const TomlNode& prompt) {
    substitute_placeholders(prompt.text(), [&](const std::string& name) {
        if (!ai::find_name(control_names, name))
            prompt.fail(ai::unknown_name("control", name, control_names));
        return name;
    });
}

}  // namespace toroids
