#include "render/hud.hpp"

#include <fmt/core.h>

#include "render/camera.hpp"
#include "render/field.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float margin = 30;
constexpr float middle = page_size.x / 2;

void gauge(const Pen& page, Vec2 at, float width, float level, Colour colour) {
    page.box(at, {width, 8}, colour, 0.18f);
    page.box(at, {width * level, 8}, colour, 0.95f);
}

void draw_gauges(const Pen& page, const Hud::Pilot& pilot, float time) {
    constexpr float width = 132;
    constexpr float pitch = 156;
    const auto column = [&](int index, const char* name) {
        const Vec2 at{page_size.x - margin - width - pitch * static_cast<float>(2 - index), margin};
        page.text(at, name, {13.5f, palette::quiet});
        return at + Vec2{0, 1.8f * page.measure("", 13.5f).y};
    };
    const Vec2 hull = column(0, "HULL");
    const int cells = std::min(pilot.full_health, 12);
    const float cell = (width + 5) / static_cast<float>(cells);
    const bool critical = pilot.health == 1 && pilot.full_health > 1;
    for (int i = 0; i < cells; ++i) {
        gauge(page, hull + Vec2{cell * static_cast<float>(i), 0}, cell - 5,
              i * pilot.full_health < pilot.health * cells ? 1 : 0,
              critical ? palette::danger * (0.8f + 0.2f * std::sin(time * 9)) : palette::accent);
    }
    gauge(page, column(1, "SHIELD"), width, pilot.shield,
          pilot.shield_exhausted ? palette::danger : palette::shield);
    gauge(page, column(2, "JUMP"), width, pilot.hyperspace,
          pilot.hyperspace < 1 ? palette::quiet * 0.7f : palette::gold);
}

void draw_pilot(const Pen& page, const Hud::Pilot& pilot, const Assets& assets, float time) {
    page.text({margin, margin}, spaced(pilot.score), {30, palette::text});
    constexpr int most_icons = 5;
    const ShipType& ship = assets.ships[assets.player_ship];
    Vec2 at{margin + 10, 88};
    for (int i = 0; i < (pilot.lives > most_icons ? 1 : pilot.lives); ++i, at.x += 28) {
        page.path(placed(ship.art.body, at, {0, -14 / ship.hull.shape.radius}),
                  {ship.art.colour, 1.8f}, true);
    }
    if (pilot.lives > most_icons)
        page.text(at - Vec2{8, 8}, fmt::format("x {}", pilot.lives), {14, ship.art.colour});

    draw_gauges(page, pilot, time);
    at = {page_size.x - margin - 18, 96};
    for (const Hud::Boost& boost : pilot.boosts) {
        const Icon& icon = assets.art.pickups.at(index_of(boost.item));
        draw_icon(page, icon, at, 0.8f);
        page.arc(at, 18, degrees(-90), ai::full_turn * boost.left, {icon.colour, 2.2f});
        page.text(at - Vec2{28, 7}, item_names.at(index_of(boost.item)),
                  {13.5f, icon.colour, Align::Right});
        at.y += 44;
    }
    if (pilot.autopilot)
        page.text({page_size.x - margin, page_size.y - margin - 14}, "AUTOPILOT",
                  {14, palette::gold, Align::Right});
}

void draw_boss(const Pen& page, const Hud::Boss& boss) {
    constexpr float width = 560;
    const Vec2 at{middle - width / 2, page_size.y - 76};
    std::string name = boss.name;
    for (char& letter : name)
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    page.text(at - Vec2{16, 3}, page.shorten(name, 14, width / 2), {14, boss.colour, Align::Right});
    if (boss.turrets > 0)
        page.text(at + Vec2{width + 16, -3},
                  fmt::format("ARMOURED: {} TURRET{}", boss.turrets, boss.turrets > 1 ? "S" : ""),
                  {14, palette::shield});
    gauge(page, at, width, boss.health, boss.turrets > 0 ? palette::shield : boss.colour);
}

}  // namespace

std::string spaced(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto i = std::ssize(digits) - 3; i > 0; i -= 3)
        digits.insert(static_cast<std::size_t>(i), 1, ' ');
    return digits;
}

void draw_hud(const Pen& page, const Hud& hud, const Assets& assets, float time) {
    if (hud.pilot) draw_pilot(page, *hud.pilot, assets, time);
    if (hud.boss) draw_boss(page, *hud.boss);
    page.text({middle, margin},
              page.shorten(hud.sector.empty() ? hud.level : hud.level + ": " + hud.sector, 13, 800),
              {13, palette::quiet, Align::Centre});
    std::string status = hud.wave;
    if (hud.seconds_left) {
        const int seconds = static_cast<int>(std::ceil(*hud.seconds_left));
        status +=
            fmt::format("{}{}:{:02}", status.empty() ? "" : "   ", seconds / 60, seconds % 60);
    }
    page.text({middle, margin + 1.9f * page.measure("", 13).y}, status,
              {17, palette::text, Align::Centre});
    if (hud.restless && hud.pilot) {
        page.text({middle, margin + 60}, "NO LURKING: THEY ARE COMING FOR YOU",
                  {15, palette::danger, Align::Centre, 0.7f + 0.3f * std::sin(time * 7)});
    }
}

void draw_banner(const Pen& page, const Banner& banner, float age) {
    constexpr float widest = page_size.x - 4 * margin;
    const float stay = 2 + static_cast<float>(banner.detail.size()) / 25;
    const float opacity = std::min({1.0f, age * 5, (stay - age) * 2});
    if (opacity <= 0) return;
    page.text({middle, 200}, page.shorten(banner.title, 50, widest),
              {50, palette::text, Align::Centre, opacity});
    const std::string detail = page.shorten(banner.detail, 20, widest);
    const Vec2 backing = page.measure(detail, 20) + Vec2{36, 26};
    if (!detail.empty())
        page.box({middle - backing.x / 2, 280}, backing, palette::panel, 0.7f * opacity);
    page.text({middle, 292}, detail, {20, palette::accent, Align::Centre, opacity});
}

}  // namespace toroids
