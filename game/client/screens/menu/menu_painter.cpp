// Draws each style of menu item, and the text around the items.
#include "client/screens/menu/menu_painter.hpp"

#include "client/render/arena/entity_renderer.hpp"
#include "client/screens/menu/logo.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float line_pitch = 1.65f;  // In heights of a capital letter.

void draw_text(const Painter& painter, const MenuText& block) {
    std::vector<std::string> lines =
        block.max_lines == 1
            ? std::vector{painter.shorten(block.text, block.style.height, block.width)}
            : painter.wrap(block.text, block.style.height, block.width);
    if (lines.size() > block.max_lines) {
        std::string& last = lines[block.max_lines - 1];
        last =
            painter.shorten(last + ' ' + lines[block.max_lines], block.style.height, block.width);
        lines.resize(block.max_lines);
    }
    Vec2 at = block.at;
    for (const std::string& line : lines) {
        painter.text(at, line, block.style);
        at.y += line_pitch * block.style.height;
    }
}

// Returns each line of the block, with its text `scale` times the size that the block asks for.
std::vector<MenuText> lines_of(const Painter& painter, const MenuTextBlock& block, float scale) {
    const float width = block.box.high.x - block.box.low.x;
    std::vector<MenuText> lines;
    float top = block.box.low.y;
    for (auto [text, style, gap_before] : block.paragraphs) {
        if (text.empty()) continue;
        if (!lines.empty()) top += gap_before * scale;
        style.height *= scale;
        const float x = block.box.low.x + width * static_cast<float>(index_of(style.align)) / 2;
        for (std::string& line : painter.wrap(text, style.height, width)) {
            lines.push_back({{x, top}, std::move(line), style});
            top += line_pitch * style.height;
        }
    }
    return lines;
}

void draw_text_block(const Painter& painter, const MenuTextBlock& block) {
    const auto overflows = [&](const MenuText& line) {
        return line.at.y + line.style.height > block.box.high.y;
    };
    std::vector<MenuText> lines;
    for (const float scale : {1.0f, 0.93f, 0.86f, 0.79f, 0.72f}) {
        lines = lines_of(painter, block, scale);
        if (lines.empty() || !overflows(lines.back())) break;
    }
    if (std::erase_if(lines, overflows) > 0 && !lines.empty()) lines.back().text += "...";
    for (const MenuText& line : lines) painter.text(line.at, line.text, line.style);
}

void draw_pointer(const Painter& painter, Vec2 tip, float direction, Colour colour) {
    painter.path({tip, tip + Vec2{-direction * 17, -9}, tip + Vec2{-direction * 12, 0},
                  tip + Vec2{-direction * 17, 9}},
                 {colour, 2, 1}, true);
}

struct MenuItemPainter {
    const Painter& painter;
    const MenuItem& item;
    bool is_selected;

    Vec2 centre() const { return lerp(item.box.low, item.box.high, 0.5f); }
    Colour label_colour() const { return is_selected ? palette::white : palette::dim_text; }
    Colour frame_colour() const { return item.is_enabled ? item.colour : palette::dim_text * 0.7f; }
    Colour button_text_colour() const {
        if (!item.is_enabled) return palette::dim_text * 0.7f;
        return is_selected ? palette::white : palette::text;
    }

    // Returns the width of the text as drawn.
    float draw_centred(const ai::Box& box, const std::string& text, float height,
                       Colour colour) const {
        const float width = box.high.x - box.low.x - 16;
        // Letters snap to whole pixels, so in a small window a label can be a little too wide.
        if (painter.measure(text, height).x > width) height *= 0.88f;
        const std::string fitted = painter.shorten(text, height, width);
        painter.text(lerp(box.low, box.high, 0.5f) - Vec2{0, height / 2}, fitted,
                     {height, colour, TextAlign::Centre});
        return painter.measure(fitted, height).x;
    }

    void draw_plain_text() const {
        const std::string value =
            item.has_values() ? ": " + to_upper_case(item.values[item.value]) : "";
        // A column of many rows has smaller text, so that they stay apart.
        const float height = std::min(23.0f, 0.56f * (item.box.high.y - item.box.low.y));
        const float width = draw_centred(item.box, item.label + value, height, label_colour());
        for (const float side : {-1.0f, 1.0f}) {
            if (is_selected)
                draw_pointer(painter, centre() + Vec2{side * (width / 2 + 26), 0}, -side,
                             item.colour);
        }
    }

    void draw_setting() const {
        if (is_selected) draw_frame(painter, item.box, item.colour, true);
        painter.text({item.box.low.x + 24, centre().y - 9}, item.label, {19, label_colour()});
        const ai::Box box = value_box(item);
        const Colour colour = is_selected ? item.colour : palette::text;
        for (const float side : {-1.0f, 1.0f})
            draw_pointer(painter, {(side < 0 ? box.low.x : box.high.x) - side * 18, centre().y},
                         side, is_selected ? item.colour : palette::dim_text * 0.35f);
        if (item.values.front() != "0") {
            draw_centred(box, item.values[item.value], 19, colour);
            return;
        }
        const float pitch =
            (box.high.x - box.low.x - 110) / static_cast<float>(item.values.size() - 1);
        for (std::size_t i = 0; i + 1 < item.values.size(); ++i)
            painter.box({box.low.x + 58 + pitch * static_cast<float>(i), centre().y - 9},
                        {pitch - 6, 18}, colour, i < item.value ? 0.9f : 0.15f);
    }

    void draw_tabs() const {
        const float width =
            (item.box.high.x - item.box.low.x) / static_cast<float>(item.values.size());
        for (std::size_t i = 0; i < item.values.size(); ++i) {
            const ai::Box box = box_at(item.box.low + Vec2{width * static_cast<float>(i), 0},
                                       {width, item.box.high.y - item.box.low.y});
            const bool is_open = i == item.value;
            if (is_open && is_selected) draw_frame(painter, box, item.colour, true);
            draw_centred(box, item.values[i], 17, is_open ? palette::white : palette::dim_text);
            painter.path({{box.low.x, box.high.y}, box.high},
                         is_open ? StrokeStyle{item.colour, 3, 1}
                                 : StrokeStyle{palette::dim_text * 0.3f, 1.6f});
        }
    }

    void draw() const {
        switch (item.style) {
            case MenuItem::MenuItemStyle::Text: draw_plain_text(); break;
            case MenuItem::MenuItemStyle::Setting: draw_setting(); break;
            case MenuItem::MenuItemStyle::Tabs: draw_tabs(); break;
            case MenuItem::MenuItemStyle::Area: break;
            case MenuItem::MenuItemStyle::Frame:
                draw_frame(painter, item.box, frame_colour(), is_selected);
                break;
            case MenuItem::MenuItemStyle::Button:
                draw_frame(painter, item.box, frame_colour(), is_selected);
                draw_centred(item.box, item.label, 17, button_text_colour());
                break;
        }
    }
};

}  // namespace

void draw_frame(const Painter& painter, const ai::Box& box, Colour colour, bool is_selected) {
    constexpr float cut = 11;
    const auto [low, high] = box;
    const std::array outline{low + Vec2{cut, 0},  Vec2{high.x, low.y}, high - Vec2{0, cut},
                             high - Vec2{cut, 0}, Vec2{low.x, high.y}, low + Vec2{0, cut}};
    painter.fill(lerp(low, high, 0.5f), outline,
                 palette::panel + colour * (is_selected ? 0.13f : 0.03f), 0.88f);
    painter.path(outline,
                 is_selected ? StrokeStyle{colour, 2.6f, 0.9f} : StrokeStyle{colour * 0.3f, 1.6f},
                 true);
}

Viewport menu_viewport(const Viewport& ui) {
    // Where there is room, a menu is drawn a little larger than the HUD.
    constexpr float max_zoom = 1.17f;
    const float zoom = std::min({max_zoom, ui.units.x / min_ui_size.x, ui.units.y / min_ui_size.y});
    return {ui.to_pixels((ui.units - min_ui_size * zoom) / 2), ui.scale * zoom, min_ui_size};
}

void draw_menu(const Painter& ui, const Menu& menu, std::size_t selected, float age, float time) {
    // A menu that has just opened moves up and brightens.
    const float opening = std::exp(-16 * age);
    Painter painter{ui.canvas, menu_viewport(ui.viewport), ui.layer, 1 - 0.5f * opening};
    painter.viewport.corner.y += std::round(22 * opening * ui.viewport.scale);
    if (menu.has_logo) {
        draw_logo(painter, 56, time);
    } else {
        painter.text({min_ui_size.x / 2, 36}, painter.shorten(menu.heading, 46, min_ui_size.x - 80),
                     {46, menu.colour, TextAlign::Centre});
    }
    for (std::size_t i = 0; i < menu.items.size(); ++i)
        MenuItemPainter{painter, menu.items[i], i == selected}.draw();
    for (const MenuPicture& picture : menu.pictures) picture(painter, time);
    for (const auto& [box, colour, opacity] : menu.rectangles)
        painter.box(box.low, box.high - box.low, colour, opacity);
    for (const auto& [icon, at, scale] : menu.icons) {
        if (scale > 2) painter.light(at, 34 * scale, icon.colour * 0.35f);
        draw_icon(painter, icon, at, scale);
    }
    for (const MenuText& block : menu.texts) draw_text(painter, block);
    for (const MenuTextBlock& block : menu.blocks) draw_text_block(painter, block);
    draw_text(painter, {{min_ui_size.x / 2, 738},
                        menu.items[selected].help,
                        {15, palette::text, TextAlign::Centre},
                        1100,
                        2});
}

void draw_second_tap_tag(const Painter& ui, const MenuItem& item) {
    constexpr std::string_view text = "TAP AGAIN";
    constexpr float height = 13;
    const Painter painter{ui.canvas, menu_viewport(ui.viewport), DrawLayer::Topmost};
    const Vec2 size = painter.measure(text, height) + Vec2{16, 10};
    // The tag is above the item, where the finger does not cover it.
    const Vec2 corner{(item.box.low.x + item.box.high.x - size.x) / 2, item.box.low.y - size.y + 5};
    painter.box(corner, size, palette::gold * 0.22f, 1);
    painter.text(corner + Vec2{8, 5}, text, {height, palette::gold});
}

void draw_menu_strip(const Painter& ui, const Menu& menu, std::size_t selected) {
    constexpr float height = 16;
    constexpr float gap = 36;
    const std::string chosen = "< " + menu.items[selected].label + " >";
    std::vector<std::pair<std::string, Colour>> parts{{menu.heading, palette::gold}};
    for (std::size_t i = 0; i < menu.items.size(); ++i) {
        if (i == selected) {
            parts.emplace_back(chosen, palette::accent);
        } else if (menu.items[i].is_in_strip()) {
            parts.emplace_back(menu.items[i].label, palette::text);
        }
    }
    const auto width = [&] {
        float sum = -gap;
        for (const auto& [text, colour] : parts) sum += ui.measure(text, height).x + gap;
        return sum;
    };
    if (width() > ui.size().x) parts = {parts.front(), {chosen, palette::accent}};
    ui.box({}, {ui.size().x, height + 9}, palette::panel + palette::grid * 0.3f, 1);
    float left = (ui.size().x - width()) / 2;
    for (const auto& [text, colour] : parts) {
        ui.text({left, 4}, text, {height, colour});
        left += ui.measure(text, height).x + gap;
    }
}

void draw_notice(const Painter& ui, const std::string& text, float raised) {
    if (text.empty()) return;
    constexpr float height = 15;
    constexpr std::size_t max_lines = 4;
    const Painter painter = ui.on_layer(DrawLayer::Topmost);
    const float width = ui.size().x - 80;
    const auto lines = std::min(max_lines, painter.wrap(text, height, width).size());
    const float bottom = ui.size().y - raised;
    const float top = bottom - 24 - line_pitch * height * static_cast<float>(lines);
    painter.box({0, top}, {ui.size().x, bottom - top}, rgb(0x281c04), 1);
    draw_text(painter, {{ui.size().x / 2, top + 16},
                        text,
                        {height, palette::gold, TextAlign::Centre},
                        width,
                        max_lines});
}

}  // namespace toroids
