// Lays out a hull's portrait, and a gauge for each figure against the best of all the hulls.
#include "client/screens/expedition/hull_panel.hpp"

#include "client/render/arena/ship_renderer.hpp"
#include "client/screens/expedition/career_progress.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

struct HullFigure {
    const char* name;
    const char* format;
    float (*value)(const ShipType&);
};

constexpr std::array hull_figures{
    HullFigure{"HULL", "{:.0f} hits",
               [](const ShipType& ship) { return static_cast<float>(ship.hull.health); }},
    HullFigure{"SPEED", "{:.0f}", [](const ShipType& ship) { return ship.handling.top_speed; }},
    HullFigure{"GUN", "{:.1f} hits/s",
               [](const ShipType& ship) {
                   const WeaponDef& gun = ship.weapon;
                   return static_cast<float>(gun.damage * (gun.barrels + 2 * gun.fan)) /
                          to_seconds(gun.interval);
               }},
    HullFigure{"RANGE", "{:.0f}", [](const ShipType& ship) { return ship.weapon.range(); }},
    HullFigure{"SHIELD", "{:.1f} s", [](const ShipType& ship) { return ship.abilities.shield; }},
};

void add_hull_gauges(Menu& menu, const ExpeditionDef& def, const ShipType& ship, Vec2 at,
                     float width) {
    for (const auto& [name, format, value] : hull_figures) {
        float best = 1e-3f;
        for (const PlayerHullDef& hull : def.hulls.all())
            best = std::max(best, value(def.assets.ships[hull.ship]));
        menu.texts.push_back({at, name, {13, palette::dim_text}});
        menu.texts.push_back({at + Vec2{width, 0},
                              fmt::format(fmt::runtime(format), value(ship)),
                              {13, palette::text, TextAlign::Right}});
        for (const auto& [share, opacity] : {std::pair(1.0f, 0.16f), {value(ship) / best, 0.9f}})
            menu.rectangles.push_back(
                {box_at(at + Vec2{0, 22}, {width * share, 7}), ship.art.colour, opacity});
        at.y += 50;
    }
}

// Adds a small picture of every hull, with a line under the one that is shown.
void add_hull_row(Menu& menu, const ExpeditionDef& def, const Career& career, HullId shown,
                  const ai::Box& box) {
    const float pitch = (box.high.x - box.low.x) / static_cast<float>(def.hulls.all().size());
    Vec2 at{box.low.x + pitch / 2, (box.low.y + box.high.y) / 2 - 4};
    for (const PlayerHullDef& hull : def.hulls.all()) {
        menu.pictures.emplace_back([&def, ship = hull.ship, at,
                                    radius = std::min(26.0f, 0.45f * pitch),
                                    is_open = has_unlock(def, career, hull.unlock)](
                                       const Painter& painter, float /*time*/) {
            draw_ship_portrait(painter, def.assets, ship, at, radius, degrees(-90),
                               is_open ? std::nullopt : std::optional(palette::dim_text * 0.4f));
        });
        menu.rectangles.push_back({box_at({at.x - pitch / 2 + 4, box.high.y - 3}, {pitch - 8, 3}),
                                   palette::accent, &hull == &def.hulls[shown] ? 1 : 0.12f});
        at.x += pitch;
    }
}

}  // namespace

void add_hull_panel(Menu& menu, const ExpeditionDef& def, const Career& career, HullId hull,
                    const ai::Box& box) {
    const PlayerHullDef& shown = def.hulls[hull];
    const ShipType& ship = def.assets.ships[shown.ship];
    const bool is_open = has_unlock(def, career, shown.unlock);
    add_panel(menu, box, ship.art.colour);
    menu.pictures.emplace_back([&def, id = shown.ship, is_open, at = box.low + Vec2{176, 152}](
                                   const Painter& painter, float time) {
        for (int i = 0; i < 4; ++i)
            painter.arc(at, 134, degrees(90 * static_cast<float>(i) + 6 * time), degrees(70),
                        {palette::grid, 1.8f});
        painter.circle(at, 124, {palette::grid * 0.4f, 1.4f});
        draw_ship_portrait(painter, def.assets, id, at, 104,
                           degrees(-90 + 9 * std::sin(0.8f * time)),
                           is_open ? std::nullopt : std::optional(palette::dim_text * 0.6f));
    });
    add_hull_gauges(menu, def, ship, box.low + Vec2{360, 38}, box.high.x - box.low.x - 384);
    add_hull_row(menu, def, career, hull,
                 {{box.low.x + 20, box.high.y - 84}, box.high - Vec2{20, 14}});
    menu.blocks.push_back(
        {{box.low + Vec2{24, 300}, box.high - Vec2{24, 92}},
         {{to_upper_case(shown.title), {26, is_open ? palette::white : palette::dim_text}},
          {is_open ? "" : "Locked. " + def.unlocks[*shown.unlock].text + ".", {16, palette::gold}},
          {shown.text, {16, is_open ? palette::text : palette::dim_text}, 2}}});
}

}  // namespace toroids
