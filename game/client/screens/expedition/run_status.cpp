// Lays out the status bar.
#include "client/screens/expedition/run_status.hpp"

#include <fmt/ranges.h>

#include "client/render/arena/ship_renderer.hpp"
#include "expedition/descriptions.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

void add_status_figure(Menu& menu, float left, std::string name, std::string value, Colour colour,
                       float width = 120) {
    menu.texts.push_back({{left, 16}, std::move(name), {12.5f, palette::dim_text}, width});
    menu.texts.push_back({{left, 37}, std::move(value), {18, colour}, width});
}

void add_seat_status(Menu& menu, const ExpeditionDef& def, const Run& run, std::size_t seat,
                     float left) {
    const SeatBuild& build = run.seats[seat];
    const Colour colour = seat == 0 ? palette::accent : palette::second_seat;
    menu.pictures.emplace_back(
        [&def, ship = hull_of(def, run, seat).ship, left](const Painter& painter, float /*time*/) {
            draw_ship_portrait(painter, def.assets, ship, {left + 22, 36}, 20, degrees(-90));
        });
    add_status_figure(menu, left + 54, "SHIPS", std::to_string(build.lives), colour);
    const int full = ship_of(def, run, seat).hull.health;
    const int health = full - build.damage;
    add_status_figure(menu, left + 134, fmt::format("HULL {}/{}", health, full), "", colour, 150);
    const int cells = std::min(full, 12);
    const float pitch = 120 / static_cast<float>(cells);
    for (int i = 0; i < cells; ++i)
        menu.rectangles.push_back(
            {box_at({left + 134 + pitch * static_cast<float>(i), 40}, {pitch - 4, 13}),
             health == 1 && full > 1 ? palette::danger : colour,
             i * full < health * cells ? 0.95f : 0.18f});
}

void add_status_labels(Menu& menu, const RunLabels& labels) {
    std::vector<std::pair<std::string, Colour>> lines;
    if (labels.is_daily) lines.emplace_back("DAILY RUN", palette::accent);
    if (labels.is_assisted) lines.emplace_back("ASSISTED: NO UNLOCKS", palette::flame);
    if (!labels.is_assisted && !labels.mods.empty())
        lines.emplace_back(to_upper_case(labels.mods), palette::flame);
    if (labels.is_autopilot_choosing) lines.emplace_back("AUTOPILOT CHOOSING", palette::gold);
    constexpr float pitch = 18;
    float top = 39 - pitch * static_cast<float>(lines.size()) / 2;
    for (const auto& [text, colour] : lines) {
        menu.texts.push_back({{288, top}, text, {12.5f, colour}, 236});
        top += pitch;
    }
}

}  // namespace

RunLabels labels_of(const SavedRun& saved, bool is_autopilot_choosing) {
    return {saved.is_daily, saved.marks.ranking() == ScoreRanking::Assisted, is_autopilot_choosing,
            saved.marks.mods.empty() ? "" : describe_mods(saved.marks)};
}

void add_status_bar(Menu& menu, const ExpeditionDef& def, const Run& run, const RunLabels& labels) {
    const Colour colour = region_colour(def, run);
    add_panel(menu, {{12, 6}, {1268, 66}}, colour);
    add_status_figure(
        menu, 32,
        fmt::format("REGION {} OF {}, RANK {}", run.region + 1, def.regions.size(), run.setup.rank),
        to_upper_case(def.regions[run.region].title), colour, 250);
    add_status_labels(menu, labels);
    const float first = run.seats.size() > 1 ? 520 : 760;
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat)
        add_seat_status(menu, def, run, seat, first + 262 * static_cast<float>(seat));
    add_status_figure(menu, 1058, "CREDITS", std::to_string(run.credits), palette::gold);
    add_status_figure(menu, 1166, "REROLLS", std::to_string(run.rerolls), palette::text);
}

void add_hull_notes(Menu& menu, const ExpeditionDef& def, const Run& run) {
    const ai::Box column = inset(menu.items.front().box, {14, 0});
    MenuTextBlock block{{{column.low.x, hull_notes_top}, {column.high.x, 706}}};
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat) {
        const PlayerHullDef& hull = hull_of(def, run, seat);
        const Colour colour = seat == 0 ? palette::accent : palette::second_seat;
        block.paragraphs.push_back({to_upper_case(hull.title), {17, colour, TextAlign::Centre}, 8});
        block.paragraphs.push_back({hull.text, {14, palette::text, TextAlign::Centre}});
    }
    menu.blocks.push_back(std::move(block));
}

void add_turn_title(Menu& menu, const Run& run, const std::string& title, Colour colour) {
    menu.texts.push_back(
        {{menu_centre_x, 92},
         run.seats.size() > 1 ? fmt::format("PLAYER {}: {}", run.active_seat + 1, title) : title,
         {30, colour, TextAlign::Centre}});
}

Colour region_colour(const ExpeditionDef& def, const Run& run) {
    return def.assets.art.backdrops[def.regions[run.region].backdrop].colour;
}

SeatBuilds builds_of(const ExpeditionDef& def, const Run& run) {
    SeatBuilds builds;
    for (const SeatBuild& build : run.seats) builds.push_back(upgrades_of(def, build));
    return builds;
}

std::string effects_text(const RunEffects& effects) {
    const std::string text = fmt::format("{}", fmt::join(describe_effects(effects), ", "));
    return text.empty() ? "Nothing" : to_upper_case(text.substr(0, 1)) + text.substr(1);
}

std::string hull_titles(const ExpeditionDef& def, std::span<const std::string> hulls) {
    std::vector<std::string> titles;
    for (const std::string& name : hulls) {
        const auto hull = def.hulls.find(name);
        titles.push_back(hull ? def.hulls[*hull].title : name);
    }
    return fmt::format("{}", fmt::join(titles, " + "));
}

std::string describe_run(const ExpeditionDef& def, const RunRecord& run) {
    return fmt::format("{}{}, rank {}, seed {}, {}", run.is_daily ? "Daily run: " : "",
                       hull_titles(def, run.hulls), run.rank, run.seed,
                       describe_conditions(run.difficulty, run.marks));
}

}  // namespace toroids
