// Choosing a key or a button for one slot. One that is taken gets a warning, and must be pressed
// again to swap the two. No control is ever left with nothing.
#pragma once

#include "client/input/ui_input.hpp"

namespace toroids {

class KeyRebinder {
public:
    void begin(BindingSlot slot);
    void cancel() { *this = {}; }

    /// A Key or a Button, while it has a slot.
    void press(const UiInput& request, KeyBindings& bindings);

    void clear(BindingSlot slot, KeyBindings& bindings);

    std::optional<BindingSlot> slot() const { return slot_; }
    const std::string& message() const { return message_; }

private:
    std::optional<BindingSlot> slot_;
    std::optional<InputCode> warned_of_;
    std::string message_;
};

/// "Turn left".
std::string title_of(Control control);

}  // namespace toroids
