// Sparks, debris and shock waves. Particles have their own random stream, and cannot affect the
// simulation.
#pragma once

#include <vector>

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"

namespace toroids {

class ParticleSystem {
public:
    /// `density` is the fraction of the sparks to spawn, from 0 to 1.
    void tick(const Frame& frame, const Assets& assets, float density);
    void draw(const Painter& painter, const Camera& camera) const;

private:
    struct Particle {
        enum class Kind : std::uint8_t { Spark, Debris, Ring, Implosion, Slit, Flash };

        Kind kind = Kind::Spark;
        MotionView motion;
        Colour colour;
        float size = 0;
        float life = 0;  ///< seconds
        float age = 0;
    };

    void spawn_effect(const Space& space, const VisualEffect& effect);
    void schedule_cataclysm(const Space& space, const VisualEffect& effect);
    void spawn_trail(const Space& space, const ShipView& ship, const Assets& assets);
    void spawn_sparks(const VisualEffect& effect, float count, float speed, float life);
    void spawn_debris(const Space& space, const VisualEffect& effect, float speed, float life);
    void add(const Particle& particle);
    static void draw_particle(const Painter& painter, const Camera& camera,
                              const Particle& particle);

    std::vector<Particle> particles_;
    std::vector<std::pair<float, VisualEffect>> delayed_effects_;  // with each delay, in seconds
    Random random_{1};
    float density_ = 1;
    bool flashes_ = true;
};

}  // namespace toroids
