// One match being shown. It steps the match's history, and feeds each tick to the scene; and each
// new one to the event log and the replay.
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
    AccessibilityOptions comfort;
    std::optional<ShipId> only;  ///< the one mind that the overlays are to show
    std::optional<SpectatorView> gaze;
};

class MatchSession {
public:
    /// Either stream may be null; otherwise it must outlive the session.
    struct OutputStreams {
        std::ostream* log = nullptr;
        std::ostream* replay = nullptr;
    };

    /// With no `outlets`, it makes no replay even for take_replay(). Nor does it of a
    /// vast battle, which would be tens of megabytes a minute, unless they have a stream for one.
    MatchSession(const ReplayHeader& opening, const std::optional<OutputStreams>& outlets);
    /// Of a match that has been played. Nothing is written down.
    explicit MatchSession(MatchHistory history);

    /// In the past, this is the tick that was, whatever the commands.
    void tick(std::span<const Command> commands, const ViewOptions& viewing);
    /// Shows other overlays or colours, or the result of any of the next six, with no time
    /// passing.
    void refresh(const ViewOptions& viewing);
    void seek(Ticks tick);
    /// Forgets the future.
    void go_on_from_here();
    /// Goes on from here, too. Returns what it did, in words. Throws EditError.
    std::string edit(const MatchEdit& edit);
    /// The edits that have been made since the last tick, if any.
    void undo();
    void toggle_autopilot(std::size_t seat);
    /// can_reload() must allow it. In the past, it waits until the match goes on. Returns words.
    std::string reload(std::shared_ptr<const GameContent> content);

    const MatchHistory& history() const { return history_; }
    const Match& match() const { return history_.match(); }
    const Frame& frame() const { return frame_; }
    const PloyStatistics& debrief() const { return history_.moment().debrief; }
    const TickProfiler& profile() const { return profile_; }
    /// The content that it was last given, which a match in the past may not have yet.
    const std::shared_ptr<const GameContent>& latest_content() const { return latest_content_; }
    /// Whether it began with a person in the second seat.
    bool is_for_two_people() const { return is_for_two_people_; }
    /// Faults in content that have shown since the last call.
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }
    /// The whole replay so far, if it has grown since the last call.
    std::optional<std::string> take_replay();
    /// Closes the replay that is being streamed.
    void leave();

    /// How long ago the match was decided. The world plays on behind the debrief.
    std::optional<Ticks> time_since_end() const;

    Painter draw(Canvas& canvas, const SceneOptions& options) const;

private:
    MatchSession(const ReplayHeader& opening, const std::optional<OutputStreams>& outlets,
                 TickReport report);
    std::string apply(const MatchEdit& edit);
    void catch_up();
    void note_rewind();
    void write_down(const TickReport& report);
    void write_log(const std::string& lines);
    void show(const ViewOptions& viewing);

    MatchHistory history_;
    std::shared_ptr<const GameContent> latest_content_;
    SeatPilots autopilots_;
    bool is_for_two_people_ = false;

    std::ostream* log_ = nullptr;
    std::optional<ReplayRecorder> recorder_;
    std::string unrecorded_lines_;  // they go with the next tick's
    bool has_new_replay_ = false;
    std::vector<std::string> warnings_;
    TickProfiler profile_;

    Frame frame_;
    SceneRenderer scene_;
    bool has_jumped_ = false;  // the scene's cosmetics are of another time
};

}  // namespace toroids
