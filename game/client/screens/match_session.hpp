// One match being shown. The session steps the match's history and passes every tick to the scene.
// A tick that is played for the first time also goes to the event log and the replay.
#pragma once

#include <ostream>

#include "client/render/scene_renderer.hpp"
#include "history/match_history.hpp"
#include "history/tick_profiler.hpp"
#include "replay/replay_recorder.hpp"
#include "view/accessibility.hpp"

namespace toroids {

struct ViewOptions {
    ai::Layers overlays;
    RenderQuality quality;
    AccessibilityOptions accessibility;
    std::optional<ShipId> only_ship;  ///< If set, the overlays show only this ship and its squad.
    std::optional<SpectatorViewport> spectator_view;
};

class MatchSession {
public:
    /// A stream that is not null must outlive the session.
    struct LogAndReplayStreams {
        std::ostream* log = nullptr;
        std::ostream* replay = nullptr;
        bool continues_log = false;  ///< The log already has its run's `start` line.
    };

    /// Without `streams`, no replay is recorded, even for take_replay(). A very large battle would
    /// take tens of megabytes a minute, so it is recorded only if there is a replay stream.
    MatchSession(const ReplayHeader& header, const std::optional<LogAndReplayStreams>& streams);
    /// Shows a match that has already been played. Nothing is logged or recorded.
    explicit MatchSession(MatchHistory history);

    /// In the past, the recorded tick is played again and the new input is ignored.
    void tick(std::span<const Command> commands, const ViewOptions& view,
              const AnnotationsBySeat& annotations = {});
    /// Rebuilds the frame with no time passing, to show new view options, a seek or an edit.
    void refresh(const ViewOptions& view);
    void seek(Ticks tick);
    /// Discards the ticks after the current one.
    void resume_from_here();
    /// Resumes from here and applies `edit`. Returns a description of the change. Throws EditError.
    std::string edit(const MatchEdit& edit);
    /// Undoes any edits that have been made since the last tick.
    void undo();
    void toggle_autopilot(std::size_t seat);
    /// can_reload() must accept `content`. In the past, the reload waits until the match resumes.
    /// Returns a message for the player.
    std::string reload(std::shared_ptr<const GameContent> content);

    const MatchHistory& history() const { return history_; }
    const Match& match() const { return history_.match(); }
    const Frame& frame() const { return frame_; }
    const PloyStatistics& ploy_statistics() const { return history_.snapshot().ploy_statistics; }
    const TickProfiler& profile() const { return profile_; }
    /// The content that the session was last given, which a match in the past may not have yet.
    const std::shared_ptr<const GameContent>& latest_content() const { return latest_content_; }
    /// Whether the match began with a person in the second seat.
    bool has_two_players() const { return has_two_players_; }
    /// Returns the content warnings that have been raised since the last call.
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }
    /// The whole replay so far, if it has grown since the last call.
    std::optional<std::string> take_replay();
    /// Closes the replay that is being streamed.
    void close_recording();

    /// How long ago the match was decided. The world plays on behind the debrief.
    std::optional<Ticks> time_since_end() const;
    /// Whether the match was decided long enough ago for the screens to move on.
    bool has_finished() const;

    Painter draw(Canvas& canvas, const SceneOptions& options) const;

private:
    MatchSession(const ReplayHeader& header, const std::optional<LogAndReplayStreams>& streams,
                 TickReport report);
    std::string apply(const MatchEdit& edit);
    void apply_pending_reload();
    void log_rewind();
    void record_tick(const TickReport& report);
    void write_log(const std::string& lines);
    void update_scene(const ViewOptions& view);

    MatchHistory history_;
    std::shared_ptr<const GameContent> latest_content_;
    AutopilotsBySeat autopilots_;
    bool has_two_players_ = false;

    std::ostream* log_ = nullptr;
    std::optional<ReplayRecorder> recorder_;
    std::string unrecorded_lines_;  // These are recorded with the next tick.
    bool has_new_replay_ = false;
    std::vector<std::string> warnings_;
    TickProfiler profile_;

    Frame frame_;
    SceneRenderer scene_;
    bool has_jumped_ = false;  // The scene's particles and effects belong to another tick.
};

}  // namespace toroids
