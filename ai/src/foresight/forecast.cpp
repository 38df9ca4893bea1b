#include "toroids/ai/foresight/forecast.hpp"

#include "toroids/ai/space/prediction.hpp"

namespace toroids::ai {

float ForecastEnvironment::flight_time(const Bullet& bullet) const {
    const Segment path{bullet.mover.at, bullet.mover.velocity * bullet.life};
    const auto wall = cast_walls(space, path, 0, walls);
    const auto edge = corner ? cast_edges(space, path, *corner) : std::nullopt;
    return bullet.life * std::min(wall ? wall->fraction : 1, edge.value_or(1));
}

void Forecast::update(const ForecastEnvironment& environment, std::span<const Contact> contacts,
                      std::span<const Bullet> bullets, DebugSink debug) {
    contacts_.assign(contacts.begin(), contacts.end());
    in_flight_.clear();
    for (Bullet bullet : bullets) {
        bullet.life = environment.flight_time(bullet);
        in_flight_.push_back({bullet, first_hit(environment.space, bullet)});
    }
    const auto hit_time = [](const BulletInFlight& entry) {
        return entry.hit ? entry.hit->seconds : std::numeric_limits<float>::infinity();
    };
    while (!in_flight_.empty()) {
        const auto next = std::ranges::min_element(in_flight_, {}, hit_time);
        if (!next->hit) return;
        const BulletInFlight landed = *next;
        in_flight_.erase(next);
        apply_hit(environment, landed, debug);
    }
}

std::optional<PredictedHit> Forecast::predict_hit(const ForecastEnvironment& environment,
                                                  Bullet bullet, float delay) const {
    bullet.life = environment.flight_time(bullet);
    return first_hit(environment.space, bullet, 0, delay);
}

std::optional<PredictedHit> Forecast::first_hit(const Space& space, const Bullet& bullet,
                                                std::size_t from, float delay) const {
    std::optional<PredictedHit> first;
    for (std::size_t i = from; i < contacts_.size(); ++i) {
        const Contact& contact = contacts_[i];
        const float start = std::max(contact.from, delay);
        const float horizon =
            std::min(first ? first->seconds : delay + bullet.life, contact.until) - start;
        if (contact.core == 0 || horizon <= 0) continue;
        const Mover core{contact.mover.at, contact.mover.velocity, contact.core};
        const auto touch = first_contact(space, advanced(space, bullet.mover, start - delay),
                                         advanced(space, core, start), horizon);
        if (!touch) continue;
        const float seconds = start + touch->seconds;
        if (seconds >= contact.until || (first && seconds >= first->seconds)) continue;
        const Vec2 course = unit(bullet.mover.velocity - core.velocity);
        first = {i, seconds,
                 std::abs(cross(course, touch->offset)) / (core.radius + bullet.mover.radius)};
    }
    return first;
}

void Forecast::apply_hit(const ForecastEnvironment& environment, const BulletInFlight& landed,
                         DebugSink debug) {
    const Space& space = environment.space;
    const auto [index, seconds, miss] = *landed.hit;
    Contact& target = contacts_[index];
    // A ship that has time to dodge the shot is not counted as hit.
    const bool is_sure = target.agility * seconds * seconds / 2 < target.core;
    if (is_sure) target.hits = std::max(0, target.hits - landed.bullet.damage);
    debug.dashes(Layer::Aim, Tone::Faint, landed.bullet.mover.at,
                 landed.bullet.mover.velocity * seconds);
    if (target.hits > 0) return;
    target.until = seconds;
    debug.cross(Layer::Aim, Tone::Normal, advanced(space, target.mover, seconds).at,
                target.core / 2);

    const std::size_t first_fragment = contacts_.size();
    const float spawn_time = (std::floor(seconds / environment.tick) + 1) * environment.tick;
    Contact parent = target;
    parent.mover = advanced(space, parent.mover, spawn_time);
    for (Contact fragment :
         environment.split ? environment.split(parent, landed.bullet) : Fragments{}) {
        fragment.mover = advanced(space, fragment.mover, -spawn_time);
        fragment.from = spawn_time;
        contacts_.push_back(fragment);
    }
    for (auto& [bullet, hit] : in_flight_) {
        const bool is_stale = hit && hit->contact == index;
        const auto other = first_hit(space, bullet, is_stale ? 0 : first_fragment);
        if (is_stale || (other && (!hit || other->seconds < hit->seconds))) hit = other;
    }
}

}  // namespace toroids::ai
