#include "client/input/touch_layout.hpp"

#include <algorithm>

namespace toroids {
namespace {

// These lengths are in points.
constexpr float touch_button_height = 44;
constexpr float touch_button_gap = 6;

Vec2 touch_button_size(const TouchButton& button) {
    return {std::max(60.0f, 20 + 8.5f * static_cast<float>(button.label.size())),
            touch_button_height};
}

// The controls for the thumbs are larger on a tablet than on a phone.
float thumb_scale(const TouchLayout& layout) {
    return std::clamp(std::min(layout.pixels.x, layout.pixels.y) / 600, layout.point,
                      1.25f * layout.point);
}

// `corner` is the top left one, in pixels.
void place_button(TouchLayout& layout, TouchButton button, Vec2 corner) {
    button.box = {corner, corner + touch_button_size(button) * layout.point};
    layout.buttons.push_back(std::move(button));
}

}  // namespace

// Some systems report a dense display in pixels, so the controls also grow with a large window.
TouchLayout::TouchLayout(Vec2 window_pixels, float pixels_per_point)
    : pixels(window_pixels),
      point(std::max(pixels_per_point, std::min(pixels.x, pixels.y) / 1024)),
      text_area{{}, pixels} {}

void TouchLayout::add_bottom_row(TouchButtons row) {
    const float gap = touch_button_gap * point;
    const auto pitch_of = [&](const TouchButton& button) {
        return touch_button_size(button).x * point + gap;
    };
    float total = 0;
    for (const TouchButton& button : row) total += pitch_of(button);
    const float rows = std::ceil(total / std::max(pixels.x - gap, 1.0f));
    // The rows are filled from the last button, so that they read from the top down.
    while (!row.empty()) {
        auto first = row.end() - 1;
        float width = pitch_of(*first);
        while (first != row.begin() && width < total / rows &&
               width + pitch_of(*(first - 1)) <= pixels.x - gap)
            width += pitch_of(*--first);
        text_area.high.y -= touch_button_height * point + gap;
        Vec2 corner{(pixels.x - width + gap) / 2, text_area.high.y};
        for (const TouchButton& button : std::span(first, row.end())) {
            place_button(*this, button, corner);
            corner.x += pitch_of(button);
        }
        row.erase(first, row.end());
    }
}

void TouchLayout::add_menu_bar(TouchButtons left, TouchButtons right, Vec2 menu_size) {
    const float gap = touch_button_gap * point;
    const Vec2 bar{108 * point, touch_button_height * point + 2 * gap};
    const bool is_stacked = (pixels.x - 2 * bar.x) / menu_size.x > (pixels.y - bar.y) / menu_size.y;
    text_area = is_stacked ? ai::Box{{bar.x, 0}, {pixels.x - bar.x, pixels.y}}
                           : ai::Box{{0, bar.y}, pixels};
    const auto place_from_edge = [&](TouchButtons& group, bool is_right) {
        Vec2 inset{gap, gap};
        for (TouchButton& button : group) {
            const Vec2 size = touch_button_size(button) * point;
            place_button(*this, std::move(button),
                         {is_right ? pixels.x - inset.x - size.x : inset.x, inset.y});
            inset += is_stacked ? Vec2{0, size.y + gap} : Vec2{size.x + gap, 0};
        }
    };
    place_from_edge(left, false);
    place_from_edge(right, true);
}

void TouchLayout::add_in_corner(TouchButton button, const ai::Box& area) {
    const Vec2 size = touch_button_size(button) + Vec2{touch_button_gap, touch_button_gap};
    place_button(*this, std::move(button), area.high - size * point);
}

void TouchLayout::add_ship_buttons(TouchButtons column) {
    const float scale = thumb_scale(*this);
    const float x = pixels.x - 40 * scale;
    float bottom = pixels.y - 54 * scale;
    float radius = 34 * scale;
    text_area.high.x = x - radius;
    for (TouchButton& button : column) {
        const Vec2 centre{x, bottom - radius};
        button.box = ai::Box::around(centre, centre, radius);
        buttons.push_back(std::move(button));
        bottom -= 2 * radius + 10 * scale;
        radius = 28 * scale;
    }
}

void TouchLayout::add_stick_marks() {
    const float scale = thumb_scale(*this);
    const Vec2 inset = Vec2{140, 88} * scale;
    stick_marks = {Vec2{inset.x, pixels.y - inset.y}, pixels - inset};
    // Text goes between the marks if there is room for a line, and otherwise above them.
    const float side = inset.x + stick_radius();
    if (pixels.x - 2 * side >= 420 * point) {
        text_area.low.x = side;
        text_area.high.x = pixels.x - side;
    } else {
        text_area.high.y = pixels.y - inset.y - stick_radius();
    }
}

const TouchButton* TouchLayout::button_at(Vec2 pixel) const {
    const auto found = std::ranges::find_if(buttons, [&](const TouchButton& button) {
        return ai::Box::around(button.box.low, button.box.high, touch_button_gap * point / 2)
            .holds(pixel);
    });
    return found != buttons.end() ? &*found : nullptr;
}

float TouchLayout::stick_radius() const { return 46 * thumb_scale(*this); }

}  // namespace toroids
