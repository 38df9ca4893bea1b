// Collects sounds and rumbles from frames.
#include "client/screens/shared/feedback_queue.hpp"

#include <algorithm>

namespace toroids {

void SoundAndRumbleQueue::add_frame_sounds(const Frame& frame, const Assets& assets, float speed) {
    constexpr float fastest_audible_speed = 2;
    if (speed > fastest_audible_speed) return;
    for (SoundCue cue : frame.sounds) {
        const auto known = device_sounds_.find(assets.sounds.name(cue.sound));
        if (!known) continue;
        cue.sound = *known;
        sounds_.push_back(cue);
    }
}

void SoundAndRumbleQueue::add_play_effects(const Frame& frame, const Settings& settings) {
    if (settings.rumble)
        rumbles_.insert(rumbles_.end(), frame.rumbles.begin(), frame.rumbles.end());
    if (auto beat = heartbeat_.tick(frame.tension)) {
        // The heartbeat is not in time with the music, so it gets quieter as the music builds.
        if (settings.volumes.music > 0) beat->gain = 0.4f * (1 - frame.intensity);
        sounds_.push_back(*beat);
    }
    hit_stop_ = hit_stop_ || std::ranges::count(frame.effects, VisualEffect::Kind::ScreenShake,
                                                &VisualEffect::kind) > 0;
}

}  // namespace toroids
