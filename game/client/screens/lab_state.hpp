// The state that the lab's panels share with the LabScreen, and the commands that they send to it.
#pragma once

#include "client/render/zoom_view.hpp"
#include "history/timeline.hpp"
#include "match/match_edits.hpp"
#include "view/overlays.hpp"

namespace toroids {

struct LabState {
    enum class OverlayScope : std::uint8_t { Off, Selection, All };

    struct StatusMessage {
        std::string text;
        bool is_error = false;
    };

    /// The debugging layers that stay readable when shown together.
    static ai::Layers default_layers() {
        return {layers::states, layers::senses,     layers::steering,
                layers::aim,    layers::formations, layers::plans};
    }

    bool is_paused = true;
    float speed = 1;
    PanZoomView zoom_view;
    bool follows_selection = false;  ///< The view stays centred on the selection.
    std::optional<TimelineTrackId> selected;
    OverlayScope scope = OverlayScope::Selection;  ///< Which ships have overlays.
    ai::Layers layers = default_layers();
    std::vector<Breakpoint> breakpoints;
    StatusMessage message;  ///< The result of the last command, or the breakpoint that was hit.
};

/// The speeds at which the lab and a replay can run.
inline constexpr std::array playback_speeds{0.1f, 0.25f, 0.5f, 1.0f, 2.0f, 4.0f, 8.0f};

/// The speed that is `steps` places from `speed` in that list, stopping at either end.
inline float speed_after(float speed, int steps) {
    const auto now = std::ranges::lower_bound(playback_speeds, speed) - playback_speeds.begin();
    return *(playback_speeds.begin() +
             std::clamp(now + steps, std::ptrdiff_t{}, std::ssize(playback_speeds) - 1));
}

namespace lab_command {

struct SeekTo {
    Ticks to;
};
/// Advances by one tick, which at the present is a new tick.
struct StepOneTick {};
/// Discards the ticks after the current one, and unpauses.
struct ResumeFromHere {
    bool takes_controls = false;
};
struct SaveSceneAsLevel {
    std::filesystem::path file;
};
struct OpenEditor {
    bool takes_scene = false;  ///< The level is changed to start as the match is now.
};
struct UndoEdits {};
struct RestartLevel {};
struct CloseLab {};

}  // namespace lab_command

using LabCommand = std::variant<MatchEdit, lab_command::SeekTo, lab_command::StepOneTick,
                                lab_command::ResumeFromHere, lab_command::SaveSceneAsLevel,
                                lab_command::OpenEditor, lab_command::UndoEdits,
                                lab_command::RestartLevel, lab_command::CloseLab>;

}  // namespace toroids
