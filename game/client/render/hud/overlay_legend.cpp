#include "client/render/hud/overlay_legend.hpp"

#include "content/overlay_layers.hpp"
#include "view/palette.hpp"
#include "view/side_panel.hpp"

namespace toroids {
namespace {

constexpr float legend_height = 13.5f;
constexpr float legend_margin = 18;
constexpr Vec2 legend_pad{10, 10};

struct LegendEntry {
    std::string key;  // may be empty
    std::string_view name;
    std::string_view meaning;
    Colour colour = palette::dim_text;
    bool is_on = true;
};

LegendEntry entry_for(const OverlayLayer& layer, ai::Layers on) {
    const std::string key = layer.keys.empty() ? "" : std::string(1, layer.keys.back());
    return {to_upper_case(key), layer.name, layer.meaning, layer.colour, on.has(layer.layer)};
}

std::vector<LegendEntry> entries_for_touch(const OverlayLegend& legend) {
    std::vector<LegendEntry> entries;
    for (const OverlayLayer& layer : overlay_layers) {
        if (legend.layers.has(layer.layer) && !legend.has_layer_buttons)
            entries.push_back({"", layer.name, layer.meaning, layer.colour});
    }
    entries.push_back({"Tap", "inspect a ship"});
    if (!legend.has_layer_buttons) entries.push_back({"Pause", "more layers"});
    return entries;
}

std::vector<LegendEntry> entries_for_players(const OverlayLegend& legend) {
    if (legend.on_touch) return entries_for_touch(legend);
    LegendEntry intent = entry_for(overlay_layer(layers::intent), legend.layers);
    intent.key.clear();
    if (legend.on_controller) return {intent, {"Left stick click", "inspect a ship"}};
    return {intent, {"F3", "or point: inspect a ship"}, {"0-9", "more layers"}};
}

std::vector<LegendEntry> entries_for_all_layers(const OverlayLegend& legend, const Frame& frame,
                                                bool is_narrow) {
    std::vector<LegendEntry> entries;
    for (const OverlayLayer& layer : overlay_layers) {
        LegendEntry entry = entry_for(layer, legend.layers);
        // When collapsed in a narrow UI, the legend has room to name only the layers that are on.
        if (!entry.is_on && !legend.expanded && is_narrow) entry.name = "";
        if (!entry.key.empty() || entry.is_on) entries.push_back(entry);
    }
    entries.push_back({legend.on_controller ? "L3" : "F3", "inspect",
                       "the next ship in the panel, or point at one", palette::text});
    if (legend.expanded && !frame.hud.players.empty())
        entries.push_back({"Tab", "pilot", "give your own ship a mind to watch", palette::text});
    return entries;
}

Vec2 key_cap_size(const Painter& ui, std::string_view key) {
    const Vec2 text = ui.measure(key, legend_height);
    return {std::max(text.x, text.y * 0.7f) + text.y * 0.8f, text.y * 1.6f};
}

// The width of a key cap and the gap after it.
float key_width(const Painter& ui, std::string_view key) {
    return key.empty() ? 0 : key_cap_size(ui, key).x + legend_height / 2;
}

void draw_legend_entry(const Painter& ui, const LegendEntry& entry, Vec2 at) {
    if (!entry.key.empty()) {
        const Vec2 cap = key_cap_size(ui, entry.key);
        ui.box(at - Vec2{0, cap.y / 6}, cap, palette::dim_text, 0.3f);
        ui.text(at + Vec2{cap.x / 2, 0}, entry.key,
                {legend_height, palette::text, TextAlign::Centre});
    }
    ui.text(at + Vec2{key_width(ui, entry.key), 0}, entry.name,
            {legend_height, entry.colour, TextAlign::Left, entry.is_on ? 1 : 0.38f});
}

}  // namespace

ai::Box draw_legend(const Painter& ui, const OverlayLegend& legend, const Frame& frame,
                    ai::Box room) {
    const bool is_discreet = is_intent_alone(legend.layers) || legend.on_touch;
    const bool is_table = legend.expanded && !is_discreet;
    const bool is_narrow = ui.size().x < default_ui_size.x - 1;
    const std::vector<LegendEntry> entries = is_discreet
                                                 ? entries_for_players(legend)
                                                 : entries_for_all_layers(legend, frame, is_narrow);
    const Vec2 name_size = ui.measure("steering", legend_height);
    const float row = 2 * name_size.y;
    const float meaning_x = 1.9f * name_size.x;
    const float max_width = room.high.x - room.low.x - 2 * (legend_margin + legend_pad.x);

    // The entries flow from left to right, or in a table take a row each.
    std::vector<Vec2> offsets;
    Vec2 next;
    Vec2 size;
    for (const LegendEntry& entry : entries) {
        const float width =
            is_table ? meaning_x + ui.measure(entry.meaning, legend_height).x
                     : key_width(ui, entry.key) + ui.measure(entry.name, legend_height).x;
        if (next.x > 0 && (is_table || next.x + width > max_width)) next = {0, next.y + row};
        offsets.push_back(next);
        size = {std::max(size.x, next.x + width), next.y + name_size.y};
        next.x += width + (is_narrow && !is_discreet ? row / 3 : row);
    }

    size += legend_pad * 2;
    const Vec2 corner{room.low.x + legend_margin, room.high.y - legend_margin - size.y};
    const Painter painter = ui.faded(is_discreet ? 0.7f : 1);
    if (!is_discreet) painter.box(corner, size, palette::panel, 0.7f);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Vec2 at = corner + legend_pad + offsets[i];
        draw_legend_entry(painter, entries[i], at);
        if (is_table)
            painter.text(
                at + Vec2{meaning_x, 0}, entries[i].meaning,
                {legend_height, palette::dim_text, TextAlign::Left, entries[i].is_on ? 1 : 0.38f});
    }
    return {corner, corner + size};
}

}  // namespace toroids
