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
constexpr float score_height = 78;
constexpr float gauges_height = 42;
constexpr std::size_t icons_per_row = 8;
constexpr float icon_row_height = 38;

void draw_gauge(const Painter& ui, Vec2 at, float width, float level, Colour colour,
                float height = 8) {
    ui.box(at, {width, height}, colour, 0.18f);
    ui.box(at, {width * level, height}, colour, 0.95f);
}

// Draws one player's panel, laid out inwards from a side of the UI: `inwards` is 1 from the left,
// and -1 from the right.
struct PlayerPanelPainter {
    const Painter& ui;
    const HudView::PlayerPanel& player;
    const Assets& assets;
    float inwards;
    float time;

    float x(float in) const { return inwards > 0 ? margin + in : ui.size().x - margin - in; }

    /// Returns the left edge of an item that is `width` wide and begins `in` from the UI's edge.
    float left(float in, float width) const { return std::min(x(in), x(in + width)); }

    const ShipType& hull_type() const {
        return assets.ships[player.hull.value_or(assets.player_ship)];
    }

    void draw_score(float top) const {
        const std::string digits = with_digit_groups(player.score);
        const TextAlign align = inwards > 0 ? TextAlign::Left : TextAlign::Right;
        ui.text({x(0), top}, digits, {28, palette::text, align});
        float in = ui.measure(digits, 28).x + 20;
        const Colour hot = palette::heat(player.multiplier);
        ui.text({x(in), top}, fmt::format("x{}", player.multiplier), {19, hot, align});
        draw_gauge(ui, {left(in, 40), top + 25}, 40, player.heat, hot, 4);

        constexpr int max_icons = 5;
        const ShipType& ship = hull_type();
        // A long or a wide hull is drawn smaller, so that its icons do not touch.
        float radius = ship.hull.shape.radius;
        for (const Vec2 corner : ship.art.body)
            radius = std::max({radius, 0.75f * corner.x, 1.15f * corner.y});
        in = 10;
        for (int i = 0; i < (player.lives > max_icons ? 1 : player.lives); ++i, in += 26) {
            ui.path(transform_points(ship.art.body, {x(in), top + 54}, {0, -13 / radius}),
                    {player.colour, 1.8f}, true);
        }
        std::string note = player.lives > max_icons ? fmt::format("x {}  ", player.lives) : "";
        if (player.autopilot) note += "AUTOPILOT";
        if (player.lives == 0) note = "NO SHIPS LEFT";
        ui.text({x(player.lives == 0 ? 0 : in - 4), top + 47}, note,
                {hud_small_text, palette::gold, align});
    }

    void draw_gauges(float top) const {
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
        const bool charges =
            with_upgrades(hull_type(), assets.upgrades, player.upgrades).perks.dash > 0;
        draw_gauge(ui, column(2, charges ? "CHARGE" : "JUMP"), width, player.hyperspace,
                   player.hyperspace < 1 ? palette::dim_text * 0.7f : palette::gold);
    }

    // Draws each kind of upgrade once, with how many are held, and after them the timed boosts.
    void draw_upgrades_and_boosts(std::span<const UpgradeStack> stacks, float top) const {
        constexpr float pitch = panel_width / icons_per_row;
        std::size_t drawn = 0;
        const auto next_place = [&] {
            const std::size_t row = drawn / icons_per_row;
            const std::size_t column = drawn++ % icons_per_row;
            return Vec2{x(pitch * static_cast<float>(column) + 19),
                        top + 16 + icon_row_height * static_cast<float>(row)};
        };
        for (const auto& [upgrade, count] : stacks) {
            const Vec2 at = next_place();
            draw_icon(ui.faded(0.75f), assets.upgrades[upgrade].icon, at, 0.9f);
            if (count > 1)
                ui.text(at + Vec2{14, 4}, std::to_string(count), {hud_small_text, palette::text});
        }
        for (const HudView::BoostGauge& boost : player.boosts) {
            const Icon& icon = assets.art.pickups.at(index_of(boost.item));
            const Vec2 at = next_place();
            draw_icon(ui, icon, at, 0.7f);
            ui.arc(at, 15.5f, degrees(-90), ai::full_turn * boost.remaining, {icon.colour, 2.2f});
        }
    }
};

// Returns the area of a part of a player's panel. See PlayerPanelPainter for `inwards`.
ai::Box player_panel_box(const Painter& ui, float inwards, float top, float height) {
    const float left = inwards > 0 ? margin : ui.size().x - margin - panel_width;
    return {{left, top}, {left + panel_width, top + height}};
}

void draw_boss(const Painter& ui, const HudView::BossBar& boss, float top, float width) {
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
}

bool shows_stalemate(const HudView& hud) { return hud.is_stalemate && !hud.players.empty(); }

ai::Box status_box(const Painter& ui, const HudView& hud) {
    const float width = std::min(640.0f, ui.size().x - 2 * (panel_width + 2 * margin));
    const float height = 58.0f + (hud.boss ? 42.0f : 0.0f) + (shows_stalemate(hud) ? 22.0f : 0.0f);
    return {{(ui.size().x - width) / 2, margin}, {(ui.size().x + width) / 2, margin + height}};
}

void draw_status(const Painter& ui, const HudView& hud, ai::Box box, float time) {
    const float middle = ui.size().x / 2;
    const float width = box.high.x - box.low.x;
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
    if (hud.boss) draw_boss(ui, *hud.boss, margin + 58, width);
    if (shows_stalemate(hud))
        ui.text({middle, box.high.y - 22}, "NO LURKING: THEY ARE COMING",
                {15, palette::danger, TextAlign::Centre, 0.7f + 0.3f * std::sin(time * 7)});
}

}  // namespace

std::vector<UpgradeStack> stack_upgrades(std::span<const UpgradeId> upgrades) {
    std::vector<UpgradeStack> stacks;
    for (const UpgradeId upgrade : upgrades) {
        const auto stack = std::ranges::find(stacks, upgrade, &UpgradeStack::upgrade);
        ++(stack != stacks.end() ? *stack : stacks.emplace_back(UpgradeStack{upgrade})).count;
    }
    return stacks;
}

std::string with_digit_groups(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto i = std::ssize(digits) - 3; i > 0; i -= 3)
        digits.insert(static_cast<std::size_t>(i), 1, ' ');
    return digits;
}

std::vector<ai::Box> HudRenderer::draw(const Painter& ui, const HudView& hud, const Assets& assets,
                                       float time) {
    const float elapsed = std::abs(time - std::exchange(time_, time));
    std::vector<ai::Box> parts;
    const auto painter_for = [&](ai::Box box) {
        parts.push_back(box);
        return ui.faded(update_opacity(parts.size() - 1, ui, box, elapsed));
    };
    const ai::Box status = status_box(ui, hud);
    draw_status(painter_for(status), hud, status, time);
    // A single player uses both top corners. Two players have one corner each.
    const bool is_alone = hud.players.size() == 1;
    for (const HudView::PlayerPanel& player : hud.players) {
        const float own_side = &player == hud.players.data() ? 1.0f : -1.0f;
        const Painter score = painter_for(player_panel_box(ui, own_side, margin, score_height));
        PlayerPanelPainter{score, player, assets, own_side, time}.draw_score(margin);

        const float side = is_alone ? -1 : own_side;
        const float top = is_alone ? margin : margin + score_height;
        const std::vector<UpgradeStack> stacks = stack_upgrades(player.upgrades);
        // There is always room for the boosts, so that what is below does not move when one starts.
        const std::size_t rows = (stacks.size() + boost_kinds.size() - 1) / icons_per_row + 1;
        const Painter gauges = painter_for(player_panel_box(
            ui, side, top, gauges_height + icon_row_height * static_cast<float>(rows)));
        const PlayerPanelPainter panel{gauges, player, assets, side, time};
        panel.draw_gauges(top);
        panel.draw_upgrades_and_boosts(stacks, top + gauges_height);
    }
    return parts;
}

float HudRenderer::update_opacity(std::size_t part, const Painter& ui, ai::Box box, float elapsed) {
    constexpr float faded_opacity = 0.28f;
    constexpr float fade_distance = 40;       // UI units
    constexpr float recovery_per_second = 1;  // slow, so that a burst of shots is one fade
    if (ui.keep_clear == nullptr) return 1;
    const float clearance =
        ui.keep_clear->clearance({ui.viewport.to_pixels(box.low), ui.viewport.to_pixels(box.high)},
                                 KeepClearZones::ZoneScope::Threats);
    const float reach = fade_distance * ui.viewport.scale;
    const float wanted = std::lerp(faded_opacity, 1.0f, std::clamp(clearance, 0.0f, reach) / reach);
    if (part >= opacities_.size()) opacities_.resize(part + 1, 1);
    opacities_[part] = std::min(wanted, opacities_[part] + recovery_per_second * elapsed);
    return opacities_[part];
}

}  // namespace toroids
