// The sounds, controller rumbles and hit stop that wait for the window to play them.
#pragma once

#include <utility>

#include "client/saves/settings.hpp"
#include "content/levels/level_def.hpp"
#include "view/heartbeat_sound.hpp"

namespace toroids {

class SoundAndRumbleQueue {
public:
    /// `device_sounds` are those that the audio device has. A replay may have others.
    explicit SoundAndRumbleQueue(SoundDefs device_sounds)
        : device_sounds_(std::move(device_sounds)) {}

    void set_device_sounds(SoundDefs sounds) { device_sounds_ = std::move(sounds); }

    void add_sound(SoundId sound) { sounds_.push_back({sound}); }
    /// Adds the sounds of a frame made from `assets`, unless `speed` is too high to follow by ear.
    void add_frame_sounds(const Frame& frame, const Assets& assets, float speed);
    /// Adds what only live play has: rumbles, the heartbeat and hit stop. Call it once a tick.
    void add_play_effects(const Frame& frame, const Settings& settings);

    std::vector<SoundCue> take_sounds() { return std::exchange(sounds_, {}); }
    std::vector<RumbleCue> take_rumbles() { return std::exchange(rumbles_, {}); }
    /// Whether something has hit hard enough, since the last call, to stop time for a moment.
    bool take_hit_stop() { return std::exchange(hit_stop_, false); }

private:
    SoundDefs device_sounds_;
    HeartbeatSound heartbeat_;
    std::vector<SoundCue> sounds_;
    std::vector<RumbleCue> rumbles_;
    bool hit_stop_ = false;
};

}  // namespace toroids
