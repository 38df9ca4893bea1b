// The cosmetic state of how the match is shown: the cameras, the fade-in, the overlay legend
// and the side panel.
#pragma once

#include <algorithm>

#include "client/render/follow_camera.hpp"
#include "view/spectator_camera.hpp"

namespace toroids {

class MatchViewState {
public:
    static constexpr float fade_in_seconds = 0.45f;

    void tick() {
        since_start_ += Ticks{1};
        legend_help_left_ = std::max(Ticks{}, legend_help_left_ - Ticks{1});
    }

    void start_fade_in() { since_start_ = {}; }
    void skip_fade_in() { since_start_ = to_ticks(fade_in_seconds); }
    /// The time since the fade-in started.
    float seconds() const { return to_seconds(since_start_); }

    /// Makes the overlay legend explain its keys for a few seconds.
    void show_legend_help() { legend_help_left_ = Ticks{6 * ticks_per_second}; }
    bool is_legend_help_shown() const { return legend_help_left_ > Ticks{}; }

    SpectatorCamera spectator;
    FollowCamera follow;
    std::optional<std::uint32_t> inspected_ship;  ///< The ship that was picked for the side panel.

private:
    Ticks since_start_;
    Ticks legend_help_left_;
};

}  // namespace toroids
