// The screen on which the replays of a run are watched, one after another.
#pragma once

#include "client/screens/client_context.hpp"
#include "client/screens/playback/replay_player.hpp"

namespace toroids {

class ReplayScreen final : public Screen {
public:
    /// `later_parts` are the files of the run's remaining levels. Throws ReplayError.
    ReplayScreen(ClientContext& context, const std::shared_ptr<const Replay>& replay,
                 std::vector<std::filesystem::path> later_parts = {});

    const ReplayPlayer& player() const { return player_; }
    void seek(Ticks tick);

    void handle(const UiInput& input) override;
    void tick(const PlayerInputs& inputs) override;
    void draw(Canvas& canvas, float lag) override;
    std::string caption_label() const override { return "replay"; }
    std::optional<std::string> caption_level() const override { return player_.frame().hud.level; }
    SoundtrackState soundtrack() const override;
    float speed() const override { return player_.is_moving() ? player_.speed : 1; }
    TouchLayout touch_layout() override;
    /// A reload does not affect a replay, so there is nothing to report.
    void on_reloaded(const std::string& /*message*/) override {}

private:
    /// Verifies more of the replay. Returns true if the lab was wanted and has now been opened.
    bool verify_for_lab();
    void play_next_part();
    /// If `work` finds that the replay is damaged, the screen closes with a notice.
    void close_on_error(const std::function<void()>& work);

    ReplayPlayer player_;
    std::vector<std::filesystem::path> later_parts_;
    bool wants_lab_ = false;  // The lab opens as soon as the whole replay has been verified.
    bool has_reported_mismatch_ = false;
};

/// Opens a ReplayScreen for `files` and returns it. If the first file cannot be played, this shows
/// a notice and returns null.
ReplayScreen* watch_replays(ClientContext& context,
                            const std::vector<std::filesystem::path>& files);

}  // namespace toroids
