// Lays out the commander's emblem and statements, with the advice on each in a friendly colour.
#include "client/screens/expedition/briefing_panel.hpp"

#include "expedition/commander.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// The emblem is an eye inside turning rings. It is shut while the commander cannot watch.
void draw_commander_emblem(const Painter& painter, Vec2 at, bool is_watching, float time) {
    constexpr int lid_points = 10;
    const Colour colour = palette::danger * (is_watching ? 1.0f : 0.5f);
    painter.light(at, 90, colour * 0.3f);
    for (int i = 0; i < 3; ++i) {
        const Angle start = degrees(120 * static_cast<float>(i));
        painter.arc(at, 42, start + degrees(14 * time), degrees(90), {colour, 2.4f, 0.6f});
        painter.arc(at, 49, start - degrees(9 * time), degrees(40), {colour * 0.5f, 1.8f});
    }
    for (const float bulge : {is_watching ? -17.0f : 9.0f, is_watching ? 17.0f : 9.0f}) {
        Polyline lid;
        for (int i = 0; i <= lid_points; ++i) {
            const float x = 2 * static_cast<float>(i) / lid_points - 1;
            lid.push_back(at + Vec2{32 * x, bulge * (1 - x * x)});
        }
        painter.path(lid, {mix(colour, palette::white, 0.25f), 2.4f, 0.8f});
    }
    if (!is_watching) return;
    const Vec2 pupil = at + Vec2{9 * std::sin(0.7f * time), 0};
    painter.circle(pupil, 10, {palette::flame, 2.2f, 1});
    painter.circle(pupil, 2.5f, {palette::white, 4, 2});
}

}  // namespace

void add_briefing_panel(Menu& menu, const ExpeditionDef& def, const Run& run, const ai::Box& box) {
    const bool is_watching = run.commander.unwatched_fights == 0;
    const std::vector<CommanderStatement> statements = commander_briefing(def, run);
    add_panel(menu, box, palette::danger * 2);
    // A long briefing needs the emblem's room.
    const bool has_emblem = statements.size() <= 3;
    if (has_emblem)
        menu.pictures.emplace_back(
            [at = box.low + Vec2{66, 104}, is_watching](const Painter& painter, float time) {
                draw_commander_emblem(painter, at, is_watching, time);
            });
    menu.texts.push_back(
        {box.low + Vec2{20, 15}, to_upper_case(def.commander_name), {18, palette::danger}, 420});
    if (run.alert_fights > 0)
        menu.texts.push_back({{box.high.x - 18, box.low.y + 18},
                              fmt::format("ON ALERT FOR {} MORE FIGHT{}", run.alert_fights,
                                          run.alert_fights > 1 ? "S" : ""),
                              {13.5f, palette::flame, TextAlign::Right}});
    // A statement on its own has room to be larger.
    const float height = statements.size() == 1 ? 18 : 15;
    MenuTextBlock block{{box.low + Vec2{has_emblem ? 132.0f : 20.0f, 48}, box.high - Vec2{14, 12}}};
    for (const auto& [observation, response, advice] : statements) {
        const bool is_aside = response.empty() && statements.size() > 1;
        block.paragraphs.push_back(
            {observation,
             {is_aside ? 13.5f : height, is_aside ? palette::dim_text : palette::white},
             9});
        block.paragraphs.push_back({response, {height, rgb(0xff8a80)}});
        if (!advice.empty())
            block.paragraphs.push_back({"> " + advice, {0.9f * height, palette::accent}});
    }
    if (statements.size() == 1 && statements[0].advice.empty() && is_watching)
        block.paragraphs.push_back(
            {"> It counts your habits in each fight, and counters them in the next. All that it "
             "says is true, so change a habit and its plan will miss.",
             {15, palette::accent},
             14});
    menu.blocks.push_back(std::move(block));
}

void add_last_word_panel(Menu& menu, const ExpeditionDef& def, bool has_won, const ai::Box& box) {
    add_panel(menu, box, palette::danger * 2);
    menu.pictures.emplace_back([at = Vec2{box.low.x + 66, (box.low.y + box.high.y) / 2}, has_won](
                                   const Painter& painter, float time) {
        draw_commander_emblem(painter, at, !has_won, time);
    });
    const CommanderLines& lines = def.commander_lines;
    menu.blocks.push_back({{box.low + Vec2{132, 15}, box.high - Vec2{14, 8}},
                           {{to_upper_case(def.commander_name), {15, palette::danger}},
                            {has_won ? lines.defeat : lines.victory, {17, palette::white}, 4}}});
}

}  // namespace toroids
