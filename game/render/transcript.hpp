// The radio in writing: a caption at whoever is speaking, a short log, and a bar for what the level
// itself has to say.
#pragma once

#include <deque>

#include "render/camera.hpp"
#include "render/room.hpp"

namespace toroids {

class Transcript {
public:
    void tick(const Frame& frame, const Assets& assets);

    /// `pen` is the arena's.
    void draw_captions(const Pen& pen, const Camera& camera, Room& room) const;
    /// These two return the part of the page that they cover.
    ai::Box draw_log(const Pen& page, float top) const;
    ai::Box draw_script(const Pen& page) const;

private:
    struct Entry {
        LineView line;
        Motion motion;  // of its speaker, as last seen
        float radius = 0;
        float age = 0;
        float over_for = 0;  // seconds since it left the air
    };

    std::deque<Entry> said_;  // by ships; the latest is the last
    std::optional<Entry> script_;
    std::optional<Ticks> latest_;
};

}  // namespace toroids
