#include "toroids/ai/foresight/forecast.hpp"

#include "toroids/ai/space/prediction.hpp"

namespace toroids::ai {

float ForecastEnvironment::flight_of(const Bullet& bullet) const {
    const Segment path{bullet.mover.at, bullet.mover.velocity * bullet.life};
    const auto wall = cast_walls(torus, path, 0, walls);
    const auto edge = corner ? cast_edges(torus, path, *corner) : std::nullopt;
    return bullet.life * std::min(wall ? wall->fraction : 1, edge.value_or(1));
}

void Forecast::update(const ForecastEnvironment& field, std::span<const Contact> contacts,
                      std::span<const Bullet> bullets, DebugSink debug) {
    contacts_.assign(contacts.begin(), contacts.end());
    in_flight_.clear();
    for (Bullet bullet : bullets) {
        bullet.life = field.flight_of(bullet);
        in_flight_.push_back({bullet, first_strike(field.torus, bullet)});
    }
    const auto landing = [](const BulletInFlight& entry) {
        return entry.strike ? entry.strike->seconds : std::numeric_limits<float>::infinity();
    };
    while (!in_flight_.empty()) {
        const auto next = std::ranges::min_element(in_flight_, {}, landing);
        if (!next->strike) return;
        const BulletInFlight landed = *next;
        in_flight_.erase(next);
        land(field, landed, debug);
    }
}

std::optional<PredictedHit> Forecast::strike_of(const ForecastEnvironment& field,
                                                Bullet bullet) const {
    bullet.life = field.flight_of(bullet);
    return first_strike(field.torus, bullet);
}

std::optional<PredictedHit> Forecast::first_strike(const Torus& torus, const Bullet& bullet,
                                                   std::size_t from) const {
    std::optional<PredictedHit> first;
    for (std::size_t i = from; i < contacts_.size(); ++i) {
        const Contact& contact = contacts_[i];
        const float horizon = std::min(bullet.life, contact.until) - contact.from;
        if (contact.core == 0 || horizon <= 0) continue;
        const Mover core{contact.mover.at, contact.mover.velocity, contact.core};
        const auto touch = first_contact(torus, advanced(torus, bullet.mover, contact.from),
                                         advanced(torus, core, contact.from), horizon);
        if (!touch) continue;
        const float seconds = contact.from + touch->seconds;
        if (seconds >= contact.until || (first && seconds >= first->seconds)) continue;
        const Vec2 course = unit(bullet.mover.velocity - core.velocity);
        first = {i, seconds,
                 std::abs(cross(course, touch->offset)) / (core.radius + bullet.mover.radius)};
    }
    return first;
}

void Forecast::land(const ForecastEnvironment& field, const BulletInFlight& landed,
                    DebugSink debug) {
    const Torus& torus = field.torus;
    const auto [index, seconds, miss] = *landed.strike;
    Contact& struck = contacts_[index];
    // A ship that has time to dodge the shot is not counted as hit.
    const bool is_sure = struck.agility * seconds * seconds / 2 < struck.core;
    if (is_sure) struck.hits = std::max(0, struck.hits - landed.bullet.damage);
    debug.dashes(Layer::Aim, Tone::Faint, landed.bullet.mover.at,
                 landed.bullet.mover.velocity * seconds);
    if (struck.hits > 0) return;
    struck.until = seconds;
    debug.cross(Layer::Aim, Tone::Normal, advanced(torus, struck.mover, seconds).at,
                struck.core / 2);

    const std::size_t first_fragment = contacts_.size();
    const float born = (std::floor(seconds / field.tick) + 1) * field.tick;
    Contact whole = struck;
    whole.mover = advanced(torus, whole.mover, born);
    for (Contact fragment : field.split ? field.split(whole, landed.bullet) : Fragments{}) {
        fragment.mover = advanced(torus, fragment.mover, -born);
        fragment.from = born;
        contacts_.push_back(fragment);
    }
    for (auto& [bullet, strike] : in_flight_) {
        const bool is_void = strike && strike->contact == index;
        const auto other = first_strike(torus, bullet, is_void ? 0 : first_fragment);
        if (is_void || (other && (!strike || other->seconds < strike->seconds))) strike = other;
    }
}

}  // namespace toroids::ai
