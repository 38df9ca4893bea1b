// Checks a captured key or button against the other bindings, and binds it.
#include "client/screens/options/key_rebinder.hpp"

#include <fmt/format.h>

#include <utility>

namespace toroids {
namespace {

bool is_only_binding(const KeyBindings& bindings, BindingSlot slot) {
    return bindings[{slot.layout, slot.control, 1 - slot.index}] == KeyOrButtonCode::None;
}

const char* cancel_hint(BindingSlot slot) {
    return slot.layout == KeyBindingLayout::Controller ? "Start or Esc cancels." : "Esc cancels.";
}

}  // namespace

std::string title_of(ShipControl control) {
    static constexpr std::array titles{"Turn left", "Turn right", "Thrust", "Reverse",
                                       "Fire",      "Shield",     "Jump",   "Call out"};
    return titles.at(index_of(control));
}

void KeyRebinder::begin(BindingSlot slot) {
    slot_ = slot;
    warned_of_.reset();
    message_ = fmt::format("Press a {} for {}. {}",
                           slot.layout == KeyBindingLayout::Controller ? "button" : "key",
                           title_of(slot.control), cancel_hint(slot));
}

void KeyRebinder::press(const UiInput& input, KeyBindings& bindings) {
    const BindingSlot slot = *slot_;
    const KeyOrButtonCode code = input.code;
    const bool is_button = input.kind == UiInput::Kind::Button;
    const int escape = is_button ? int{SDL_CONTROLLER_BUTTON_START} : int{SDL_SCANCODE_ESCAPE};
    if (static_cast<int>(code) == escape ||
        is_button != (slot.layout == KeyBindingLayout::Controller)) {
        cancel();
        return;
    }
    const std::string name = label_of(slot.layout, code);
    if (is_reserved(slot.layout, code)) {
        message_ =
            fmt::format("The game keeps {} for itself. Press another. {}", name, cancel_hint(slot));
        return;
    }
    const auto other = bindings.find_conflict(slot, code);
    if (other && (other->control != slot.control || other->layout != slot.layout)) {
        const std::string use =
            (other->layout == slot.layout ? "" : "the other player's ") + title_of(other->control);
        if (bindings[slot] == KeyOrButtonCode::None && is_only_binding(bindings, *other)) {
            message_ = fmt::format("{} is all that {} has. Press another. {}", name, use,
                                   cancel_hint(slot));
            return;
        }
        if (std::exchange(warned_of_, code) != code) {
            message_ = fmt::format("{} is already {}. Press it again to swap them. {}", name, use,
                                   cancel_hint(slot));
            return;
        }
    }
    bindings.bind(slot, code);
    cancel();
}

void KeyRebinder::clear(BindingSlot slot, KeyBindings& bindings) {
    if (bindings[slot] != KeyOrButtonCode::None && is_only_binding(bindings, slot)) {
        message_ = title_of(slot.control) + " would have nothing left. Change it instead.";
    } else {
        bindings[slot] = KeyOrButtonCode::None;
    }
}

}  // namespace toroids
