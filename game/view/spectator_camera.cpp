#include "view/spectator_camera.hpp"

#include "sim/world/world.hpp"

namespace toroids {
namespace {

constexpr float close_width = 2880;
constexpr float drift_speed = 260;
constexpr float pan_speed = 0.8f;  // view widths per second
constexpr float zoom_seconds = 0.7f;
// The fraction by which the velocity approaches the desired velocity on each tick.
constexpr float drift_easing = 0.02f;
constexpr float pan_easing = 0.15f;
constexpr Ticks manual_control_time{8 * ticks_per_second};

Point middle_of(const World& world) { return world.space.point(world.space.size() / 2); }

// Returns the distance-weighted mean offset to nearby shots or, with none, the offset to the
// nearest ship.
Vec2 offset_to_action(const World& world, Point from) {
    Vec2 sum;
    float weights = 0;
    for (const Shot& shot : world.shots) {
        const Vec2 offset = world.space.displacement(from, shot.mover.at);
        const float weight = std::max(0.0f, 1 - length(offset) / (0.6f * close_width));
        sum += offset * weight;
        weights += weight;
    }
    if (weights > 0) return sum / weights;
    const auto offset_to = [&](const Ship& ship) {
        return world.space.displacement(from, ship.body.at);
    };
    const auto nearest = std::ranges::min_element(
        world.ships, {}, [&](const Ship& ship) { return length_squared(offset_to(ship)); });
    return nearest != world.ships.end() ? offset_to(*nearest) : Vec2{};
}

}  // namespace

bool SpectatorCamera::is_needed(const World& world) {
    const Vec2 size = world.space.size();
    return world.players.empty() && std::max(size.x, size.y * 16 / 9) > 2 * close_width;
}

void SpectatorCamera::tick(const World& world, Vec2 pan, bool zoom) {
    if (!is_needed(world)) return;
    const SpectatorViewport before = *view(world);
    if (!std::exchange(was_pressed_, zoom) && zoom) is_wide_ = !is_wide_;
    zoom_out_ = std::clamp(zoom_out_ + (is_wide_ ? tick_seconds : -tick_seconds) / zoom_seconds,
                           0.0f, 1.0f);

    if (pan != Vec2{}) manual_until_ = world.now + manual_control_time;
    if (world.now < manual_until_ || is_wide_) {
        velocity_ = lerp(velocity_, pan * (pan_speed * before.size.x), pan_easing);
    } else {
        velocity_ =
            lerp(velocity_, limited(offset_to_action(world, before.centre) / 2, drift_speed),
                 drift_easing);
    }
    centre_ = view_centre_inside(
        world.space, world.space.moved(before.centre, velocity_ * tick_seconds), before.size);
}

std::optional<SpectatorViewport> SpectatorCamera::view(const World& world) const {
    if (!is_needed(world)) return std::nullopt;
    const Vec2 arena = world.space.size();
    const float whole = std::max(arena.x, arena.y * 16 / 9);
    const float eased = zoom_out_ * zoom_out_ * (3 - 2 * zoom_out_);
    const float width =
        close_width * ai::portable::exp(eased * ai::portable::log(whole / close_width));
    return SpectatorViewport{
        centre_.value_or(middle_of(world)), {width, width * 9 / 16}, velocity_};
}

}  // namespace toroids
