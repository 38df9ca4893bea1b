// The game as the window sees it. GameClient passes input, ticks and drawing to the top screen, and
// hands back the sounds, rumbles and warnings that result.
#pragma once

#include "client/screens/client_context.hpp"

namespace toroids {

class GameClient {
public:
    /// `store` must outlive the client.
    GameClient(GameConfig config, SaveStore& store);

    void set_window(const WindowInfo& window) { context_.window = window; }
    void handle(const UiInput& input);
    /// Shows a replay or plays a level, in place of whatever is open.
    void open_file(const std::filesystem::path& file);
    void tick(const PlayerInputs& inputs);
    /// `lag` is how far behind the latest tick to draw, in seconds.
    void draw(Canvas& canvas, float lag) const;

    /// The top screen if it is a `ScreenType`, or null. The pointer is valid until the next call
    /// of handle() or tick(), even if the screen closes.
    template <class ScreenType>
    ScreenType* current() const {
        return dynamic_cast<ScreenType*>(&top());
    }
    bool has_quit() const;

    /// The text for the window's title bar.
    std::string caption() const;
    std::string notice() const { return top().notice(); }
    SoundtrackState soundtrack() const { return top().soundtrack(); }
    /// The rate at which tick() is to be called. Real time is 1.
    float speed() const { return top().speed(); }
    ControlScheme scheme() const { return control_scheme(context_); }
    /// The match that is shown, which in the lab may be the match of a replay.
    const MatchSession& session() const { return top().session(); }

    const SharedLevelContent& level() const { return context_.runs.level(); }
    /// The assets that give the window its sounds, its music and its font. A reload replaces them.
    const Assets& assets() const { return context_.config.endless->assets; }
    const OverlaySwitches& overlays() const { return context_.config.overlays; }
    const Settings& settings() const { return context_.config.settings; }
    const SaveStore& store() const { return context_.store; }
    const ExpeditionTracker& expedition() const { return context_.expedition; }
    const WindowInfo& window() const { return context_.window; }
    LabState& lab_state() { return context_.lab; }

    /// Switches to the levels of `fresh`, whose `first_level` is the new version of level().
    void reload(GameConfig fresh);
    /// Shows `error` until the next reload().
    void report_error(const std::string& error) { context_.notices.set_error(error); }

    std::vector<SoundCue> take_sounds() { return context_.feedback.take_sounds(); }
    std::vector<RumbleCue> take_rumbles() { return context_.feedback.take_rumbles(); }
    bool take_hit_stop() { return context_.feedback.take_hit_stop(); }
    std::vector<std::string> take_warnings() { return context_.notices.take_log(); }

private:
    Screen& top() const { return context_.screens.top(); }

    ClientContext context_;
};

}  // namespace toroids
