// The screen on which a level is played. It opens the pause, the upgrade choice, the debrief and
// the lab above itself.
#pragma once

#include "client/screens/client_context.hpp"
#include "client/screens/menu/menu.hpp"

namespace toroids {

/// The menu item by which the player leaves a level.
struct LeaveLevelChoice {
    std::string label;
    MenuCallback leave;
};

class PlayScreen final : public Screen {
public:
    /// The run tracker must have started the level before the screen is opened.
    PlayScreen(ClientContext& context, LeaveLevelChoice level_exit)
        : Screen(context), exit_(std::move(level_exit)) {}

    void handle(const UiInput& input) override;
    void tick(const PlayerInputs& inputs) override;
    void draw(Canvas& canvas, float lag) override;
    std::string caption_label() const override { return ""; }
    SoundtrackState soundtrack() const override;
    float speed() const override { return context_.config.settings.speed_factor(); }
    bool takes_navigation() const override { return false; }
    TouchLayout touch_layout() override;
    void on_open() override { begin_level(); }
    void on_match_restarted() override;

    // The screens above this one call the following methods.

    void pause();
    /// Pauses if this screen is on top and a person flies one of the seats.
    void pause_for_human();
    void restart();
    void play_next_level();
    /// Switches the autopilot of the seat that `input` came from.
    void toggle_autopilot(const UiInput& input);
    /// Closes the screens above this one, and opens the lab. With `stays_paused`, closing the lab
    /// leads to the pause.
    void open_lab(bool stays_paused = false);
    const LeaveLevelChoice& level_exit() const { return exit_; }

private:
    void begin_level();
    /// Returns true if a person has an offer waiting and the upgrade choice has been opened.
    bool offer_upgrade();
    void advance_match(const PlayerInputs& inputs);

    LeaveLevelChoice exit_;
    Ticks offer_age_;  // How long a person has had an upgrade on offer.
};

/// Starts `level` as a new run, and replaces every open screen with a PlayScreen.
void play_level(ClientContext& context, SharedLevelContent level, VariantNames variant = {});

/// Shows a trial with its own overlays. `menu` stays on the stack below it, and so keeps its
/// selection. `menu_name` ends the label of the item that leads back there.
void play_trial(ClientContext& context, const Screen& menu, const std::string& menu_name,
                const SharedLevelContent& trial);

/// A callback that calls play_level().
MenuCallback play_callback(ClientContext& context, SharedLevelContent level);

}  // namespace toroids
