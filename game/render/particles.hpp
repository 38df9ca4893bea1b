// Sparks, debris and shock waves. They have their own random stream, and nothing here
// can reach back into the game.
#pragma once

#include <vector>

#include "render/camera.hpp"
#include "render/pen.hpp"

namespace toroids {

class Particles {
public:
    /// `share` is how many of the sparks to make, from 0 to 1.
    void tick(const Frame& frame, const Assets& assets, float share);
    void draw(const Pen& pen, const Camera& camera) const;

private:
    struct Particle {
        enum class Kind : std::uint8_t { Spark, Debris, Ring, Implosion, Slit, Flash };

        Kind kind = Kind::Spark;
        Motion motion;
        Colour colour;
        float size = 0;
        float life = 0;  ///< seconds
        float age = 0;
    };

    void show(const Torus& torus, const Effect& effect);
    void cataclysm(const Torus& torus, const Effect& effect);
    void trail(const Torus& torus, const ShipView& ship, const Assets& assets);
    void sparks(const Effect& effect, float count, float speed, float life);
    void debris(const Torus& torus, const Effect& effect, float speed, float life);
    void add(const Particle& particle);
    static void draw_one(const Pen& pen, const Camera& camera, const Particle& particle);

    std::vector<Particle> particles_;
    std::vector<std::pair<float, Effect>> fuses_;  // seconds until each shows
    Random random_{1};
    float share_ = 1;
    bool flashes_ = true;
};

}  // namespace toroids
