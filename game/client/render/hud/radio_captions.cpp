#include "client/render/hud/radio_captions.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_log_lines = 4;
constexpr float log_seconds = 11;
// A caption stays this long after its line ends. It is dimmed if another line has begun.
constexpr float linger_seconds = 0.9f;
constexpr float name_height = 13.5f;

float fade_opacity(float age, float left) {
    return std::clamp(std::min(age * 10, left * 3), 0.0f, 1.0f);
}

}  // namespace

void RadioCaptions::tick(const Frame& frame, const Assets& assets) {
    if (frame.radio_line &&
        std::exchange(latest_began_, frame.radio_line->began) != frame.radio_line->began) {
        RadioCaption& entry = frame.radio_line->ship ? ship_lines_.emplace_back()
                                                     : script_line_.emplace(RadioCaption{});
        entry.line = *frame.radio_line;
        entry.line.call_sign += ':';
        if (ship_lines_.size() > max_log_lines) ship_lines_.pop_front();
    }
    if (script_line_) script_line_->age += tick_seconds;
    for (RadioCaption& entry : ship_lines_) {
        entry.age += tick_seconds;
        if (!frame.radio_line || frame.radio_line->began != entry.line.began)
            entry.seconds_since_end += tick_seconds;
        entry.motion.velocity = {};
        const auto ship = std::ranges::find(frame.ships, *entry.line.ship, &ShipView::id);
        if (ship == frame.ships.end()) continue;
        entry.motion = ship->motion;
        entry.radius = assets.ships[ship->type].hull.shape.radius;
    }
}

void RadioCaptions::draw_captions(const Painter& painter, const Camera& camera,
                                  LabelPlacer& placer) const {
    const float ui_scale = placer.ui_scale();
    const float text_height = 16 * ui_scale;
    const Vec2 pad = Vec2{11, 8} * ui_scale;
    const Painter labels = painter.on_layer(DrawLayer::Labels);
    for (auto entry = ship_lines_.begin(); entry != ship_lines_.end(); ++entry) {
        const RadioLineView& line = entry->line;
        const float opacity = fade_opacity(entry->age, linger_seconds - entry->seconds_since_end) *
                              (entry + 1 == ship_lines_.end() ? 1 : 0.5f);
        // A ship's new line takes the place of its old one.
        const auto is_same_ship = [&](const RadioCaption& later) {
            return later.line.ship == line.ship;
        };
        const bool is_unseen = entry->radius == 0 || !ai::Box{{}, painter.size()}.holds(
                                                         camera.to_screen(entry->motion.at));
        if (opacity <= 0 || is_unseen || std::any_of(entry + 1, ship_lines_.end(), is_same_ship))
            continue;

        const Vec2 name = labels.measure(line.call_sign, name_height * ui_scale);
        const float indent = name.x + name.y;
        const std::string text =
            labels.shorten(line.text, text_height, labels.viewport.units.x - indent - 4 * pad.x);
        const Vec2 words = labels.measure(text, text_height);
        const Vec2 anchor = camera.to_screen(camera.interpolated_position(entry->motion));
        const ai::Box box = placer.place(anchor, std::min(entry->radius, 45 * ui_scale),
                                         Vec2{indent + words.x, 1.2f * words.y} + pad * 2);

        // The backing is under the ships and their shots, so that it never hides one.
        painter.on_layer(DrawLayer::Scene)
            .box(box.low, box.high - box.low, palette::panel, 0.7f * opacity);
        labels.box(box.low, {3 * ui_scale, box.high.y - box.low.y}, line.colour, opacity);
        draw_leader_line(labels, anchor, entry->radius + 4, box,
                         {line.colour * (0.7f * opacity), 1.6f * ui_scale});
        labels.text(box.low + pad + Vec2{0, words.y - name.y}, line.call_sign,
                    {name_height * ui_scale, line.colour, TextAlign::Left, opacity});
        labels.text(box.low + pad + Vec2{indent, 0}, text,
                    {text_height, palette::text, TextAlign::Left, opacity});
    }
}

ai::Box RadioCaptions::draw_log(const Painter& ui, float top) const {
    const Vec2 corner{28, top};
    const float widest = std::min(760.0f, 0.56f * ui.size().x);
    ai::Box box{corner, corner};
    for (const RadioCaption& entry : ship_lines_) {
        const float opacity = 0.75f * fade_opacity(entry.age, (log_seconds - entry.age) / 3);
        if (opacity <= 0) continue;
        const Vec2 name = ui.measure(entry.line.call_sign, name_height);
        const Vec2 at{corner.x + name.x + name.y, box.high.y};
        const std::string text = ui.shorten(entry.line.text, name_height, widest - at.x);
        ui.text({corner.x, at.y}, entry.line.call_sign,
                {name_height, entry.line.colour, TextAlign::Left, opacity});
        ui.text(at, text, {name_height, palette::dim_text, TextAlign::Left, opacity});
        box.high = {std::max(box.high.x, at.x + ui.measure(text, name_height).x),
                    at.y + 1.75f * name.y};
    }
    return box;
}

ai::Box RadioCaptions::draw_script_line(const Painter& ui) const {
    const float height = ui.size().x < 1700 ? 15 : 18;
    if (!script_line_) return {};
    const std::string& line = script_line_->line.text;
    const float opacity = fade_opacity(
        script_line_->age, 2.5f + static_cast<float>(line.size()) / 18 - script_line_->age);
    if (opacity <= 0) return {};
    const std::string text = ui.shorten(line, height, ui.size().x - 80);
    const Vec2 size = ui.measure(text, height) + Vec2{36, 24};
    const Vec2 corner{(ui.size().x - size.x) / 2, ui.size().y - 128};
    ui.box(corner, size, palette::panel, 0.7f * opacity);
    ui.box(corner, {4, size.y}, palette::gold, opacity);
    ui.text(corner + Vec2{20, 11}, text, {height, palette::gold, TextAlign::Left, opacity});
    return {corner, corner + size};
}

}  // namespace toroids
