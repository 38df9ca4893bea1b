// The menu in which one player chooses an upgrade from those on offer.
#pragma once

#include "client/screens/play/interrupting_menu_screen.hpp"

namespace toroids {

class UpgradeScreen final : public InterruptingMenuScreen {
public:
    UpgradeScreen(ClientContext& context, PlayScreen& play, std::size_t seat)
        : InterruptingMenuScreen(context, play), seat_(seat) {}

    Menu menu() override;
    std::string caption_label() const override { return "upgrade"; }
    void handle(const UiInput& input) override;
    bool pauses_match() const override { return true; }

protected:
    TouchBar touch_bar() override { return {"PAUSE"}; }
    /// Ignores the other player's controller.
    void navigate(const UiInput& input) override;
    void go_back() override { play_.pause(); }

private:
    void pick(std::uint8_t index);

    std::size_t seat_;
};

}  // namespace toroids
