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
constexpr float hud_small_text = 13.5f;

void draw_gauge(const Painter& ui, Vec2 at, float width, float level, Colour colour,
                float height = 8) {
    ui.box(at, {width, height}, colour, 0.18f);
    ui.box(at, {width * level, height}, colour, 0.95f);
}

// Draws one player's panel, laid out inwards from a side of the UI: `inwards` is 1 from the left,
// and -1 from the right. Each draw function returns the top of the next part.
struct PlayerPanelPainter {
    const Painter& ui;
    const HudView::PlayerPanel& player;
    const Assets& assets;
    float inwards;
    float time;

    float x(float in) const { return inwards > 0 ? margin + in : ui.size().x - margin - in; }

    /// Returns the left edge of an item that is `width` wide and begins `in` from the UI's edge.
    float left(float in, float width) const { return std::min(x(in), x(in + width)); }

    float draw_score(float top) const {
        const std::string digits = with_digit_groups(player.score);
        const TextAlign align = inwards > 0 ? TextAlign::Left : TextAlign::Right;
        ui.text({x(0), top}, digits, {28, palette::text, align});
        float in = ui.measure(digits, 28).x + 20;
        const Colour hot = palette::heat(player.multiplier);
        ui.text({x(in), top}, fmt::format("x{}", player.multiplier), {19, hot, align});
        draw_gauge(ui, {left(in, 40), top + 25}, 40, player.heat, hot, 4);

        constexpr int max_icons = 5;
        const ShipType& ship = assets.ships[assets.player_ship];
        in = 10;
        for (int i = 0; i < (player.lives > max_icons ? 1 : player.lives); ++i, in += 26) {
            ui.path(transform_points(ship.art.body, {x(in), top + 54},
                                     {0, -13 / ship.hull.shape.radius}),
                    {player.colour, 1.8f}, true);
        }
        std::string note = player.lives > max_icons ? fmt::format("x {}  ", player.lives) : "";
        if (player.autopilot) note += "AUTOPILOT";
        if (player.lives == 0) note = "NO SHIPS LEFT";
        ui.text({x(player.lives == 0 ? 0 : in - 4), top + 47}, note,
                {hud_small_text, palette::gold, align});
        return top + 78;
    }

    float draw_gauges(float top) const {
        constexpr float width = 108;
        constexpr float pitch = (panel_width - width) / 2;
        const auto column = [&](float index, const char* name) {
            const Vec2 at{left(0, panel_width) + pitch * index, top};
            ui.text(at, name, {hud_small_text, palette::dim_text});
            return at + Vec2{0, 22};
        };
        const Vec2 hull = column(0, "HULL");
        const int cells = std::min(player.full_health, 12);
        const float cell = (width + 5) / static_cast<float>(cells);
        const bool critical = player.health == 1 && player.full_health > 1;
        for (int i = 0; i < cells; ++i) {
            draw_gauge(
                ui, hull + Vec2{cell * static_cast<float>(i), 0}, cell - 5,
                i * player.full_health < player.health * cells ? 1 : 0,
                critical ? palette::danger * (0.8f + 0.2f * std::sin(time * 9)) : player.colour);
        }
        draw_gauge(ui, column(1, "SHIELD"), width, player.shield,
                   player.shield_exhausted ? palette::danger : palette::shield);
        draw_gauge(ui, column(2, "JUMP"), width, player.hyperspace,
                   player.hyperspace < 1 ? palette::dim_text * 0.7f : palette::gold);
        return top + 42;
    }

    // Draws the latest upgrades, and after them the timed boosts.
    float draw_upgrades_and_boosts(float top) const {
        constexpr std::size_t slots = 10;
        constexpr float pitch = panel_width / slots;
        Painter faint = ui;
        faint.brightness *= 0.7f;
        float in = pitch / 2 - 3;
        const std::size_t shown = std::min(player.upgrades.size(), slots - player.boosts.size());
        for (const UpgradeId upgrade : std::span(player.upgrades).last(shown)) {
            draw_icon(faint, assets.upgrades[upgrade].icon, {x(in), top + 16}, 0.9f);
            in += pitch;
        }
        for (const HudView::BoostGauge& boost : player.boosts) {
            const Icon& icon = assets.art.pickups.at(index_of(boost.item));
            draw_icon(ui, icon, {x(in), top + 16}, 0.7f);
            ui.arc({x(in), top + 16}, 15.5f, degrees(-90), ai::full_turn * boost.remaining,
                   {icon.colour, 2.2f});
            in += pitch;
        }
        return top + 36;
    }

    ai::Box bounds(float bottom) const {
        return {{left(0, panel_width), 0}, {left(0, panel_width) + panel_width, bottom}};
    }
};

float draw_boss(const Painter& ui, const HudView::BossBar& boss, float top, float width) {
    const float left = (ui.size().x - width) / 2;
    const std::string armour =
        fmt::format("ARMOURED: {} TURRET{}", boss.turrets, boss.turrets > 1 ? "S" : "");
    draw_gauge(ui, {left, top}, width, boss.health,
               boss.turrets > 0 ? palette::shield : boss.colour);
    ui.text({left, top + 16}, ui.shorten(boss.name, hud_small_text, width / 2),
            {hud_small_text, boss.colour});
    if (boss.turrets > 0)
        ui.text({left + width, top + 16}, armour,
                {hud_small_text, palette::shield, TextAlign::Right});
    return top + 42;
}

ai::Box draw_status(const Painter& ui, const HudView& hud, float time) {
    const float middle = ui.size().x / 2;
    const float width = std::min(640.0f, ui.size().x - 2 * (panel_width + 2 * margin));
    const std::string whole = hud.level + ", near " + hud.sector;
    const bool fits = !hud.sector.empty() && ui.measure(whole, hud_small_text).x <= width;
    ui.text({middle, margin}, fits ? whole : ui.shorten(hud.level, hud_small_text, width),
            {hud_small_text, palette::dim_text, TextAlign::Centre});
    std::string status = hud.status;
    if (hud.seconds_left) {
        const int seconds = static_cast<int>(std::ceil(*hud.seconds_left));
        status +=
            fmt::format("{}{}:{:02}", status.empty() ? "" : "   ", seconds / 60, seconds % 60);
    }
    ui.text({middle, margin + 26}, ui.shorten(status, 17, width),
            {17, palette::text, TextAlign::Centre});
    float y = margin + 58;
    if (hud.boss) y = draw_boss(ui, *hud.boss, y, width);
    if (hud.is_stalemate && !hud.players.empty()) {
        ui.text({middle, y}, "NO LURKING: THEY ARE COMING",
                {15, palette::danger, TextAlign::Centre, 0.7f + 0.3f * std::sin(time * 7)});
        y += 22;
    }
    return {{middle - width / 2, 0}, {middle + width / 2, y}};
}

// Draws centred lines on a dark backing, from `top` down.
ai::Box draw_notice(const Painter& ui, std::string_view text, float top, const TextStyle& style) {
    const std::vector<std::string> lines = ui.wrap(text, style.height, ui.size().x - 6 * margin);
    const float pitch = 1.7f * style.height;
    Vec2 size{0, pitch * static_cast<float>(lines.size()) + 12};
    for (std::size_t i = 0; i < lines.size(); ++i) {
        size.x = std::max(size.x, ui.measure(lines[i], style.height).x + 40);
        ui.text({ui.size().x / 2, top + 12 + pitch * static_cast<float>(i)}, lines[i], style);
    }
    const Vec2 corner{(ui.size().x - size.x) / 2, top};
    ui.on_layer(DrawLayer::Scene).box(corner, size, palette::panel, 0.7f * style.opacity);
    return {corner, corner + size};
}

}  // namespace

std::string with_digit_groups(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto i = std::ssize(digits) - 3; i > 0; i -= 3)
        digits.insert(static_cast<std::size_t>(i), 1, ' ');
    return digits;
}

std::vector<ai::Box> draw_hud(const Painter& ui, const HudView& hud, const Assets& assets,
                              const PerShipControl<std::string>& keys, float time) {
    std::vector<ai::Box> covered{draw_status(ui, hud, time)};
    // A single player uses both top corners. Two players have one corner each.
    for (const HudView::PlayerPanel& player : hud.players) {
        const bool is_alone = hud.players.size() == 1;
        const PlayerPanelPainter own{ui, player, assets,
                                     &player == hud.players.data() ? 1.0f : -1.0f, time};
        const PlayerPanelPainter rest{ui, player, assets, is_alone ? -1 : own.inwards, time};
        const float under_score = own.draw_score(margin);
        covered.push_back(own.bounds(under_score));
        covered.push_back(rest.bounds(
            rest.draw_upgrades_and_boosts(rest.draw_gauges(is_alone ? margin : under_score))));
    }
    if (!hud.prompt.empty())
        covered.push_back(draw_notice(ui, substitute_keys(hud.prompt, keys), ui.size().y - 232,
                                      {22, palette::gold, TextAlign::Centre}));
    return covered;
}

ai::Box draw_banner(const Painter& ui, const Banner& banner, float age) {
    constexpr float top = 236;
    const float stay = 2 + static_cast<float>(banner.detail.size()) / 25;
    const float opacity = std::min({1.0f, age * 5, (stay - age) * 2});
    if (opacity <= 0 || banner.title.empty()) return {};
    const float middle = ui.size().x / 2;
    const std::string title = ui.shorten(banner.title, 46, ui.size().x - 4 * margin);
    ui.text({middle, top}, title, {46, palette::text, TextAlign::Centre, opacity});
    // An underline grows outwards from the middle.
    const float reach = (ui.measure(title, 46).x / 2 + 90) * (1 - std::exp(-5 * age));
    for (const float side : {-reach, reach})
        ui.streak({middle + side, top + 70}, {middle, top + 70}, {palette::accent * opacity, 2, 1});
    const ai::Box box{{middle - reach, top}, {middle + reach, top + 74}};
    if (banner.detail.empty()) return box;
    const ai::Box detail =
        draw_notice(ui, banner.detail, top + 82, {20, palette::accent, TextAlign::Centre, opacity});
    return {{std::min(box.low.x, detail.low.x), top},
            {std::max(box.high.x, detail.high.x), detail.high.y}};
}

}  // namespace toroids
