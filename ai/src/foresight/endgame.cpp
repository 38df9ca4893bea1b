#include "endgame.hpp"

namespace toroids::ai {
namespace {

// Returns the shots that a contact and its fragments need, or some number above `limit`.
int shots_to_clear(const ForecastEnvironment& environment, const Contact& contact,
                   const Bullet& bullet, int limit) {
    int shots = 1 + std::max(0, contact.hits - 1) / std::max(1, bullet.damage);
    if (!environment.split || shots > limit) return shots;
    // The fragments are taken to be alike.
    const Fragments fragments = environment.split(contact, bullet);
    if (fragments.empty()) return shots;
    const auto count = static_cast<int>(fragments.size());
    return shots +
           count * shots_to_clear(environment, fragments[0], bullet, (limit - shots) / count);
}

}  // namespace

std::optional<Endgame> Endgame::of(const ForecastEnvironment& environment,
                                   std::span<const Contact> contacts, const Mover& ship,
                                   Angle turn_rate, const GunModel& gun) {
    if (gun.interval <= 0 || gun.arc >= half_turn) return std::nullopt;
    const Space& space = environment.space;
    Endgame endgame;
    endgame.period_ = space.period();
    const Vec2 low =
        environment.corner ? -space.coordinates(ship.at, *environment.corner) : -space.size() / 2;
    endgame.reach_ = {low, low + space.size()};
    endgame.turn_rate_ = turn_rate;
    endgame.gun_ = gun;
    int spare_shots = max_shots;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const Contact& contact = contacts[i];
        if (!contact.is_target()) continue;
        const int shots = shots_to_clear(environment, contact, {.damage = gun.damage}, spare_shots);
        if (shots > spare_shots || contact.agility > 0) return std::nullopt;
        spare_shots -= shots;
        Target target{i, space.displacement(ship.at, contact.mover.at), contact.mover.velocity,
                      shots};
        target.offset = endgame.offset_at(target, length(endgame.offset_at(target, 0)) / gun.speed);
        endgame.targets_.push_back(target);
    }
    return endgame;
}

Vec2 Endgame::offset_at(const Target& target, float seconds) const {
    const auto in_reach = [](float offset, float low, float high, float period) {
        if (!std::isfinite(period)) return offset;
        if (offset < low) return offset + period;
        return offset > high ? offset - period : offset;
    };
    const Vec2 offset = target.offset + target.velocity * seconds;
    return {in_reach(offset.x, reach_.low.x, reach_.high.x, period_.x),
            in_reach(offset.y, reach_.low.y, reach_.high.y, period_.y)};
}

float Endgame::seconds_lost_after(std::size_t contact, float wait) const {
    // The gun can turn this far between two shots, and so lose no time.
    const Angle free_turn = std::min(half_turn, turn_rate_ * gun_.interval + gun_.arc);
    const float free_cosine = portable::cos(free_turn.radians);
    Targets left = targets_;
    auto* next = std::ranges::find(left, contact, &Target::contact);
    float now = wait;
    float lost = 0;
    float last_landing = 0;
    while (next != left.end()) {
        const Vec2 offset = offset_at(*next, now);
        last_landing = std::max(last_landing, now + length(offset) / gun_.speed);
        if (--next->shots == 0) {
            *next = left.back();
            left.pop_back();
        }
        if (left.empty()) return lost + last_landing - now;

        // The greedy policy takes the smallest target within a free turn, or else the least turn.
        now += gun_.interval;
        const Vec2 aim = unit(offset);
        float best = -std::numeric_limits<float>::infinity();
        for (auto* target = left.begin(); target != left.end(); ++target) {
            const float cosine = dot(aim, unit(offset_at(*target, now)));
            const float rank =
                cosine +
                (cosine < free_cosine ? 0 : static_cast<float>(1 + max_shots - target->shots));
            if (rank <= best) continue;
            best = rank;
            next = target;
        }
        if (best >= free_cosine) continue;
        const float delay = (Angle{portable::acos(std::max(best, -1.0f))} - free_turn) / turn_rate_;
        now += delay;
        lost += delay;
    }
    return lost;
}

}  // namespace toroids::ai
