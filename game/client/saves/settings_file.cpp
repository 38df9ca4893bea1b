// Reads and writes settings.toml. People edit the file by hand, so the reader accepts the obvious
// spellings of each value.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "client/saves/lenient_toml.hpp"
#include "client/saves/settings.hpp"
#include "content/toml/table_reader.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// Folds the case of `value`, removes separators and '%', and maps a synonym to its standard word.
std::string canonical_spelling(const std::string& value) {
    static const std::map<std::string, std::string> synonyms{
        {"true", "on"},         {"yes", "on"},         {"false", "off"},
        {"no", "off"},          {"auto", "automatic"}, {"colorblind", "colourblind"},
        {"one", "1"},           {"two", "2"},          {"autopilot", "withautopilot"},
        {"centered", "centred"}};
    std::string word = ai::fold_case(value);
    std::erase_if(word, [](char c) { return c == ' ' || c == '_' || c == '%'; });
    // Removes hyphens, but keeps the minus sign of a negative number.
    if (!word.starts_with('-')) std::erase(word, '-');
    const auto synonym = synonyms.find(word);
    return synonym != synonyms.end() ? synonym->second : word;
}

std::size_t read_value(const SettingDef& setting, const TomlNode& node) {
    std::vector<std::string> spellings;
    if (node.kind == TomlNode::Kind::Boolean) {
        spellings = {node.boolean() ? "on" : "off"};
    } else if (node.kind == TomlNode::Kind::Number) {
        spellings = {fmt::format("{}", node.value)};
        if (setting.values.front().ends_with('%'))
            spellings.push_back(fmt::format("{}", 100 * node.value));
        if (node.value == 0 || node.value == 1)
            spellings.emplace_back(node.value == 0 ? "off" : "on");
    } else {
        spellings = {node.text()};
    }
    for (const std::string& spelling : spellings) {
        const auto found =
            std::ranges::find(setting.values, canonical_spelling(spelling), canonical_spelling);
        if (found != setting.values.end())
            return static_cast<std::size_t>(found - setting.values.begin());
    }
    node.fail(ai::unknown_name(setting.key, spellings.front(), setting.values));
}

KeyOrButtonCode read_code(KeyBindingLayout layout, const TomlNode& name) {
    auto code = parse_stored_name(layout, name.text());
    if (!code) code = parse_stored_name(layout, "Left " + name.text());  // Shift, Ctrl or Alt.
    if (!code)
        name.fail("there is no key or button called '" + name.text() + "'; use SDL's name for it");
    if (is_reserved(layout, *code))
        name.fail("the game keeps '" + name.text() + "' for itself; choose another");
    return *code;
}

// A key that the file assigns to a control is unbound from any control that has it by default.
class KeyBindingsReader {
public:
    explicit KeyBindingsReader(KeyBindings& bindings) : bindings_(bindings) {}

    void read(TableReader& table, KeyBindingLayout layout) {
        for (std::size_t control = 0; control < control_names.size(); ++control) {
            table.try_read([&] {
                if (const TomlNode* names = table.find(control_names.at(control)))
                    read_control(table, {layout, static_cast<ShipControl>(control)}, *names);
            });
        }
    }

private:
    void read_control(TableReader& table, BindingSlot slot, const TomlNode& names) {
        const std::size_t slots = KeyBindings::BoundKeyPair().size();
        for (slot.index = 0; slot.index < slots; ++slot.index)
            bindings_[slot] = KeyOrButtonCode::None;
        slot.index = 0;
        for (const TomlNode& name : one_or_list(names)) {
            table.try_read([&] {
                if (slot.index >= slots) name.fail("a control has two keys at most");
                assign(slot, read_code(slot.layout, name), name);
            });
            ++slot.index;
        }
    }

    void assign(BindingSlot slot, KeyOrButtonCode code, const TomlNode& name) {
        if (const auto other = bindings_.find_conflict(slot, code)) {
            if (std::ranges::count(assigned_, *other) > 0)
                name.fail(fmt::format("'{}' is given to '{}' already", name.text(),
                                      control_names.at(index_of(other->control))));
            bindings_[*other] = KeyOrButtonCode::None;
        }
        bindings_[slot] = code;
        assigned_.push_back(slot);
    }

    KeyBindings& bindings_;
    std::vector<BindingSlot> assigned_;
};

}  // namespace

void read_fields(TableReader& file, Settings& settings) {
    for (const SettingDef& setting : all_settings()) {
        file.try_read([&] {
            if (const TomlNode* value = file.find(setting.key))
                setting.set(settings, read_value(setting, *value));
        });
    }
    KeyBindingsReader reader(settings.bindings);
    file.section("keys", [&](TableReader& keys) {
        for (std::size_t i = 0; i < layout_names.size(); ++i) {
            keys.section(layout_names.at(i), [&](TableReader& table) {
                reader.read(table, static_cast<KeyBindingLayout>(i));
            });
        }
    });
    for (const BindingSlot slot : settings.bindings.bind_unbound()) {
        file.try_read([&] {
            file.node().peek("keys")->fail(fmt::format(
                "'{}' in [keys.{}] had no key, so it is now '{}'",
                control_names.at(index_of(slot.control)), layout_names.at(index_of(slot.layout)),
                stored_name(slot.layout, settings.bindings[slot])));
        });
    }
}

std::string to_toml_text(const Settings& settings) {
    std::string text;
    for (const SettingDef& setting : all_settings()) {
        const std::string& value = setting.values.at(setting.get(settings));
        text += fmt::format("{} = {}\n", setting.key,
                            setting.values.front() == "0" ? value : toml_string(value));
    }
    for (std::size_t i = 0; i < layout_names.size(); ++i) {
        const auto name = [&](KeyOrButtonCode code) {
            return toml_string(stored_name(static_cast<KeyBindingLayout>(i), code));
        };
        text += fmt::format("\n[keys.{}]\n", layout_names.at(i));
        for (std::size_t control = 0; control < control_names.size(); ++control) {
            const auto [first, second] = settings.bindings.layouts.at(i).at(control);
            text += fmt::format("{} = [{}, {}]\n", control_names.at(control), name(first),
                                name(second));
        }
    }
    return text;
}

}  // namespace toroids
