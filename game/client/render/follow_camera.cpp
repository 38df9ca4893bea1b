#include "client/render/follow_camera.hpp"

namespace toroids {
namespace {

constexpr float glide_left_per_tick = 0.86f;
// A ship that is this far from where its velocity would have taken it has jumped.
constexpr float min_jump_distance = 60;
// After a longer gap between frames, the camera cuts to the ship.
constexpr Ticks max_follow_gap{30};

// Returns null while the ship to follow is dead.
const ShipView* followed_ship(const Frame& frame) {
    const bool is_first_out = frame.hud.players.front().lives == 0;
    const auto found = std::ranges::find_if(frame.ships, [&](const ShipView& ship) {
        return ship.is_player && (ship.player_number <= 1 || is_first_out);
    });
    return found != frame.ships.end() ? &*found : nullptr;
}

}  // namespace

void FollowCamera::follow(const Frame& frame) {
    const Ticks elapsed = frame.now - updated_at_.value_or(frame.now);
    const bool cuts = !updated_at_ || elapsed < Ticks{} || elapsed > max_follow_gap;
    updated_at_ = frame.now;

    const auto& players = frame.hud.players;
    const bool is_fixed = players.empty() || (players.size() > 1 && !players[1].autopilot);
    MotionView target{.at = is_fixed || cuts ? frame.space.point(frame.space.size() / 2) : target_};
    if (const ShipView* ship = is_fixed ? nullptr : followed_ship(frame)) target = ship->motion;

    const Point expected = frame.space.moved(target_, velocity_ * to_seconds(elapsed));
    if (cuts) {
        offset_ = {};
    } else if (frame.space.distance(expected, target.at) > min_jump_distance) {
        offset_ = frame.space.displacement(target.at, centre(frame.space, 0));
    }
    offset_ *= std::pow(glide_left_per_tick, static_cast<float>(std::max(0, elapsed.count)));
    target_ = target.at;
    velocity_ = target.velocity;
}

}  // namespace toroids
