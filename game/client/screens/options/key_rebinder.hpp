// Binds a key or a button to one slot. A key that is already bound gets a warning, and must be
// pressed again to swap the two bindings. No control is ever left without a binding.
#pragma once

#include "client/input/ui_input.hpp"

namespace toroids {

class KeyRebinder {
public:
    void begin(BindingSlot slot);
    void cancel() { *this = {}; }

    /// `input` must be a Key or a Button, and slot() must be set.
    void press(const UiInput& input, KeyBindings& bindings);

    void clear(BindingSlot slot, KeyBindings& bindings);

    std::optional<BindingSlot> slot() const { return slot_; }
    const std::string& message() const { return message_; }

private:
    std::optional<BindingSlot> slot_;
    std::optional<KeyOrButtonCode> warned_of_;
    std::string message_;
};

/// Returns text such as "Turn left".
std::string title_of(ShipControl control);

}  // namespace toroids
