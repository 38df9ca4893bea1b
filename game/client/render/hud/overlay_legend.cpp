#include "client/render/hud/overlay_legend.hpp"

#include "view/overlays.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float legend_height = 13.5f;
constexpr float legend_margin = 20;
constexpr Vec2 legend_pad{12, 12};

// Draws a key cap. Returns its width, including a gap after it.
float draw_key(const Painter& ui, Vec2 at, std::string_view name) {
    const Vec2 text = ui.measure(name, legend_height);
    const Vec2 cap{std::max(text.x, text.y * 0.7f) + text.y * 0.8f, text.y * 1.6f};
    ui.box(at - Vec2{0, text.y * 0.27f}, cap, palette::dim_text, 0.3f);
    ui.text(at + Vec2{cap.x / 2, 0}, name, {legend_height, palette::text, TextAlign::Centre});
    return cap.x + text.y * 0.5f;
}

}  // namespace

ai::Box draw_legend(const Painter& ui, const OverlayLegend& legend, const Frame& frame) {
    const Vec2 name_size = ui.measure("steering", legend_height);
    const float row = name_size.y * 2;
    const bool offers_pilot = legend.expanded && !frame.hud.players.empty();
    const auto rows =
        static_cast<float>(legend.expanded ? overlay_layers.size() - (offers_pilot ? 0 : 1) : 0);
    const Vec2 corner{legend_margin,
                      ui.size().y - legend_margin - 2 * legend_pad.y - name_size.y - row * rows};
    Vec2 at = corner + legend_pad;
    float right = at.x;
    const auto entry = [&](std::string_view key, std::string_view name, Colour colour, bool on,
                           std::string_view meaning) {
        // When collapsed in a narrow UI, the legend has room to name only the layers that are on.
        if (!on && !legend.expanded && ui.size().x < default_ui_size.x - 1) name = "";
        const float opacity = on ? 1 : 0.38f;
        Vec2 cursor = at + Vec2{draw_key(ui, at, key), 0};
        ui.text(cursor, name, {legend_height, colour, TextAlign::Left, opacity});
        if (legend.expanded) {
            cursor.x = at.x + 1.9f * name_size.x;
            ui.text(cursor, meaning, {legend_height, palette::dim_text, TextAlign::Left, opacity});
        }
        right = std::max(right,
                         cursor.x + ui.measure(legend.expanded ? meaning : name, legend_height).x);
        at = legend.expanded
                 ? at + Vec2{0, row}
                 : Vec2{right + (ui.size().x < default_ui_size.x - 1 ? row / 4 : row), at.y};
    };
    for (const OverlayLayer& layer : overlay_layers) {
        entry(layer.keys.substr(layer.keys.size() - 1), layer.name, layer.colour,
              legend.layers.has(layer.layer), layer.meaning);
    }
    if (offers_pilot)
        entry("Tab", "pilot", palette::text, true, "give your own ship a mind to watch");

    const ai::Box box{corner, {right + legend_pad.x, ui.size().y - legend_margin}};
    // The backing covers rocks but not ships, except when spectating a fleet battle.
    ui.on_layer(frame.spectator_view ? DrawLayer::Labels : DrawLayer::Ships)
        .box(box.low, box.high - box.low, palette::panel, 0.7f);
    return box;
}

}  // namespace toroids
