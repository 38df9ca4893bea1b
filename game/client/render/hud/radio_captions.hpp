// The radio in writing: a caption at whoever is speaking, a short log, and a bar for what the level
// itself has to say.
#pragma once

#include <deque>

#include "client/render/camera.hpp"
#include "client/render/hud/label_placer.hpp"

namespace toroids {

class RadioCaptions {
public:
    void tick(const Frame& frame, const Assets& assets);

    /// `pen` is the arena's.
    void draw_captions(const Painter& pen, const Camera& camera, LabelPlacer& room) const;
    /// These two return the part of the page that they cover.
    ai::Box draw_log(const Painter& page, float top) const;
    ai::Box draw_script(const Painter& page) const;

private:
    struct RadioCaption {
        RadioLineView line;
        MotionView motion;  // of its speaker, as last seen
        float radius = 0;
        float age = 0;
        float over_for = 0;  // seconds since it left the air
    };

    std::deque<RadioCaption> said_;  // by ships; the latest is the last
    std::optional<RadioCaption> script_;
    std::optional<Ticks> latest_;
};

}  // namespace toroids
