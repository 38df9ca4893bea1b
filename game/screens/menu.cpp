#include "screens/menu.hpp"

#include "input/input.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float middle = page_size.x / 2;

void draw_items(const Pen& page, const Menu& menu, std::size_t selected, float top) {
    constexpr float height = 25;
    for (std::size_t i = 0; i < menu.items.size(); ++i) {
        const std::string& label = menu.items[i].label;
        const float y = top + 60 * static_cast<float>(i);
        page.text({middle, y}, label,
                  {height, i == selected ? palette::white : palette::quiet, Align::Centre});
        if (i != selected) continue;
        for (const float side : {-1.0f, 1.0f}) {
            const Vec2 tip{middle + side * (page.measure(label, height).x / 2 + 26),
                           y + height / 2};
            page.path({tip, tip + Vec2{side * 20, -10}, tip + Vec2{side * 14, 0},
                       tip + Vec2{side * 20, 10}},
                      {palette::accent, 2.2f, 1.5f}, true);
        }
    }
}

// A wire torus, turning about its own axis. Nearer wires are brighter.
void draw_torus(const Pen& page, Vec2 centre, float time) {
    constexpr float major = 92;
    constexpr float minor = 36;
    const Vec2 tilt = direction(degrees(38 + 10 * std::sin(time * 0.5f)));
    const auto wire = [&](Angle round, Angle tube) {
        const Vec2 section = direction(tube) * minor;
        const Vec2 plan = direction(round) * (major + section.x);
        const float depth = (plan.y * tilt.y + section.y * tilt.x) / (major + minor);
        const Vec2 flat{plan.x, plan.y * tilt.x - section.y * tilt.y};
        return Dab{
            centre + rotated(flat, degrees(-18)),
            mix(rgb(0x8a5cff), palette::accent, 0.5f + 0.5f * depth) * (0.5f + 0.55f * depth)};
    };
    const auto loop = [&](int sides, auto point_at) {
        std::vector<Dab> dabs;
        for (int i = 0; i <= sides; ++i)
            dabs.push_back(
                point_at(ai::full_turn * (static_cast<float>(i) / static_cast<float>(sides))));
        page.gradient(dabs, 1.9f, 0.55f);
    };
    for (int i = 0; i < 18; ++i)
        loop(12, [&](Angle tube) {
            return wire(degrees(20 * static_cast<float>(i) + 14 * time), tube);
        });
    for (int i = 0; i < 6; ++i)
        loop(30, [&](Angle round) {
            return wire(round, degrees(60 * static_cast<float>(i) + 22 * time));
        });
}

}  // namespace

void draw_menu(const Pen& page, const Menu& menu, std::size_t selected) {
    page.text({middle, 270}, menu.heading, {68, menu.colour, Align::Centre});
    float y = 400;
    for (const std::string& line : menu.lines) {
        page.text({middle, y}, page.shorten(line, 21, 1600), {21, palette::text, Align::Centre});
        y += 44;
    }
    draw_items(page, menu, selected, y + 46);
}

void draw_menu_strip(const Pen& page, const Menu& menu, std::size_t selected) {
    const std::string text = menu.heading + "   < " + menu.items[selected].label + " >";
    page.text({page_size.x / 4, 34}, text, {18, palette::gold, Align::Centre});
}

void draw_title(const Pen& page, const Menu& menu, std::size_t selected, float time) {
    // The torus stands in for the first O.
    constexpr float height = 140;
    constexpr float top = 230;
    constexpr float gap = 290;
    const Type type{height, mix(palette::accent, palette::white, 0.35f)};
    const float first = page.measure("T", height).x;
    const float left = middle - (first + gap + page.measure("ROIDS", height).x) / 2;
    page.text({left, top}, "T", type);
    draw_torus(page, {left + first + gap / 2 - 14, top + height / 2}, time);
    page.text({left + first + gap, top}, "ROIDS", type);
    page.text({middle, 462}, "The world wraps. They know it.", {21, palette::text, Align::Centre});
    draw_items(page, menu, selected, 580);
}

void draw_controls(const Pen& page, bool controller) {
    using Pairs = std::vector<std::pair<std::string, const char*>>;
    const std::string letters = Input::key_name(Control::Thrust) + Input::key_name(Control::Left) +
                                Input::key_name(Control::Reverse) + Input::key_name(Control::Right);
    const Pairs pairs = controller ? Pairs{{"Stick, triggers", "fly"},
                                           {"A", "fire"},
                                           {"B", "shield"},
                                           {"Y", "jump"},
                                           {"X", "call out"},
                                           {"Back", "autopilot"},
                                           {"Right stick click", "AI overlays"},
                                           {"Start", "pause"}}
                                   : Pairs{{"Arrows, " + letters, "fly"},
                                           {"Space", "fire"},
                                           {"Shift", "shield"},
                                           {Input::key_name(Control::Hyperspace), "jump"},
                                           {Input::key_name(Control::CallOut), "call out"},
                                           {"Tab", "autopilot"},
                                           {"F1", "AI overlays"},
                                           {"Esc", "pause"}};
    constexpr float pitch = 215;
    float x = middle - pitch * static_cast<float>(pairs.size() - 1) / 2;
    for (const auto& [key, meaning] : pairs) {
        page.text({x, 950}, key, {16, palette::accent, Align::Centre});
        page.text({x, 982}, meaning, {15, palette::quiet, Align::Centre});
        x += pitch;
    }
}

}  // namespace toroids
