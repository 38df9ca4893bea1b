#include "client/render/hud/radio_captions.hpp"

#include "client/render/arena/ship_renderer.hpp"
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
        entry.radius = drawn_radius(*ship, assets);
    }
}

std::vector<FieldLabel> RadioCaptions::captions(const Painter& ui, const Camera& camera,
                                                Vec2 shown) const {
    constexpr float text_height = 16;
    std::vector<FieldLabel> labels;
    for (auto entry = ship_lines_.begin(); entry != ship_lines_.end(); ++entry) {
        const RadioLineView& line = entry->line;
        const float opacity = fade_opacity(entry->age, linger_seconds - entry->seconds_since_end) *
                              (entry + 1 == ship_lines_.end() ? 1 : 0.5f);
        // A ship's new line takes the place of its old one.
        const auto is_same_ship = [&](const RadioCaption& later) {
            return later.line.ship == line.ship;
        };
        const bool is_unseen =
            entry->radius == 0 || !ai::Box{{}, shown}.holds(camera.to_screen(entry->motion.at));
        if (opacity <= 0 || is_unseen || std::any_of(entry + 1, ship_lines_.end(), is_same_ship))
            continue;

        labels.push_back({.key = {*line.ship},
                          .anchor = camera.to_screen(camera.interpolated_position(entry->motion)),
                          .radius = entry->radius,
                          .speaker = line.call_sign,
                          .text = ui.shorten(line.text, text_height, 0.7f * ui.size().x),
                          .height = text_height,
                          .colour = line.colour,
                          .opacity = opacity});
    }
    return labels;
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
        const Vec2 end = at + Vec2{ui.measure(text, name_height).x, 1.3f * name.y};
        // The speaker's name fades with the line.
        const Painter line = ui.faded(ui.text_opacity({{corner.x, at.y}, end}));
        line.text({corner.x, at.y}, entry.line.call_sign,
                  {name_height, entry.line.colour, TextAlign::Left, opacity});
        line.text(at, text, {name_height, palette::dim_text, TextAlign::Left, opacity});
        box.high = {std::max(box.high.x, end.x), at.y + 1.75f * name.y};
    }
    return box;
}

ai::Box RadioCaptions::draw_script_line(const Painter& ui, NoticeRenderer& notice, ai::Box room,
                                        float time) const {
    const float height = ui.size().x < 1700 ? 15 : 18;
    if (!script_line_) return {};
    const std::string& line = script_line_->line.text;
    const float opacity = fade_opacity(
        script_line_->age, 2.5f + static_cast<float>(line.size()) / 18 - script_line_->age);
    const ai::Box box =
        notice.draw(ui, line, {height, palette::gold, TextAlign::Centre, opacity}, room, time);
    if (opacity > 0) ui.box(box.low, {4, box.high.y - box.low.y}, palette::gold, opacity);
    return box;
}

}  // namespace toroids
