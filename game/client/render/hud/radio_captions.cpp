#include "client/render/hud/radio_captions.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr std::size_t lines_kept = 4;
constexpr float log_seconds = 11;
// A caption stays this long after its line ends. It is dimmed if another line has begun.
constexpr float linger_seconds = 0.9f;
constexpr float name_height = 13.5f;

float fade(float age, float left) { return std::clamp(std::min(age * 10, left * 3), 0.0f, 1.0f); }

}  // namespace

void RadioCaptions::tick(const Frame& frame, const Assets& assets) {
    if (frame.line && std::exchange(latest_, frame.line->began) != frame.line->began) {
        RadioCaption& entry =
            frame.line->ship ? said_.emplace_back() : script_.emplace(RadioCaption{});
        entry.line = *frame.line;
        entry.line.call_sign += ':';
        if (said_.size() > lines_kept) said_.pop_front();
    }
    if (script_) script_->age += tick_seconds;
    for (RadioCaption& entry : said_) {
        entry.age += tick_seconds;
        if (!frame.line || frame.line->began != entry.line.began) entry.over_for += tick_seconds;
        entry.motion.velocity = {};
        const auto ship = std::ranges::find(frame.ships, *entry.line.ship, &ShipView::id);
        if (ship == frame.ships.end()) continue;
        entry.motion = ship->motion;
        entry.radius = assets.ships[ship->type].hull.shape.radius;
    }
}

void RadioCaptions::draw_captions(const Painter& pen, const Camera& camera,
                                  LabelPlacer& room) const {
    const float size = room.size();
    const float text_height = 16 * size;
    const Vec2 pad = Vec2{11, 8} * size;
    const Painter ink = pen.on(DrawLayer::Labels);
    for (auto entry = said_.begin(); entry != said_.end(); ++entry) {
        const RadioLineView& line = entry->line;
        const float opacity = fade(entry->age, linger_seconds - entry->over_for) *
                              (entry + 1 == said_.end() ? 1 : 0.5f);
        // A ship's new line takes the place of its old one.
        const auto is_same_ship = [&](const RadioCaption& later) {
            return later.line.ship == line.ship;
        };
        const bool is_unseen = entry->radius == 0 ||
                               !ai::Box{{}, pen.size()}.holds(camera.on_screen(entry->motion.at));
        if (opacity <= 0 || is_unseen || std::any_of(entry + 1, said_.end(), is_same_ship))
            continue;

        const Vec2 name = ink.measure(line.call_sign, name_height * size);
        const float indent = name.x + name.y;
        const std::string text =
            ink.shorten(line.text, text_height, ink.viewport.units.x - indent - 4 * pad.x);
        const Vec2 words = ink.measure(text, text_height);
        const Vec2 anchor = camera.on_screen(camera.place(entry->motion));
        const ai::Box box = room.take(anchor, std::min(entry->radius, 45 * size),
                                      Vec2{indent + words.x, 1.2f * words.y} + pad * 2);

        // The backing is under the ships and their shots, so that it never hides one.
        pen.on(DrawLayer::Scene).box(box.low, box.high - box.low, palette::panel, 0.7f * opacity);
        ink.box(box.low, {3 * size, box.high.y - box.low.y}, line.colour, opacity);
        draw_leader(ink, anchor, entry->radius + 4, box,
                    {line.colour * (0.7f * opacity), 1.6f * size});
        ink.text(box.low + pad + Vec2{0, words.y - name.y}, line.call_sign,
                 {name_height * size, line.colour, TextAlign::Left, opacity});
        ink.text(box.low + pad + Vec2{indent, 0}, text,
                 {text_height, palette::text, TextAlign::Left, opacity});
    }
}

ai::Box RadioCaptions::draw_log(const Painter& page, float top) const {
    const Vec2 corner{28, top};
    const float widest = std::min(760.0f, 0.56f * page.size().x);
    ai::Box box{corner, corner};
    for (const RadioCaption& entry : said_) {
        const float opacity = 0.75f * fade(entry.age, (log_seconds - entry.age) / 3);
        if (opacity <= 0) continue;
        const Vec2 name = page.measure(entry.line.call_sign, name_height);
        const Vec2 at{corner.x + name.x + name.y, box.high.y};
        const std::string text = page.shorten(entry.line.text, name_height, widest - at.x);
        page.text({corner.x, at.y}, entry.line.call_sign,
                  {name_height, entry.line.colour, TextAlign::Left, opacity});
        page.text(at, text, {name_height, palette::quiet, TextAlign::Left, opacity});
        box.high = {std::max(box.high.x, at.x + page.measure(text, name_height).x),
                    at.y + 1.75f * name.y};
    }
    return box;
}

ai::Box RadioCaptions::draw_script(const Painter& page) const {
    const float height = page.size().x < 1700 ? 15 : 18;
    if (!script_) return {};
    const std::string& line = script_->line.text;
    const float opacity =
        fade(script_->age, 2.5f + static_cast<float>(line.size()) / 18 - script_->age);
    if (opacity <= 0) return {};
    const std::string text = page.shorten(line, height, page.size().x - 80);
    const Vec2 size = page.measure(text, height) + Vec2{36, 24};
    const Vec2 corner{(page.size().x - size.x) / 2, page.size().y - 128};
    page.box(corner, size, palette::panel, 0.7f * opacity);
    page.box(corner, {4, size.y}, palette::gold, opacity);
    page.text(corner + Vec2{20, 11}, text, {height, palette::gold, TextAlign::Left, opacity});
    return {corner, corner + size};
}

}  // namespace toroids
