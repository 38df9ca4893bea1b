#include "client/render/hud/text_notices.hpp"

#include "client/render/keep_clear_zones.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float banner_margin = 56;
constexpr Vec2 notice_pad{20, 12};
constexpr float notice_leading = 1.7f;

struct NoticeLayout {
    std::vector<std::string> lines;
    Vec2 size;
};

NoticeLayout lay_out_notice(const Painter& ui, std::string_view text, float height, float width) {
    NoticeLayout layout{ui.wrap(text, height, width - 2 * notice_pad.x)};
    layout.size.y =
        notice_leading * height * static_cast<float>(layout.lines.size()) + notice_pad.y;
    for (const std::string& line : layout.lines)
        layout.size.x = std::max(layout.size.x, ui.measure(line, height).x + 2 * notice_pad.x);
    return layout;
}

ai::Box draw_notice_at(const Painter& ui, const NoticeLayout& layout, Vec2 corner,
                       const TextStyle& style) {
    ui.box(corner, layout.size, palette::panel, 0.66f * style.opacity);
    Vec2 at = corner + Vec2{layout.size.x / 2, notice_pad.y};
    for (const std::string& line : layout.lines) {
        ui.text(at, line, {style.height, style.colour, TextAlign::Centre, style.opacity, true});
        at.y += notice_leading * style.height;
    }
    return {corner, corner + layout.size};
}

ai::Box notice_box(const Painter& ui, const NoticeLayout& layout, ai::Box room) {
    const float left = std::max(
        room.low.x, std::min((ui.size().x - layout.size.x) / 2, room.high.x - layout.size.x));
    const Vec2 corner{left, room.high.y - layout.size.y};
    return {corner, corner + layout.size};
}

}  // namespace

ai::Box NoticeRenderer::draw(const Painter& ui, std::string_view text, const TextStyle& style,
                             ai::Box room, float time) {
    constexpr int rows = 4;
    constexpr float row_height = 100;
    constexpr float min_seconds_in_row = 1;
    if (text.empty() || style.opacity <= 0) {
        *this = {};
        return {};
    }
    const NoticeLayout layout = lay_out_notice(ui, text, style.height, room.high.x - room.low.x);
    const auto box_in = [&](int row) {
        return notice_box(ui, layout,
                          {room.low, room.high - Vec2{0, row_height * static_cast<float>(row)}});
    };
    const auto is_clear = [&](int row) {
        const ai::Box box = box_in(row);
        return ui.keep_clear == nullptr ||
               (box.low.y > ui.size().y / 5 &&
                ui.keep_clear->clearance(
                    {ui.viewport.to_pixels(box.low), ui.viewport.to_pixels(box.high)},
                    KeepClearZones::ZoneScope::Ships) > 0);
    };
    if (!is_clear(row_) && (!moved_at_ || std::abs(time - *moved_at_) > min_seconds_in_row)) {
        for (int row = 0; row < rows && !is_clear(row_); ++row) {
            if (is_clear(row)) std::tie(row_, moved_at_) = std::pair(row, time);
        }
    }
    return draw_notice_at(ui, layout, box_in(row_).low, style);
}

ai::Box draw_banner(const Painter& ui, const Banner& banner, float age) {
    constexpr float top = 236;
    const float stay = 2 + static_cast<float>(banner.detail.size()) / 25;
    const float opacity = std::min({1.0f, age * 5, (stay - age) * 2});
    if (opacity <= 0 || banner.title.empty()) return {};
    const float middle = ui.size().x / 2;
    const std::string title = ui.shorten(banner.title, 46, ui.size().x - 2 * banner_margin);
    ui.text({middle, top}, title, {46, palette::text, TextAlign::Centre, opacity});
    // An underline grows outwards from the middle.
    const float reach = (ui.measure(title, 46).x / 2 + 90) * (1 - std::exp(-5 * age));
    for (const float side : {-reach, reach})
        ui.streak({middle + side, top + 70}, {middle, top + 70}, {palette::accent * opacity, 2, 1});
    const ai::Box box{{middle - reach, top}, {middle + reach, top + 74}};
    if (banner.detail.empty()) return box;
    const NoticeLayout layout =
        lay_out_notice(ui, banner.detail, 20, ui.size().x - 3 * banner_margin);
    const ai::Box detail = draw_notice_at(ui, layout, {middle - layout.size.x / 2, top + 82},
                                          {20, palette::accent, TextAlign::Centre, opacity});
    return {{std::min(box.low.x, detail.low.x), top},
            {std::max(box.high.x, detail.high.x), detail.high.y}};
}

}  // namespace toroids
