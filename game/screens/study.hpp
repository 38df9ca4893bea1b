// The lab, without its panels: how it is set, and what it can ask of the shell.
#pragma once

#include "history/timeline.hpp"
#include "match/edits.hpp"
#include "render/lens.hpp"
#include "view/overlays.hpp"

namespace toroids {

struct Study {
    enum class Scope : std::uint8_t { Off, Selection, All };

    struct Message {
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
    Lens lens;
    bool follows = false;  ///< the lens keeps to the selection
    std::optional<TrackId> selected;
    Scope scope = Scope::Selection;  ///< of the overlays
    ai::Layers layers = usual_layers();
    std::vector<Breakpoint> breakpoints;
    Message message;  ///< what came of the last wish, or the breakpoint that was hit
};

/// Of the lab and of a replay alike.
inline constexpr std::array playback_speeds{0.1f, 0.25f, 0.5f, 1.0f, 2.0f, 4.0f, 8.0f};

/// The one `steps` on from `speed`, as far as they go.
inline float speed_after(float speed, int steps) {
    const auto now = std::ranges::lower_bound(playback_speeds, speed) - playback_speeds.begin();
    return *(playback_speeds.begin() +
             std::clamp(now + steps, std::ptrdiff_t{}, std::ssize(playback_speeds) - 1));
}

namespace wish {

struct Seek {
    Ticks to;
};
/// One tick, even a new one.
struct Step {};
/// Forgets the future, and plays.
struct GoOn {
    bool takes_controls = false;
};
struct SaveScene {
    std::filesystem::path file;
};
struct Undo {};
struct Restart {};
struct Close {};

}  // namespace wish

using Wish = std::variant<Edit, wish::Seek, wish::Step, wish::GoOn, wish::SaveScene, wish::Undo,
                          wish::Restart, wish::Close>;

}  // namespace toroids
