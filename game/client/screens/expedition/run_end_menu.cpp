// Lays out the end of a run: the hulls, the figures, the commander's last word, what was earned,
// and the builds.
#include <fmt/ranges.h>

#include "client/render/arena/ship_renderer.hpp"
#include "client/screens/expedition/briefing_panel.hpp"
#include "client/screens/expedition/career_progress.hpp"
#include "client/screens/expedition/run_menus.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// A win has turning rays, and a loss has a broken ring.
void draw_ending_halo(const Painter& painter, Vec2 at, bool has_won, float time) {
    constexpr int rays = 36;
    const Colour colour = has_won ? palette::gold : palette::danger;
    painter.light(at, 230, colour * (has_won ? 0.45f : 0.2f));
    if (!has_won) {
        for (const float start : {0.0f, 80.0f, 190.0f, 275.0f})
            painter.arc(at, 122, degrees(start - 3 * time), degrees(52), {colour * 0.6f, 2.2f});
        return;
    }
    painter.circle(at, 112, {colour, 2.6f, 1});
    for (int i = 0; i < rays; ++i) {
        const Vec2 out = direction(degrees(360 * static_cast<float>(i) / rays + 5 * time));
        painter.streak(at + out * (i % 2 == 0 ? 152.0f : 138.0f), at + out * 120,
                       {colour, 2.4f, 1});
    }
}

void add_ending_portrait(Menu& menu, const ExpeditionDef& def, const Run& run, Vec2 at) {
    const bool has_won = run.phase == RunPhase::Won;
    menu.pictures.emplace_back([at, has_won](const Painter& painter, float time) {
        draw_ending_halo(painter, at, has_won, time);
    });
    const auto seats = static_cast<float>(run.seats.size());
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat) {
        const Vec2 place = at + Vec2{104 * (static_cast<float>(seat) - (seats - 1) / 2), 0};
        menu.pictures.emplace_back([&def, ship = hull_of(def, run, seat).ship, has_won, place,
                                    seats](const Painter& painter, float time) {
            draw_ship_portrait(painter.faded(has_won ? 1 : 0.6f), def.assets, ship, place,
                               96 / seats, degrees(has_won ? -90 : 8 * time));
        });
    }
}

void add_ending_figures(Menu& menu, const Run& run, Vec2 at) {
    int counters = 0;
    for (const auto& [ploy, count] : run.counters) counters += count;
    const auto add = [&](const char* name, std::string value) {
        menu.texts.push_back({at, name, {13.5f, palette::dim_text}});
        menu.texts.push_back({at + Vec2{0, 23}, std::move(value), {26, palette::white}, 250});
        at.y += 70;
    };
    add("SCORE", with_digit_groups(run.score));
    add("SECTORS CLEARED", std::to_string(run.sectors_cleared));
    add("TIME IN FIGHTS", minutes_and_seconds(run.time));
    add("TACTICS COUNTERED", std::to_string(counters));
}

// A new hull has its portrait, and any other line has a diamond.
void add_earned_line(Menu& menu, const ExpeditionDef& def, const std::string& line,
                     const ai::Box& box) {
    const Vec2 size = box.high - box.low;
    const Vec2 at = box.low + Vec2{24, size.y / 2};
    const auto hull = std::ranges::find(def.hulls.all(), line, new_hull_line);
    const bool is_hull = hull != def.hulls.all().end();
    if (is_hull) {
        menu.pictures.emplace_back(
            [&def, ship = hull->ship, at, size](const Painter& painter, float /*time*/) {
                draw_ship_portrait(painter, def.assets, ship, at, 0.46f * size.y, degrees(-90));
            });
    } else {
        menu.pictures.emplace_back([at](const Painter& painter, float /*time*/) {
            painter.path({at - Vec2{0, 7}, at + Vec2{7, 0}, at + Vec2{0, 7}, at - Vec2{7, 0}},
                         {palette::gold, 2, 1}, true);
        });
    }
    const float height = std::min(is_hull ? 19.0f : 13.5f, 0.6f * size.y);
    menu.texts.push_back({at + Vec2{40, -height / 2},
                          line,
                          {height, is_hull ? palette::gold : palette::text},
                          size.x - 64});
}

void add_earned_panel(Menu& menu, const ExpeditionDef& def, std::span<const std::string> lines,
                      const ai::Box& box) {
    const Vec2 room = box.high - box.low - Vec2{24, 52};
    const float pitch = std::min(58.0f, room.y / static_cast<float>(lines.size()));
    add_panel(menu, box, palette::gold);
    menu.texts.push_back({box.low + Vec2{20, 15}, "EARNED", {18, palette::gold}});
    const ai::Box first = box_at(box.low + Vec2{12, 44}, {room.x, pitch});
    for (std::size_t i = 0; i < lines.size(); ++i)
        add_earned_line(menu, def, lines[i], grid_cell(first, {}, 1, i));
}

// Adds a row of icons for each seat. While a button is selected, the upgrades' titles are listed.
void add_ending_builds(Menu& menu, const UpgradeDefs& all, const SeatBuilds& builds, float top) {
    const std::size_t buttons = menu.items.size();
    MenuTextBlock list{{{24, 726}, {1256, 796}}};
    for (const std::vector<UpgradeId>& build : builds) {
        const std::vector<UpgradeStack> stacks = stack_upgrades(build);
        const auto kinds = static_cast<float>(stacks.size());
        const float pitch = std::min(50.0f, 1236 / std::max(kinds, 1.0f));
        const ai::Box first = box_at({menu_centre_x + 2 - pitch * kinds / 2, top}, {pitch - 4, 44});
        std::vector<std::string> titles;
        for (const UpgradeStack& stack : stacks) {
            const UpgradeDef& upgrade = all[stack.upgrade];
            const ai::Box box = grid_cell(first, {4, 0}, stacks.size(), titles.size());
            titles.push_back(title_with_count(stack, all));
            menu.items.push_back({.style = MenuItem::MenuItemStyle::Frame,
                                  .box = box,
                                  .label = upgrade.title,
                                  .help = titles.back() + ". " + upgrade.text,
                                  .colour = upgrade.icon.colour});
            menu.icons.push_back({upgrade.icon, lerp(box.low, box.high, 0.5f), pitch / 48});
        }
        list.paragraphs.push_back({fmt::format("{}", fmt::join(titles, ", ")),
                                   {13.5f, palette::dim_text, TextAlign::Centre}});
        top += 48;
    }
    for (MenuItem& button : std::span(menu.items).first(buttons))
        button.add_details = [list](Menu& shown) { shown.blocks.push_back(list); };
}

}  // namespace

Menu run_end_menu(const ExpeditionDef& def, const SavedRun& saved, const MenuChoices& choices) {
    const Run& run = saved.run;
    const bool has_won = run.phase == RunPhase::Won;
    Menu menu{.heading = has_won ? "EXPEDITION WON"
                                 : "LOST IN " + to_upper_case(def.regions[run.region].title),
              .colour = has_won ? palette::gold : palette::danger};
    std::string summary = describe_run(def, saved.record());
    if (labels_of(saved).is_assisted) summary += ". Assisted: no unlocks";
    menu.texts.push_back(
        {{menu_centre_x, 100}, summary, {15, palette::dim_text, TextAlign::Centre}});
    const float builds_top = bottom_row_top - 8 - 48 * static_cast<float>(run.seats.size());
    const float bottom = builds_top - 12;
    // With nothing earned, the rest stands in the middle.
    const float left = saved.earned.empty() ? 346 : 24;
    add_ending_portrait(menu, def, run, {left + 160, 286});
    add_ending_figures(menu, run, {left + 356, 156});
    add_last_word_panel(menu, def, has_won, {{left, 446}, {left + 588, bottom}});
    if (!saved.earned.empty())
        add_earned_panel(menu, def, saved.earned, {{624, 136}, {1256, bottom}});
    add_row(menu, bottom_row_top, choices);
    add_ending_builds(menu, def.assets.upgrades, builds_of(def, run), builds_top);
    return menu;
}

}  // namespace toroids
