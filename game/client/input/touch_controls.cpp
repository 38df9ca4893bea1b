#include "client/input/touch_controls.hpp"

#include <algorithm>
#include <utility>

namespace toroids {
namespace {

constexpr float thumb_dead_zone = 0.2f;  // A fraction of the stick's radius.
constexpr float max_tap_points = 20;     // A finger that moves farther is dragging.
constexpr Uint32 max_stick_tap_ms = 300;

}  // namespace

std::optional<ShipControl> TouchControls::Finger::control() const {
    if (role == Role::Fire) return ShipControl::Fire;
    const auto* held = std::get_if<ShipControl>(&button.action);
    return held != nullptr ? std::optional(*held) : std::nullopt;
}

void TouchControls::Finger::move_to(Vec2 pixel, const TouchLayout& layout) {
    const float radius = layout.stick_radius();
    const Vec2 offset = limited(pixel - stick.centre, radius);
    stick = {pixel - offset, pixel};
    has_dragged = has_dragged || length(pixel - landing) > max_tap_points * layout.point;
    const float amount = (length(offset) / radius - thumb_dead_zone) / (1 - thumb_dead_zone);
    push = amount > 0 ? unit(offset) * amount : Vec2{};
    if (amount > 0 && has_dragged) aim = angle_of(offset);
}

std::optional<UiInput> TouchControls::handle(const SDL_TouchFingerEvent& event,
                                             const TouchLayout& layout) {
    const std::pair id(event.touchId, event.fingerId);
    const Vec2 pixel{event.x * layout.pixels.x, event.y * layout.pixels.y};
    const auto found = std::ranges::find(fingers_, id, &Finger::id);
    if (event.type == SDL_FINGERDOWN) {
        if (found != fingers_.end()) fingers_.erase(found);
        land({.id = id, .landed_at_ms = event.timestamp, .landing = pixel, .stick = {pixel, pixel}},
             layout);
        return std::nullopt;
    }
    if (found == fingers_.end()) return std::nullopt;
    found->move_to(pixel, layout);
    if (event.type == SDL_FINGERMOTION) return std::nullopt;
    const std::optional<UiInput> input = lift(*found, event.timestamp, layout);
    fingers_.erase(found);
    return input;
}

void TouchControls::land(Finger finger, const TouchLayout& layout) {
    if (const TouchButton* button = is_shown_ ? layout.button_at(finger.landing) : nullptr) {
        finger.role = Role::Button;
        finger.button = *button;
    } else if (layout.has_sticks) {
        finger.role = finger.landing.x < layout.pixels.x / 2 ? Role::Fly : Role::Fire;
        is_shown_ = true;
    }
    if (const auto control = finger.control(); control && control != ShipControl::CallOut)
        pressed_since_tick_.insert(*control);
    fingers_.push_back(std::move(finger));
}

std::optional<UiInput> TouchControls::lift(const Finger& finger, Uint32 now_ms,
                                           const TouchLayout& layout) {
    // A menu moves when the controls appear, so they wait until the first tap on it is over.
    is_shown_ = true;
    // The call-out is made on lifting, so that a drag from its button can point at a target.
    if (finger.control() == ShipControl::CallOut) pressed_since_tick_.insert(ShipControl::CallOut);
    if (finger.control() && pressed_since_tick_.contains(*finger.control()) && finger.aim)
        lifted_aim_ = finger.aim;
    if (finger.role == Role::Button) {
        const TouchButton* under = layout.button_at(finger.stick.thumb);
        if (finger.control() || under == nullptr || under->label != finger.button.label)
            return std::nullopt;
        return std::get<UiInput>(finger.button.action);
    }
    // A thumb on a stick is not choosing from a menu that has opened under it.
    const bool is_tap = finger.role == Role::Tap ||
                        (layout.has_sticks && now_ms - finger.landed_at_ms <= max_stick_tap_ms);
    if (!is_tap || finger.has_dragged) return std::nullopt;
    return UiInput{.kind = UiInput::Kind::Tap, .pixel = finger.landing};
}

// Of several fingers on one stick, the latest that pushes wins, so a resting palm does no harm.
void TouchControls::add_to(PlayerInput& input, bool auto_fire) {
    std::set<ShipControl> held = std::exchange(pressed_since_tick_, {});
    const std::optional<Angle> lifted_aim = std::exchange(lifted_aim_, std::nullopt);
    bool is_aiming_gun = false;
    for (const Finger& finger : fingers_) {
        const auto control = finger.control();
        if (control && control != ShipControl::CallOut) held.insert(*control);
        if (finger.role == Role::Fly && finger.push != Vec2{}) input.move_direction = finger.push;
        if (!finger.aim || (control != ShipControl::Fire && control != ShipControl::CallOut))
            continue;
        input.aim = finger.aim;
        is_aiming_gun = is_aiming_gun || finger.role == Role::Fire;
    }
    if (lifted_aim) input.aim = lifted_aim;
    // With auto-fire, a thumb that holds still stops the firing, as the fire key does.
    if (held.contains(ShipControl::Fire)) input.command.fire = is_aiming_gun || !auto_fire;
    if (held.contains(ShipControl::Shield)) input.command.ability = ShipAbility::Shield;
    if (held.contains(ShipControl::Hyperspace)) input.command.ability = ShipAbility::Hyperspace;
    if (held.contains(ShipControl::CallOut)) input.command.call_out = true;
}

std::optional<TouchState> TouchControls::state() const {
    if (!is_shown_) return std::nullopt;
    TouchState state;
    for (const Finger& finger : fingers_) {
        if (finger.role == Role::Button) state.pressed_labels.insert(finger.button.label);
        if (finger.role != Role::Fly && finger.role != Role::Fire) continue;
        auto& stick = state.sticks.at(finger.role == Role::Fly ? 0 : 1);
        if (!stick || finger.push != Vec2{}) stick = finger.stick;
    }
    return state;
}

void TouchControls::release_all() {
    fingers_.clear();
    drop_presses();
}

void TouchControls::drop_presses() {
    std::erase_if(fingers_, [](const Finger& finger) { return finger.role != Role::Fly; });
    pressed_since_tick_.clear();
    lifted_aim_.reset();
}

}  // namespace toroids
