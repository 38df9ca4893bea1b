#include "client/render/hud/side_panel_renderer.hpp"

#include <numeric>

#include "client/render/arena/ship_renderer.hpp"
#include "client/render/hud/debug_overlay.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// These lengths are in UI units.
constexpr float side_panel_text = 13.5f;
constexpr float side_panel_title_text = 18;
constexpr float side_panel_title_height = 34;
constexpr float side_panel_max_width = 520;
constexpr float side_panel_margin = 18;
constexpr float side_panel_pad = 12;
constexpr float section_gap = 10;
constexpr float continuation_indent = 18;

struct PanelRow {
    std::string text;
    float indent = 0;
    Colour colour;
};

ai::Box side_panel_room(ai::Box bounds, std::span<const ai::Box> occupied) {
    const Vec2 size = bounds.high - bounds.low;
    ai::Box room = ai::Box::around(bounds.low, bounds.high, -side_panel_margin);
    room.low.x = room.high.x - std::min(side_panel_max_width, 0.36f * size.x);
    for (const ai::Box& other : occupied) {
        if (other.high.x <= room.low.x) continue;
        if (other.low.y < bounds.low.y + size.y / 3) {
            room.low.y = std::max(room.low.y, other.high.y + section_gap);
        } else {
            room.high.y = std::min(room.high.y, other.low.y - section_gap);
        }
    }
    return room;
}

// A line that starts with ">" is what the ship is doing, and one with "x" is what it rejected.
Colour detail_colour(std::string_view line) {
    if (line.starts_with("> ")) return palette::text;
    return line.starts_with("x ") ? palette::dim_text : rgb(0xa8b6dc);
}

std::vector<PanelRow> rows_of(const Painter& ui, const SidePanelView::PanelSection& section,
                              float width) {
    std::vector<PanelRow> rows;
    for (std::string_view line : section.lines) {
        const std::size_t spaces = std::min(line.find_first_not_of(' '), line.size());
        line.remove_prefix(spaces);
        const Colour colour =
            rows.empty() ? overlay_colour(section.key.layer, section.tone) : detail_colour(line);
        const float indent = std::min(width / 3, 7 * static_cast<float>(spaces));
        float extra = 0;
        for (std::string& part :
             ui.wrap(line, side_panel_text, width - indent - continuation_indent))
            rows.push_back(
                {std::move(part), indent + std::exchange(extra, continuation_indent), colour});
    }
    return rows;
}

// Takes rows from the longest sections until the total is at most `available`.
void share_rows(std::vector<std::size_t>& counts, std::size_t available) {
    for (std::size_t total = std::reduce(counts.begin(), counts.end()); total > available; --total)
        --*std::ranges::max_element(counts);
}

// If there are more rows than `count`, the last one shown ends with "...".
void draw_panel_rows(const Painter& ui, std::vector<PanelRow> rows, std::size_t count, Vec2 at,
                     float pitch) {
    if (rows.size() > count) {
        rows.resize(count);
        if (count > 0) rows.back().text += " ...";
    }
    for (const PanelRow& row : rows) {
        ui.text(at + Vec2{row.indent, 0}, row.text,
                {.height = side_panel_text, .colour = row.colour, .fades_by_word = true});
        at.y += pitch;
    }
}

}  // namespace

ai::Box SidePanelRenderer::draw(const Painter& ui, const SidePanelView& panel, ai::Box bounds,
                                std::span<const ai::Box> occupied) {
    if (std::exchange(ship_, panel.ship) != panel.ship) reserved_rows_.clear();
    const ai::Box room = side_panel_room(bounds, occupied);
    const float width = room.high.x - room.low.x - 2 * side_panel_pad;
    const float pitch = 1.6f * ui.measure("", side_panel_text).y;
    Vec2 at = room.low + Vec2{side_panel_pad, side_panel_pad};
    if (panel.ship) {
        ui.text(at, ui.shorten(panel.title, side_panel_title_text, width),
                {side_panel_title_text, panel.colour});
        at.y += side_panel_title_height;
    }

    std::vector<std::vector<PanelRow>> rows;
    std::vector<std::size_t> counts;
    for (const SidePanelView::PanelSection& section : panel.sections) {
        std::size_t& reserved = reserved_rows_[section.key];
        reserved = std::max(reserved, rows.emplace_back(rows_of(ui, section, width)).size());
        counts.push_back(reserved);
    }
    const float height = room.high.y - at.y - section_gap * static_cast<float>(rows.size());
    share_rows(counts, static_cast<std::size_t>(std::max(0.0f, height / pitch)));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (counts[i] == 0) continue;
        const float section_height = pitch * static_cast<float>(counts[i]);
        ui.box({room.low.x, at.y - 3}, {3, section_height},
               overlay_colour(panel.sections[i].key.layer, ai::Tone::Normal), 0.55f);
        draw_panel_rows(ui, std::move(rows[i]), counts[i], at, pitch);
        at.y += section_height + section_gap;
    }

    const ai::Box box{room.low, {room.high.x, at.y}};
    ui.box(box.low + Vec2{3, 0}, box.high - box.low - Vec2{3, 0}, palette::panel, 0.66f);
    return box;
}

void draw_inspected_ship_marker(const Painter& painter, const Camera& camera, const Frame& frame,
                                const Assets& assets, std::uint32_t ship) {
    const auto found = std::ranges::find(frame.ships, ship, &ShipView::id);
    if (found == frame.ships.end()) return;
    const float reach = drawn_radius(*found, assets) + 4;
    camera.for_each_image(camera.interpolated_position(found->motion), reach, [&](Vec2 at) {
        for (const float side : {-1.0f, 1.0f}) {
            const Vec2 top = at + Vec2{side * reach, -0.7f * reach};
            const Vec2 bottom = at + Vec2{side * reach, 0.7f * reach};
            const Vec2 serif{-side * 8, 0};
            painter.path({top + serif, top, bottom, bottom + serif}, {palette::text * 0.8f, 2.2f});
        }
    });
}

}  // namespace toroids
