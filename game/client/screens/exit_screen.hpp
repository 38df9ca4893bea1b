// The screen that is on top once the player has quit, for the last frame before the window closes.
#pragma once

#include "client/screens/screen.hpp"

namespace toroids {

class ExitScreen final : public Screen {
public:
    /// `previous` is the screen below, whose match this screen goes on showing.
    ExitScreen(ClientContext& context, Screen& previous) : Screen(context), previous_(previous) {}

    void handle(const UiInput& /*input*/) override {}
    void tick(const PlayerInputs& /*inputs*/) override {}
    void draw(Canvas& canvas, float lag) override;
    std::string caption_label() const override { return ""; }
    std::optional<std::string> caption_level() const override { return previous_.caption_level(); }
    bool pauses_match() const override { return true; }
    MatchSession& session() override { return previous_.session(); }

private:
    Screen& previous_;
};

/// Records the current level, and lets each open screen keep its work.
void save_before_leaving(ClientContext& context);

/// Saves, and opens the ExitScreen.
void quit_game(ClientContext& context);

}  // namespace toroids
