// The screen on which keys and buttons are bound to controls, with a tab for each layout.
#pragma once

#include "client/screens/menu/menu_screen.hpp"
#include "client/screens/options/key_rebinder.hpp"

namespace toroids {

class KeysScreen final : public MenuScreen {
public:
    KeysScreen(ClientContext& context, KeyBindingLayout layout)
        : MenuScreen(context), tab_(index_of(layout)) {}

    Menu menu() override;
    std::string caption_label() const override { return "keys"; }
    void handle(const UiInput& input) override;
    bool is_capturing_binding() const override { return rebinder_.slot().has_value(); }

private:
    MenuItem item_for(BindingSlot slot);
    void change_bindings(const std::function<void(KeyBindings&)>& change);

    std::size_t tab_;  // The index of a KeyBindingLayout.
    KeyRebinder rebinder_;
};

}  // namespace toroids
