// The lab, without its panels: how it is set, and what it can ask of the shell.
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

    static ai::Layers usual_layers() {
        ai::Layers usual = OverlaySwitches::usual();
        usual.set(ai::Layer::Wrap, false);

        return usual;
    }

    bool is_paused = true;
    float speed = 1;
    ZoomView lens;
    bool follows = false;  ///< the lens keeps to the selection
    std::optional<TrackId> selected;
    OverlayScope scope = OverlayScope::Selection;  ///< of the overlays
    ai::Layers layers = usual_layers();
    std::vector<Breakpoint> breakpoints;
    StatusMessage message;  ///< what came of the last wish, or the breakpoint that was hit
};

/// Of the lab and of a replay alike.
inline constexpr std::array playback_speeds{0.1f, 0.25f, 0.5f, 1.0f, 2.0f, 4.0f, 8.0f};

/// The one `steps` on from `speed`, as far as they go.
inline float speed_after(float speed, int steps) {
    const auto now = std::ranges::lower_bound(playback_speeds, speed) - playback_speeds.begin();
    return *(playback_speeds.begin() +
             std::clamp(now + steps, std::ptrdiff_t{}, std::ssize(playback_speeds) - 1));
}

namespace lab_command {

struct SeekTo {
    Ticks to;
};
/// One tick, even a new one.
struct StepOneTick {};
/// Forgets the future, and plays.
struct ResumeFromHere {
    bool takes_controls = false;
};
struct SaveScene {
    std::filesystem::path file;
};
struct UndoEdits {};
struct RestartLevel {};
struct CloseLab {};

}  // namespace lab_command

using LabCommand =
    std::variant<MatchEdit, lab_command::SeekTo, lab_command::StepOneTick,
                 lab_command::ResumeFromHere, lab_command::SaveScene, lab_command::UndoEdits,
                 lab_command::RestartLevel, lab_command::CloseLab>;

}  // namespace toroids
