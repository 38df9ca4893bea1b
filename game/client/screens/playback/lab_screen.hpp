// The screen behind the lab's panels. It runs, rewinds and edits the match as the panels command.
#pragma once

#include "client/screens/client_context.hpp"

namespace toroids {

class ReplayScreen;

class LabScreen final : public Screen {
public:
    /// Opens the lab on the match of the current run.
    explicit LabScreen(ClientContext& context) : Screen(context) {}
    /// Opens the lab on the match of `replay`, which is the screen below and has been verified.
    LabScreen(ClientContext& context, ReplayScreen& replay);

    /// Puts the result in LabState::message. Does nothing once the lab has closed.
    void execute(const LabCommand& command);

    void handle(const UiInput& input) override;
    void tick(const PlayerInputs& inputs) override;
    void draw(Canvas& canvas, float lag) override;
    std::string caption_label() const override { return "lab"; }
    std::optional<std::string> caption_level() const override;
    SoundtrackState soundtrack() const override;
    std::string notice() const override;
    float speed() const override { return context_.lab.is_paused ? 1 : context_.lab.speed; }
    bool takes_navigation() const override { return false; }
    TouchLayout touch_layout() override;
    MatchSession& session() override;
    ViewOptions view_options() override;
    void on_open() override;
    void on_reloaded(const std::string& message) override;

private:
    const MatchSession& shown_session() const;
    void advance_match(const PlayerInputs& inputs);
    void seek(Ticks tick);
    void resume(bool takes_controls);
    void apply_edit(const MatchEdit& edit);
    void leave();

    ReplayScreen* replay_ = nullptr;              // Null unless the lab is open on a replay.
    std::optional<MatchSession> replay_session_;  // Set if and only if `replay_` is set.
};

/// The first event of the latest tick that matches a breakpoint, or null.
const TimelineEvent* find_breakpoint_hit(const LabState& lab, const MatchHistory& history);

/// Pauses the lab, and selects the ship or squad that `event` happened to.
void stop_at_breakpoint(LabState& lab, const TimelineEvent& event);

}  // namespace toroids
