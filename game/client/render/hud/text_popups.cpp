#include "client/render/hud/text_popups.hpp"

#include <charconv>

namespace toroids {
namespace {

constexpr std::size_t max_popups = 24;
constexpr float popup_seconds = 1.1f;
constexpr float popup_rise_speed = 34;  // arena units per second
constexpr float score_merge_distance = 90;

std::optional<int> parse_points(const std::string& text) {
    int points = 0;
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, points);
    return error == std::errc{} && end == last ? std::optional(points) : std::nullopt;
}

}  // namespace

// A run of kills in one place shows as one number that counts up.
bool TextPopups::merge_score(const Space& space, const TextPopup& popup) {
    const auto points = parse_points(popup.text);
    if (!points) return false;
    for (TextPopup& other : popups_) {
        const auto sum = parse_points(other.text);
        if (!sum || other.colour != popup.colour ||
            space.distance(other.at, popup.at) > score_merge_distance)
            continue;
        other.text = std::to_string(std::int64_t{*sum} + *points);
        other.age = 0;
        return true;
    }
    return false;
}

void TextPopups::add(const Space& space, TextPopup popup) {
    if (popups_.size() == max_popups) popups_.erase(popups_.begin());
    const auto is_in_the_way = [&](const TextPopup& other) {
        const Vec2 gap = space.displacement(popup.at, other.at);
        const float widths = static_cast<float>(popup.text.size() + other.text.size()) *
                             std::max(popup.size, other.size);
        return std::abs(gap.y) < 24 && std::abs(gap.x) < widths / 2;
    };
    for (int tries = 0; tries < 6 && std::ranges::any_of(popups_, is_in_the_way); ++tries)
        popup.at = space.moved(popup.at, {0, 26});
    popups_.push_back(std::move(popup));
}

void TextPopups::tick(const Frame& frame) {
    for (TextPopup& popup : popups_) {
        popup.at = frame.space.moved(popup.at, {0, -popup_rise_speed * tick_seconds});
        popup.age += tick_seconds;
    }
    std::erase_if(popups_, [](const TextPopup& popup) { return popup.age >= popup_seconds; });
    for (const VisualEffect& effect : frame.effects) {
        if (effect.kind != VisualEffect::Kind::Caption) continue;
        TextPopup popup{frame.space.moved(effect.at, {0, -46}), effect.colour, effect.size,
                        effect.text};
        if (!merge_score(frame.space, popup)) add(frame.space, std::move(popup));
    }
}

void TextPopups::draw(const Painter& painter, const Camera& camera) const {
    if (painter.brightness < 1) return;  // a menu is open, and only its text should show
    for (const TextPopup& popup : popups_) {
        const float opacity = std::min(1.0f, 3 * (1 - popup.age / popup_seconds));
        camera.for_each_image(popup.at, painter.measure(popup.text, popup.size).x, [&](Vec2 at) {
            painter.text(at, popup.text, {popup.size, popup.colour, TextAlign::Centre, opacity});
        });
    }
}

}  // namespace toroids
