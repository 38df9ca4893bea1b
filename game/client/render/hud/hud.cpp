#include "client/render/hud/hud.hpp"

#include <fmt/format.h>

#include "client/render/arena/entity_renderer.hpp"
#include "client/render/camera.hpp"
#include "content/assets.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float margin = 28;
constexpr float panel_width = 360;
constexpr float small = 13.5f;

void gauge(const Painter& page, Vec2 at, float width, float level, Colour colour,
           float height = 8) {
    page.box(at, {width, height}, colour, 0.18f);
    page.box(at, {width * level, height}, colour, 0.95f);
}

// Draws one player's panel, laid out inwards from a side of the UI: `inwards` is 1 from the left,
// and -1 from the right. Each draw function returns the top of the next part.
struct Panel {
    const Painter& page;
    const HudView::PlayerPanel& pilot;
    const Assets& assets;
    float inwards;
    float time;

    float x(float in) const { return inwards > 0 ? margin + in : page.size().x - margin - in; }

    /// Returns the left edge of an item that is `width` wide and begins `in` from the UI's edge.
    float left(float in, float width) const { return std::min(x(in), x(in + width)); }

    float score(float top) const {
        const std::string digits = spaced(pilot.score);
        const TextAlign align = inwards > 0 ? TextAlign::Left : TextAlign::Right;
        page.text({x(0), top}, digits, {28, palette::text, align});
        float in = page.measure(digits, 28).x + 20;
        const Colour hot = palette::heat(pilot.multiplier);
        page.text({x(in), top}, fmt::format("x{}", pilot.multiplier), {19, hot, align});
        gauge(page, {left(in, 40), top + 25}, 40, pilot.heat, hot, 4);

        constexpr int most_icons = 5;
        const ShipType& ship = assets.ships[assets.player_ship];
        in = 10;
        for (int i = 0; i < (pilot.lives > most_icons ? 1 : pilot.lives); ++i, in += 26) {
            page.path(placed(ship.art.body, {x(in), top + 54}, {0, -13 / ship.hull.shape.radius}),
                      {pilot.colour, 1.8f}, true);
        }
        std::string note = pilot.lives > most_icons ? fmt::format("x {}  ", pilot.lives) : "";
        if (pilot.autopilot) note += "AUTOPILOT";
        if (pilot.lives == 0) note = "NO SHIPS LEFT";
        page.text({x(pilot.lives == 0 ? 0 : in - 4), top + 47}, note,
                  {small, palette::gold, align});
        return top + 78;
    }

    float gauges(float top) const {
        constexpr float width = 108;
        constexpr float pitch = (panel_width - width) / 2;
        const auto column = [&](float index, const char* name) {
            const Vec2 at{left(0, panel_width) + pitch * index, top};
            page.text(at, name, {small, palette::quiet});
            return at + Vec2{0, 22};
        };
        const Vec2 hull = column(0, "HULL");
        const int cells = std::min(pilot.full_health, 12);
        const float cell = (width + 5) / static_cast<float>(cells);
        const bool critical = pilot.health == 1 && pilot.full_health > 1;
        for (int i = 0; i < cells; ++i) {
            gauge(page, hull + Vec2{cell * static_cast<float>(i), 0}, cell - 5,
                  i * pilot.full_health < pilot.health * cells ? 1 : 0,
                  critical ? palette::danger * (0.8f + 0.2f * std::sin(time * 9)) : pilot.colour);
        }
        gauge(page, column(1, "SHIELD"), width, pilot.shield,
              pilot.shield_exhausted ? palette::danger : palette::shield);
        gauge(page, column(2, "JUMP"), width, pilot.hyperspace,
              pilot.hyperspace < 1 ? palette::quiet * 0.7f : palette::gold);
        return top + 42;
    }

    // Draws the latest upgrades, and after them the timed boosts.
    float kit(float top) const {
        constexpr std::size_t slots = 10;
        constexpr float pitch = panel_width / slots;
        Painter faint = page;
        faint.brightness *= 0.7f;
        float in = pitch / 2 - 3;
        const std::size_t shown = std::min(pilot.upgrades.size(), slots - pilot.boosts.size());
        for (const UpgradeId upgrade : std::span(pilot.upgrades).last(shown)) {
            draw_icon(faint, assets.upgrades[upgrade].icon, {x(in), top + 16}, 0.9f);
            in += pitch;
        }
        for (const HudView::BoostGauge& boost : pilot.boosts) {
            const Icon& icon = assets.art.pickups.at(index_of(boost.item));
            draw_icon(page, icon, {x(in), top + 16}, 0.7f);
            page.arc({x(in), top + 16}, 15.5f, degrees(-90), ai::full_turn * boost.left,
                     {icon.colour, 2.2f});
            in += pitch;
        }
        return top + 36;
    }

    ai::Box box(float bottom) const {
        return {{left(0, panel_width), 0}, {left(0, panel_width) + panel_width, bottom}};
    }
};

float draw_boss(const Painter& page, const HudView::BossBar& boss, float top, float width) {
    const float left = (page.size().x - width) / 2;
    const std::string armour =
        fmt::format("ARMOURED: {} TURRET{}", boss.turrets, boss.turrets > 1 ? "S" : "");
    gauge(page, {left, top}, width, boss.health, boss.turrets > 0 ? palette::shield : boss.colour);
    page.text({left, top + 16}, page.shorten(boss.name, small, width / 2), {small, boss.colour});
    if (boss.turrets > 0)
        page.text({left + width, top + 16}, armour, {small, palette::shield, TextAlign::Right});
    return top + 42;
}

ai::Box draw_status(const Painter& page, const HudView& hud, float time) {
    const float middle = page.size().x / 2;
    const float width = std::min(640.0f, page.size().x - 2 * (panel_width + 2 * margin));
    const std::string whole = hud.level + ", near " + hud.sector;
    const bool fits = !hud.sector.empty() && page.measure(whole, small).x <= width;
    page.text({middle, margin}, fits ? whole : page.shorten(hud.level, small, width),
              {small, palette::quiet, TextAlign::Centre});
    std::string status = hud.status;
    if (hud.seconds_left) {
        const int seconds = static_cast<int>(std::ceil(*hud.seconds_left));
        status +=
            fmt::format("{}{}:{:02}", status.empty() ? "" : "   ", seconds / 60, seconds % 60);
    }
    page.text({middle, margin + 26}, page.shorten(status, 17, width),
              {17, palette::text, TextAlign::Centre});
    float y = margin + 58;
    if (hud.boss) y = draw_boss(page, *hud.boss, y, width);
    if (hud.restless && !hud.pilots.empty()) {
        page.text({middle, y}, "NO LURKING: THEY ARE COMING",
                  {15, palette::danger, TextAlign::Centre, 0.7f + 0.3f * std::sin(time * 7)});
        y += 22;
    }
    return {{middle - width / 2, 0}, {middle + width / 2, y}};
}

// Draws centred lines on a dark backing, from `top` down.
ai::Box draw_notice(const Painter& page, std::string_view text, float top, const TextStyle& type) {
    const std::vector<std::string> lines = page.wrap(text, type.height, page.size().x - 6 * margin);
    const float pitch = 1.7f * type.height;
    Vec2 size{0, pitch * static_cast<float>(lines.size()) + 12};
    for (std::size_t i = 0; i < lines.size(); ++i) {
        size.x = std::max(size.x, page.measure(lines[i], type.height).x + 40);
        page.text({page.size().x / 2, top + 12 + pitch * static_cast<float>(i)}, lines[i], type);
    }
    const Vec2 corner{(page.size().x - size.x) / 2, top};
    page.on(DrawLayer::Scene).box(corner, size, palette::panel, 0.7f * type.opacity);
    return {corner, corner + size};
}

}  // namespace

std::string spaced(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto i = std::ssize(digits) - 3; i > 0; i -= 3)
        digits.insert(static_cast<std::size_t>(i), 1, ' ');
    return digits;
}

std::vector<ai::Box> draw_hud(const Painter& page, const HudView& hud, const Assets& assets,
                              const PerControl<std::string>& keys, float time) {
    std::vector<ai::Box> covered{draw_status(page, hud, time)};
    // A single player uses both top corners. Two players have one corner each.
    for (const HudView::PlayerPanel& pilot : hud.pilots) {
        const bool is_alone = hud.pilots.size() == 1;
        const Panel own{page, pilot, assets, &pilot == hud.pilots.data() ? 1.0f : -1.0f, time};
        const Panel rest{page, pilot, assets, is_alone ? -1 : own.inwards, time};
        const float under_score = own.score(margin);
        covered.push_back(own.box(under_score));
        covered.push_back(rest.box(rest.kit(rest.gauges(is_alone ? margin : under_score))));
    }
    if (!hud.prompt.empty())
        covered.push_back(draw_notice(page, with_keys(hud.prompt, keys), page.size().y - 232,
                                      {22, palette::gold, TextAlign::Centre}));
    return covered;
}

ai::Box draw_banner(const Painter& page, const Banner& banner, float age) {
    constexpr float top = 236;
    const float stay = 2 + static_cast<float>(banner.detail.size()) / 25;
    const float opacity = std::min({1.0f, age * 5, (stay - age) * 2});
    if (opacity <= 0 || banner.title.empty()) return {};
    const float middle = page.size().x / 2;
    const std::string title = page.shorten(banner.title, 46, page.size().x - 4 * margin);
    page.text({middle, top}, title, {46, palette::text, TextAlign::Centre, opacity});
    // An underline grows outwards from the middle.
    const float reach = (page.measure(title, 46).x / 2 + 90) * (1 - std::exp(-5 * age));
    for (const float side : {-reach, reach})
        page.streak({middle + side, top + 70}, {middle, top + 70},
                    {palette::accent * opacity, 2, 1});
    const ai::Box box{{middle - reach, top}, {middle + reach, top + 74}};
    if (banner.detail.empty()) return box;
    const ai::Box detail = draw_notice(page, banner.detail, top + 82,
                                       {20, palette::accent, TextAlign::Centre, opacity});
    return {{std::min(box.low.x, detail.low.x), top},
            {std::max(box.high.x, detail.high.x), detail.high.y}};
}

}  // namespace toroids
