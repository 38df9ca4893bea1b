// The screen of an Expedition between its fights. It shows the menu of the run's phase, and lets
// the autopilot choose for the seats that it flies.
#pragma once

#include "client/screens/expedition/run_menus.hpp"
#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

/// The run must not be in its Fight phase.
class RunScreen final : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    Menu menu() override;
    std::string caption_label() const override;
    std::optional<std::string> caption_level() const override { return "Expedition"; }
    void handle(const UiInput& input) override;
    void tick(const PlayerInputs& inputs) override;
    void on_content_replaced() override;

protected:
    TouchBar touch_bar() override;
    /// While the players take turns, this ignores the other player's controller.
    void navigate(const UiInput& input) override;
    void go_back() override;
    /// A press that was meant for the menu before this one chooses nothing.
    bool accepts_choice() const override;

private:
    void apply(const RunChoice& choice);
    void dismiss_outcome();
    /// Resets the selection and the clock, for a menu that has replaced the last one.
    void begin_menu();
    void choose_numbered_item(std::size_t index);
    bool is_autopilots_turn() const;

    SectorPreviews previews_;
    std::optional<EventOutcome> outcome_;  // It is shown in place of the phase's menu.
    Ticks menu_began_at_;
    std::optional<RunChoice> autopilots_choice_;  // A program may take a while to make it.
};

/// Replaces every open screen with the one for the run's phase. In the Fight phase, that starts the
/// fight.
void show_expedition(ClientContext& context);

/// These two show a notice in place of the run if the definitions have an error. A fight that is
/// resumed waits in the pause menu, unless the autopilot flies every seat. The player is asked
/// before a run is resumed without one of its mods.
void start_expedition(ClientContext& context, const RunSetup& setup, bool is_daily);
void resume_expedition(ClientContext& context);

}  // namespace toroids
