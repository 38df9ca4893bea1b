// Choosing a key or a button for one slot. One that is taken gets a warning, and must be pressed
// again to swap the two. No control is ever left with nothing.
#pragma once

#include "input/request.hpp"

namespace toroids {

class Rebinder {
public:
    void begin(Slot slot);
    void cancel() { *this = {}; }

    /// A Key or a Button, while it has a slot.
    void press(const Request& request, Bindings& bindings);

    void clear(Slot slot, Bindings& bindings);

    std::optional<Slot> slot() const { return slot_; }
    const std::string& message() const { return message_; }

private:
    std::optional<Slot> slot_;
    std::optional<Code> warned_of_;
    std::string message_;
};

/// "Turn left".
std::string title_of(Control control);

}  // namespace toroids
