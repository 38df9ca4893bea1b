// The pause menu.
#pragma once

#include "client/screens/menu/menu_screen.hpp"
#include "client/screens/play/play_screen.hpp"

namespace toroids {

class PauseScreen final : public MenuScreen {
public:
    /// `play` is below this screen on the stack.
    PauseScreen(ClientContext& context, PlayScreen& play) : MenuScreen(context), play_(play) {}

    Menu menu() override;
    std::string caption_label() const override { return "paused"; }
    void handle(const UiInput& input) override;
    SoundtrackState soundtrack() const override;
    bool pauses_match() const override { return true; }

protected:
    TouchBar touch_bar() override;
    bool shrinks_for_overlays() const override { return true; }

private:
    PlayScreen& play_;
    std::size_t build_page_ = 0;
};

}  // namespace toroids
