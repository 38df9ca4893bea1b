#include "client/input/key_bindings.hpp"

#include <algorithm>

namespace toroids {
namespace {

constexpr KeyBindings::BoundKeyPair keys(SDL_Scancode first,
                                         SDL_Scancode second = SDL_SCANCODE_UNKNOWN) {
    return {static_cast<KeyOrButtonCode>(first), second == SDL_SCANCODE_UNKNOWN
                                                     ? KeyOrButtonCode::None
                                                     : static_cast<KeyOrButtonCode>(second)};
}

constexpr KeyBindings::BoundKeyPair buttons(
    SDL_GameControllerButton first,
    SDL_GameControllerButton second = SDL_CONTROLLER_BUTTON_INVALID) {
    return {static_cast<KeyOrButtonCode>(first), static_cast<KeyOrButtonCode>(second)};
}

bool share_a_keyboard(KeyBindingLayout a, KeyBindingLayout b) {
    const auto is_half = [](KeyBindingLayout layout) {
        return layout == KeyBindingLayout::First || layout == KeyBindingLayout::Second;
    };
    return a == b || (is_half(a) && is_half(b));
}

// Returns the codes to try for an unbound control, in order of preference.
std::vector<KeyOrButtonCode> candidates_for(BindingSlot slot) {
    const PerShipControl<KeyBindings::BoundKeyPair> default_pairs =
        KeyBindings::defaults().layouts.at(index_of(slot.layout));
    const KeyBindings::BoundKeyPair& own = default_pairs.at(index_of(slot.control));
    std::vector<KeyOrButtonCode> codes(own.begin(), own.end());
    for (const KeyBindings::BoundKeyPair& pair : default_pairs)
        codes.insert(codes.end(), pair.begin(), pair.end());
    if (slot.layout != KeyBindingLayout::Controller) {
        for (int key = SDL_SCANCODE_A; key <= SDL_SCANCODE_Z; ++key)
            codes.push_back(static_cast<KeyOrButtonCode>(key));
    }
    std::erase_if(codes, [&](KeyOrButtonCode code) {
        return code == KeyOrButtonCode::None || is_reserved(slot.layout, code);
    });
    return codes;
}

}  // namespace

KeyBindings KeyBindings::defaults() {
    KeyBindings bindings;
    // Each layout is in ShipControl's order.
    bindings.layouts[index_of(KeyBindingLayout::Solo)] = {
        keys(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
        keys(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D),
        keys(SDL_SCANCODE_UP, SDL_SCANCODE_W),
        keys(SDL_SCANCODE_DOWN, SDL_SCANCODE_S),
        keys(SDL_SCANCODE_SPACE),
        keys(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT),
        keys(SDL_SCANCODE_H),
        keys(SDL_SCANCODE_Q)};
    bindings.layouts[index_of(KeyBindingLayout::First)] = {
        keys(SDL_SCANCODE_A), keys(SDL_SCANCODE_D),     keys(SDL_SCANCODE_W),
        keys(SDL_SCANCODE_S), keys(SDL_SCANCODE_SPACE), keys(SDL_SCANCODE_LSHIFT),
        keys(SDL_SCANCODE_E), keys(SDL_SCANCODE_Q)};
    bindings.layouts[index_of(KeyBindingLayout::Second)] = {
        keys(SDL_SCANCODE_LEFT),
        keys(SDL_SCANCODE_RIGHT),
        keys(SDL_SCANCODE_UP),
        keys(SDL_SCANCODE_DOWN),
        keys(SDL_SCANCODE_SLASH, SDL_SCANCODE_RCTRL),
        keys(SDL_SCANCODE_RSHIFT),
        keys(SDL_SCANCODE_PERIOD),
        keys(SDL_SCANCODE_COMMA)};
    bindings.layouts[index_of(KeyBindingLayout::Controller)] = {
        buttons(SDL_CONTROLLER_BUTTON_DPAD_LEFT),
        buttons(SDL_CONTROLLER_BUTTON_DPAD_RIGHT),
        buttons(SDL_CONTROLLER_BUTTON_DPAD_UP),
        buttons(SDL_CONTROLLER_BUTTON_DPAD_DOWN),
        buttons(SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER),
        buttons(SDL_CONTROLLER_BUTTON_B, SDL_CONTROLLER_BUTTON_LEFTSHOULDER),
        buttons(SDL_CONTROLLER_BUTTON_Y),
        buttons(SDL_CONTROLLER_BUTTON_X)};
    return bindings;
}

KeyOrButtonCode& KeyBindings::operator[](BindingSlot slot) {
    return layouts.at(index_of(slot.layout)).at(index_of(slot.control)).at(slot.index);
}

KeyOrButtonCode KeyBindings::operator[](BindingSlot slot) const {
    return layouts.at(index_of(slot.layout)).at(index_of(slot.control)).at(slot.index);
}

std::optional<ShipControl> KeyBindings::control_of(KeyBindingLayout layout,
                                                   KeyOrButtonCode code) const {
    const PerShipControl<BoundKeyPair>& pairs = layouts.at(index_of(layout));
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (std::ranges::count(pairs.at(i), code) > 0) return static_cast<ShipControl>(i);
    }
    return std::nullopt;
}

std::optional<BindingSlot> KeyBindings::find_conflict(BindingSlot slot,
                                                      KeyOrButtonCode code) const {
    for (std::size_t i = 0; i < layouts.size() && code != KeyOrButtonCode::None; ++i) {
        for (const BindingSlot other : slots_of(static_cast<KeyBindingLayout>(i))) {
            if (other != slot && share_a_keyboard(slot.layout, other.layout) &&
                (*this)[other] == code)
                return other;
        }
    }
    return std::nullopt;
}

void KeyBindings::bind(BindingSlot slot, KeyOrButtonCode code) {
    if (const auto other = find_conflict(slot, code)) (*this)[*other] = (*this)[slot];
    (*this)[slot] = code;
}

void KeyBindings::reset(KeyBindingLayout layout) {
    layouts.at(index_of(layout)) = defaults().layouts.at(index_of(layout));
    for (const BindingSlot slot : slots_of(layout)) {
        if (const auto other = find_conflict(slot, (*this)[slot]))
            layouts.at(index_of(other->layout)) = defaults().layouts.at(index_of(other->layout));
    }
}

std::vector<BindingSlot> KeyBindings::bind_unbound() {
    const auto is_only = [&](BindingSlot slot) {
        return (*this)[{slot.layout, slot.control, 1 - slot.index}] == KeyOrButtonCode::None;
    };
    std::vector<BindingSlot> filled;
    for (std::size_t layout = 0; layout < layouts.size(); ++layout) {
        for (const BindingSlot slot : slots_of(static_cast<KeyBindingLayout>(layout))) {
            if ((*this)[slot] != KeyOrButtonCode::None || !is_only(slot)) continue;
            // Take a free code, or else one from a control that has two. There are more candidates
            // than controls, so one or the other always exists.
            bind(slot, std::ranges::min(candidates_for(slot), {}, [&](KeyOrButtonCode code) {
                     const auto owner = find_conflict(slot, code);
                     return std::pair(owner && is_only(*owner), owner.has_value());
                 }));
            filled.push_back(slot);
        }
    }
    return filled;
}

PerShipControl<std::string> KeyBindings::labels(KeyBindingLayout layout) const {
    PerShipControl<std::string> names;
    std::ranges::transform(
        layouts.at(index_of(layout)), names.begin(), [&](const BoundKeyPair& pair) {
            return label_of(layout, pair[0] != KeyOrButtonCode::None ? pair[0] : pair[1]);
        });
    return names;
}

std::vector<BindingSlot> slots_of(KeyBindingLayout layout) {
    std::vector<BindingSlot> slots(2 * control_names.size());
    for (std::size_t i = 0; i < slots.size(); ++i)
        slots[i] = {layout, static_cast<ShipControl>(i / 2), i % 2};
    return slots;
}

bool is_reserved(KeyBindingLayout layout, KeyOrButtonCode code) {
    static constexpr std::array reserved_buttons{
        SDL_CONTROLLER_BUTTON_START, SDL_CONTROLLER_BUTTON_BACK, SDL_CONTROLLER_BUTTON_GUIDE,
        SDL_CONTROLLER_BUTTON_RIGHTSTICK};
    static constexpr std::array reserved_keys{
        SDL_SCANCODE_ESCAPE, SDL_SCANCODE_P,     SDL_SCANCODE_TAB,
        SDL_SCANCODE_RETURN, SDL_SCANCODE_F1,    SDL_SCANCODE_F2,
        SDL_SCANCODE_F11,    SDL_SCANCODE_MINUS, SDL_SCANCODE_EQUALS};
    const int value = static_cast<int>(code);
    if (layout == KeyBindingLayout::Controller)
        return std::ranges::count(reserved_buttons, value) > 0;
    return std::ranges::count(reserved_keys, value) > 0 ||
           (value >= SDL_SCANCODE_1 && value <= SDL_SCANCODE_0);
}

std::string label_of(KeyBindingLayout layout, KeyOrButtonCode code) {
    static constexpr std::array button_labels{
        "A",          "B",          "X",           "Y",           "Back",         "Guide",
        "Start",      "Left stick", "Right stick", "Left bumper", "Right bumper", "D-pad up",
        "D-pad down", "D-pad left", "D-pad right"};
    if (code == KeyOrButtonCode::None) return "(none)";
    if (layout == KeyBindingLayout::Controller)
        return index_of(code) < button_labels.size() ? button_labels.at(index_of(code))
                                                     : stored_name(layout, code);
    const std::string name =
        SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(code)));
    // These symbols are too small to see by themselves, so they are spelt out.
    for (const auto& [sign, word] : {std::pair(".", "Dot"), {",", "Comma"}, {"/", "Slash"}}) {
        if (name == sign) return word;
    }
    // The font covers only Latin-1, whose UTF-8 lead bytes are at most 0xc3.
    const bool is_printable = !name.empty() && static_cast<unsigned char>(name[0]) <= 0xc3;
    return is_printable ? name : stored_name(layout, code);
}

// Uses SDL's name if it parses back to the same code, and otherwise the code's number.
std::string stored_name(KeyBindingLayout layout, KeyOrButtonCode code) {
    if (code == KeyOrButtonCode::None) return "";
    const char* name =
        layout == KeyBindingLayout::Controller
            ? SDL_GameControllerGetStringForButton(static_cast<SDL_GameControllerButton>(code))
            : SDL_GetScancodeName(static_cast<SDL_Scancode>(code));
    return name != nullptr && parse_stored_name(layout, name) == code
               ? name
               : "code " + std::to_string(static_cast<int>(code));
}

std::optional<KeyOrButtonCode> parse_stored_name(KeyBindingLayout layout, const std::string& name) {
    if (name.empty()) return KeyOrButtonCode::None;
    const bool is_button = layout == KeyBindingLayout::Controller;
    const int named = is_button ? int{SDL_GameControllerGetButtonFromString(name.c_str())}
                                : static_cast<int>(SDL_GetScancodeFromName(name.c_str()));
    if (named > (is_button ? -1 : 0)) return static_cast<KeyOrButtonCode>(named);
    for (int code = 0; code < (is_button ? int{SDL_CONTROLLER_BUTTON_MAX} : int{SDL_NUM_SCANCODES});
         ++code) {
        if (name == "code " + std::to_string(code)) return static_cast<KeyOrButtonCode>(code);
    }
    return std::nullopt;
}

}  // namespace toroids
