#include "client/render/arena/particles.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_particles = 1200;
constexpr float spark_drag = 3;  // the fraction of speed lost per second
constexpr float debris_drag = 1.2f;

}  // namespace

void ParticleSystem::add(const Particle& particle) {
    if (particles_.size() < max_particles && (flashes_ || particle.kind != Particle::Kind::Flash))
        particles_.push_back(particle);
}

void ParticleSystem::spawn_sparks(const VisualEffect& effect, float count, float speed,
                                  float life) {
    for (int i = static_cast<int>(count * density_); i > 0; --i) {
        const Vec2 velocity =
            effect.velocity + direction(random_.angle()) * (speed * random_.between(0.2f, 1));
        add({.motion = {effect.at, velocity},
             .colour = mix(effect.colour, palette::white, random_.between(0, 0.5f)),
             .size = 2.2f,
             .life = life * random_.between(0.45f, 1)});
    }
}

// Each edge of the outline tumbles away on its own.
void ParticleSystem::spawn_debris(const Space& space, const VisualEffect& effect, float speed,
                                  float life) {
    for (std::size_t i = 0; i < effect.debris.size(); ++i) {
        const Vec2 a = effect.debris[i];
        const Vec2 b = effect.debris[(i + 1) % effect.debris.size()];
        const Vec2 middle = lerp(a, b, 0.5f);
        const Vec2 velocity =
            effect.velocity * 0.6f + unit(middle) * (speed * random_.between(0.4f, 1));
        add({Particle::Kind::Debris,
             {space.moved(effect.at, middle), velocity, angle_of(b - a), {random_.between(-7, 7)}},
             effect.colour,
             length(b - a) / 2,
             life * random_.between(0.6f, 1)});
    }
}

// A giant ship dies in a series of small explosions, followed by one large blast.
void ParticleSystem::schedule_cataclysm(const Space& space, const VisualEffect& effect) {
    constexpr int pieces = 7;
    constexpr float seconds = 0.9f;
    for (int i = 0; i < pieces; ++i) {
        const Vec2 offset =
            direction(random_.angle()) * (effect.size * random_.between(0.5f, 1.5f));
        delayed_effects_.emplace_back(
            seconds * static_cast<float>(i + 1) / (pieces + 1),
            VisualEffect{VisualEffect::Kind::Explosion, space.moved(effect.at, offset),
                         effect.velocity, effect.colour, 22});
    }
    delayed_effects_.emplace_back(
        seconds, VisualEffect{VisualEffect::Kind::Blast, effect.at, {}, effect.colour, 520});
}

void ParticleSystem::spawn_effect(const Space& space, const VisualEffect& effect) {
    const auto add_stationary = [&](Particle::Kind kind, float size, float life,
                                    float strength = 1) {
        add({kind, {effect.at}, effect.colour * strength, size, life});
    };
    switch (effect.kind) {
        case VisualEffect::Kind::Muzzle:
            add_stationary(Particle::Kind::Flash, 42, 0.09f, 0.8f);
            break;
        case VisualEffect::Kind::Sparks:
            spawn_sparks(effect, effect.size, 120 + 12 * effect.size, 0.45f);
            add_stationary(Particle::Kind::Flash, 20 + 4 * effect.size, 0.14f);
            break;
        case VisualEffect::Kind::Shatter:
            spawn_sparks(effect, 14 + effect.size * 0.4f, 260 + 3 * effect.size, 0.75f);
            spawn_debris(space, effect, 110, 0.55f);
            add_stationary(Particle::Kind::Flash, 60 + 1.8f * effect.size, 0.28f, 0.9f);
            break;
        case VisualEffect::Kind::Explosion:
            spawn_sparks(effect, 2.6f * effect.size, 24 * effect.size, 1.1f);
            spawn_debris(space, effect, 150, 1.5f);
            add_stationary(Particle::Kind::Flash, 8 * effect.size, 0.5f, 2.2f);
            add_stationary(Particle::Kind::Ring, 6 * effect.size, 0.5f);
            break;
        case VisualEffect::Kind::Cataclysm: schedule_cataclysm(space, effect); break;
        case VisualEffect::Kind::Blast:
            spawn_sparks(effect, std::min(130.0f, 0.4f * effect.size), 3.4f * effect.size, 0.9f);
            add_stationary(Particle::Kind::Flash, 1.3f * effect.size, 0.55f, 1.8f);
            add_stationary(Particle::Kind::Ring, effect.size, 0.3f);
            add_stationary(Particle::Kind::Ring, effect.size, 0.6f);
            break;
        case VisualEffect::Kind::Warp:
            add_stationary(Particle::Kind::Implosion, effect.size, 0.3f);
            add_stationary(Particle::Kind::Slit, 2.4f * effect.size, 0.4f);
            add_stationary(Particle::Kind::Flash, 1.6f * effect.size, 0.4f, 1.4f);
            break;
        case VisualEffect::Kind::Ring:
            add_stationary(Particle::Kind::Ring, effect.size, 0.4f);
            break;
        case VisualEffect::Kind::Caption:
        case VisualEffect::Kind::ScreenShake: break;
    }
}

void ParticleSystem::spawn_trail(const Space& space, const ShipView& ship, const Assets& assets) {
    const Vec2 forward = direction(ship.motion.angle);
    const StateTelegraphEffect effect =
        ship.pose ? assets.art.poses[*ship.pose].effect : StateTelegraphEffect::None;
    const auto emit = [&](Vec2 from, Vec2 velocity, Colour colour, float life) {
        add({.motion = {space.moved(ship.motion.at, along(forward, from)),
                        ship.motion.velocity * 0.4f + velocity},
             .colour = colour,
             .size = 2.4f,
             .life = life});
    };
    const float burn = effect == StateTelegraphEffect::Afterburner ? 1 : ship.controls.thrust;
    for (const Vec2 engine : assets.ships[ship.type].art.engines) {
        if (!random_.chance(burn * density_)) continue;
        const Vec2 exhaust = rotated(forward, {random_.normal(0.13f)}) * -random_.between(200, 380);
        emit(engine, exhaust, mix(palette::flame, ship.colour, random_.between(0, 1)) * 0.8f,
             random_.between(0.3f, 0.7f));
    }
    const bool is_failing = effect == StateTelegraphEffect::Smoke ||
                            (ship.health == 1 && assets.ships[ship.type].hull.health > 1);
    if (is_failing &&
        random_.chance((effect == StateTelegraphEffect::Smoke ? 0.8f : 0.2f) * density_)) {
        emit({}, direction(random_.angle()) * 130, palette::gold * 0.8f, 0.6f);
    }
    if (effect == StateTelegraphEffect::Vent && random_.chance(0.7f * density_)) {
        emit({},
             right_of(forward) * (random_.chance(0.5f) ? 190.0f : -190.0f) +
                 direction(random_.angle()) * 40,
             palette::dim_text, 0.4f);
    }
}

void ParticleSystem::tick(const Frame& frame, const Assets& assets, float density) {
    density_ = density;
    flashes_ = frame.flashes;
    for (auto& [left, effect] : delayed_effects_) {
        left -= tick_seconds;
        if (left <= 0) spawn_effect(frame.space, effect);
    }
    std::erase_if(delayed_effects_, [](const auto& delayed) { return delayed.first <= 0; });
    for (Particle& particle : particles_) {
        MotionView& motion = particle.motion;
        motion.velocity *=
            1 - (particle.kind == Particle::Kind::Spark ? spark_drag : debris_drag) * tick_seconds;
        motion.at = frame.space.moved(motion.at, motion.velocity * tick_seconds);
        motion.angle = motion.angle + motion.spin * tick_seconds;
        particle.age += tick_seconds;
    }
    std::erase_if(particles_,
                  [](const Particle& particle) { return particle.age >= particle.life; });
    for (const VisualEffect& effect : frame.effects) spawn_effect(frame.space, effect);
    for (const ShipView& ship : frame.ships) spawn_trail(frame.space, ship, assets);
}

void ParticleSystem::draw_particle(const Painter& painter, const Camera& camera,
                                   const Particle& particle) {
    const float left = 1 - particle.age / particle.life;
    const Colour colour = particle.colour * left;
    const Vec2 tail = particle.motion.velocity * 0.045f + unit(particle.motion.velocity) * 3;
    camera.for_each_image(
        camera.interpolated_position(particle.motion), particle.size + length(tail), [&](Vec2 at) {
            switch (particle.kind) {
                case Particle::Kind::Spark:
                    painter.streak(
                        at - tail, at,
                        {particle.colour * std::min(1.0f, 1.8f * left), particle.size, 0.8f});
                    break;
                case Particle::Kind::Debris: {
                    const Vec2 half = camera.interpolated_facing(particle.motion) *
                                      (particle.size * (0.4f + 0.6f * left));
                    painter.path({at - half, at + half}, {colour, 2.2f, 1});
                    break;
                }
                case Particle::Kind::Ring:
                    painter.circle(at, particle.size * (1 - 0.85f * left * left * left),
                                   {colour * left, 1.5f + 3 * left, 1.2f});
                    break;
                case Particle::Kind::Implosion:
                    painter.circle(at, particle.size * left * left, {particle.colour, 2.5f, 1.5f});
                    break;
                case Particle::Kind::Slit:
                    // A vertical slit closes while a horizontal one opens.
                    for (const Vec2 arm : {Vec2{0, left}, Vec2{0, -left},
                                           Vec2{0.6f * (1 - left), 0}, Vec2{-0.6f * (1 - left), 0}})
                        painter.streak(
                            at + arm * particle.size, at,
                            {mix(particle.colour, palette::white, 0.5f) * left, 1 + 4 * left, 2});
                    break;
                case Particle::Kind::Flash: painter.light(at, particle.size, colour * left); break;
            }
        });
}

void ParticleSystem::draw(const Painter& painter, const Camera& camera) const {
    for (const Particle& particle : particles_) draw_particle(painter, camera, particle);
}

}  // namespace toroids
